// The text area, with each finding underlined. A text area cannot style its words, so the marks
// are drawn on an invisible copy of the text behind it.
import { element, worded } from "./dom.js";

/** @typedef {import("./engine.js").Finding} Finding */

/** Lines are wrapped only if one is longer, since wrapping breaks up a diagram. */
const LONG_LINE = /^.{110}/m;
/** A finding that is longer is shaded, as a diagram is, and not underlined. */
const LONGEST_UNDERLINED = 40;
/** In pixels. */
const ROOM_FOR_A_MOVE = 48;

export class Editor {
  area = one(document, "#text", HTMLTextAreaElement);
  #mirror = one(document, "#mirror", HTMLElement);
  #reason = one(document, "#reason", HTMLElement);
  /** @type {Map<Finding, HTMLElement>} */
  #marks = new Map();

  constructor() {
    this.area.addEventListener("scroll", () => this.#align());
    new ResizeObserver(() => this.#align()).observe(this.area);
    this.area.addEventListener("mousemove", ({ clientX, clientY }) => {
      const under = document.elementsFromPoint(clientX, clientY).find((found) => found.matches("mark"));
      this.area.title = under?.getAttribute("title") ?? "";
    });
  }

  #align() {
    this.#mirror.style.width = `${this.area.clientWidth}px`;
    this.#mirror.style.translate = `${-this.area.scrollLeft}px ${-this.area.scrollTop}px`;
  }

  /** @param {Finding[]} findings */
  mark(findings) {
    const text = this.area.value;
    this.area.parentElement?.classList.toggle("wraps", LONG_LINE.test(text));
    this.#marks.clear();
    const copy = document.createDocumentFragment();
    let copied = 0;
    for (const finding of disjoint(findings)) {
      const isLong = finding.isDrawn || finding.end - finding.start > LONGEST_UNDERLINED;
      const properties = { className: `${finding.level} ${isLong ? "long" : "short"}`, title: finding.message };
      const mark = element("mark", properties, text.slice(finding.start, finding.end));
      copy.append(text.slice(copied, finding.start), mark);
      this.#marks.set(finding, mark);
      copied = finding.end;
    }
    // The rest decides where the last mark's line wraps, and lets `reveal` find any record.
    copy.append(text.slice(copied));
    this.#mirror.replaceChildren(copy);
    this.#align();
  }

  findingAtCaret() {
    const caret = this.area.selectionStart;
    return [...this.#marks.keys()].find(({ start, end }) => start <= caret && caret <= end);
  }

  /**
   * Gives a finding's reason below the text.
   * @param {Finding | undefined} finding
   */
  explain(finding) {
    this.#reason.className = finding?.level ?? "";
    this.#reason.replaceChildren(...(finding ? this.describe(finding) : []));
  }

  /**
   * A finding's reason, behind a button that selects its words.
   * @param {Finding} finding
   */
  describe({ line, start, end, message }) {
    const onclick = () => {
      this.area.focus();
      this.area.setSelectionRange(start, end);
      this.reveal(start);
    };
    return [element("button", { type: "button", className: "line", onclick }, `Line ${line}`), ": ", ...worded(message)];
  }

  /**
   * Scrolls the text, if need be, so that an offset is in view.
   * @param {number} offset
   */
  reveal(offset) {
    const walker = document.createTreeWalker(this.#mirror, NodeFilter.SHOW_TEXT);
    let [node, rest] = [walker.nextNode(), offset];
    for (; node instanceof Text && rest >= node.length; node = walker.nextNode()) rest -= node.length;
    if (!node) return;
    const range = new Range();
    range.setStart(node, rest);
    range.setEnd(node, rest + 1);
    const [at, origin] = [range.getBoundingClientRect(), this.#mirror.getBoundingClientRect()];
    const [top, left] = [at.top - origin.top, at.left - origin.left];
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.area;
    if (top < scrollTop || top + at.height > scrollTop + clientHeight) this.area.scrollTop = top - clientHeight / 3;
    if (left < scrollLeft || left + ROOM_FOR_A_MOVE > scrollLeft + clientWidth) this.area.scrollLeft = left - clientWidth / 2;
  }
}

/**
 * The errors and warnings in the order of the text. Of two that overlap, an error beats a warning,
 * and the narrower of two errors the wider.
 * @param {Finding[]} findings
 */
function disjoint(findings) {
  /** @type {Finding[]} */
  const kept = [];
  for (const finding of findings.filter(({ level }) => level !== "note").sort((a, b) => a.start - b.start)) {
    const last = kept.at(-1);
    if (!last || last.end <= finding.start) kept.push(finding);
    else if (finding.level === "error" && (last.level !== "error" || finding.end <= last.end)) kept.splice(-1, 1, finding);
  }
  return kept;
}
