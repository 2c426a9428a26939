// The counts, the list of records, and the record that is shown.
import { element, sentence, worded } from "./dom.js";

/** @typedef {import("./engine.js").Row} Row */

/** Further corrections are folded away. */
const MOST_OFFERED = 3;

export class Results {
  section = one(document, "#results", HTMLElement);
  list = one(document, "#list", HTMLElement);
  #counts = one(document, "#counts", HTMLElement);
  #notices = one(document, "#notices", HTMLElement);
  #view = one(document, "#view", HTMLElement);
  #advice = element("section", { id: "advice", className: "finding advice" });
  /** @type {Player | undefined} */
  player;

  /**
   * Shows words in place of any verdict.
   * @param {string} words
   * @param {"hint" | "refusal"} kind
   */
  say(words, kind) {
    this.show(words, [], []);
    this.#counts.className = kind;
  }

  /**
   * @param {string} counts
   * @param {Row[]} records
   * @param {(Node | string)[][]} notices
   */
  show(counts, records, notices) {
    this.#counts.className = "";
    // Rewriting the same words would have a screen reader repeat them at each key.
    if (this.#counts.textContent !== counts) this.#counts.replaceChildren(...worded(counts));
    this.#notices.replaceChildren(...notices.map((notice) => element("li", {}, ...notice)));
    this.#notices.hidden = notices.length === 0;
    this.list.replaceChildren(...records.map(row));
    this.list.hidden = records.length === 0;
    one(document, "#downloads", HTMLElement).hidden = records.length === 0;
    if (records.length > 0) return;
    this.#view.replaceChildren();
    this.player = undefined;
  }

  /**
   * @param {number} index
   * @param {string} html
   */
  showRecord(index, html) {
    const label = this.list.children[index];
    if (label instanceof HTMLElement) {
      one(label, "input", HTMLInputElement).checked = true;
      const { scrollTop, clientHeight } = this.list;
      const lowest = label.offsetTop + label.offsetHeight - clientHeight;
      this.list.scrollTop = Math.min(Math.max(scrollTop, lowest), label.offsetTop);
    }
    this.#view.replaceChildren(...parsed(html));
    // Following a link here would lose the user's text.
    for (const link of this.#view.querySelectorAll("a")) link.target = "_blank";
    // A diagram that differs is the finding, so it comes before the board.
    const differing = this.#view.querySelectorAll("article:not(:has(.fault)) .diagram:has(.differences)");
    one(this.#view, ".findings", HTMLElement).append(...differing);
    this.player = Player.of(one(this.#view, "article", HTMLElement));
  }

  /** @param {(Node | string)[]} content */
  #advise(...content) {
    this.#advice.replaceChildren(...content);
    const findings = one(this.#view, ".findings", HTMLElement);
    findings.insertBefore(this.#advice, findings.querySelector(".diagram"));
  }

  /** @param {string} words */
  sayOfCorrections(words) {
    this.#advise(element("p", { className: "none" }, ...worded(sentence(words))));
  }

  /**
   * @param {import("./engine.js").Corrections} corrections
   * @param {(index: number, words: string) => void} apply
   */
  offer({ offers: all, tied }, apply) {
    const offers = all.map(({ words, html }, index) => {
      const ariaLabel = `Apply ${words.replaceAll("`", "")}`;
      const button = element("button", { type: "button", ariaLabel, onclick: () => apply(index, words) }, "Apply");
      return element("div", { className: "offer" }, ...parsed(html), button);
    });
    const others = offers.splice(Math.min(Math.max(tied, 1), MOST_OFFERED));
    const heading = tied > 1 ? `${tied} corrections fit equally well` : "Proposed correction";
    const folded = element("details", {}, element("summary", {}, `${others.length} more`), ...others);
    this.#advise(element("h2", {}, heading), ...offers, ...(others.length > 0 ? [folded] : []));
  }
}

/** @param {string} html The library's, which has escaped all that came from the text. */
function parsed(html) {
  return new DOMParser().parseFromString(html, "text/html").body.childNodes;
}

/**
 * @param {Row} record
 * @param {number} index
 */
function row({ heading, game, status, outcome, diagramDiffers }, index) {
  const badges = [element("span", { className: `badge ${status}` }, status)];
  if (diagramDiffers) badges.push(element("span", { className: "badge mismatch" }, "diagram differs"));
  const facts = [game === heading ? "" : game, outcome].filter(Boolean).join(" · ");
  const name = element("span", { className: "name" }, element("bdi", {}, heading), " ", element("small", {}, facts));
  const choice = element("input", { type: "radio", name: "record", value: String(index) });
  return element("label", {}, choice, element("small", {}, String(index + 1)), name, ...badges);
}
