// Steps a record's board. It draws nothing itself: a page holds each symbol's drawing, and each
// record the sprites that come or go with each turn.
/* exported one, Player */
"use strict";

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function one(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @typedef {{x: number, y: number, name: string}} Cell */

/**
 * The cells of a board, which its empty drawing lists as `x y name;`.
 * @param {Element} board
 * @returns {Cell[]}
 */
function cellsOf(board) {
  const ground = document.getElementById(one(board, "use", SVGUseElement).href.baseVal.slice(1));
  return (ground?.dataset.cells ?? "").split(";").slice(0, -1).map((cell) => {
    const [x, y, ...name] = cell.split(" ");
    return { x: Number(x), y: Number(y), name: name.join(" ") };
  });
}

/** How far from its middle a cell reaches, in the units of a drawing. */
const CELL_REACH = 28;

/**
 * Names the cell under the pointer or the finger, in letters that do not shrink with the board.
 * @param {SVGSVGElement} board
 * @param {Cell[]} cells
 */
function nameCells(board, cells) {
  const label = Object.assign(document.createElement("span"), { className: "cell-name", hidden: true });
  board.after(label);
  const point = (/** @type {PointerEvent} */ event) => {
    const [toScreen, frame] = [board.getScreenCTM(), board.parentElement?.getBoundingClientRect()];
    if (!toScreen || !frame) return;
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
    const distance = (/** @type {Cell} */ { x, y }) => Math.hypot(x - at.x, y - at.y);
    const [cell] = cells.filter((it) => distance(it) < CELL_REACH).sort((a, b) => distance(a) - distance(b));
    label.hidden = !cell;
    if (!cell) return;
    const above = new DOMPoint(cell.x, cell.y - CELL_REACH / 2).matrixTransform(toScreen);
    label.textContent = cell.name;
    label.style.left = `${above.x - frame.x}px`;
    label.style.top = `${above.y - frame.y}px`;
  };
  board.addEventListener("pointermove", point);
  board.addEventListener("pointerdown", point);
  // A finger leaves as soon as it is lifted, and only then can its owner read.
  board.addEventListener("pointerleave", ({ pointerType }) => (label.hidden ||= pointerType !== "touch"));
}

/** A position that the board can show: the start, or that after a turn. */
class Step {
  /**
   * @param {string} changes The sprites that come or go with it.
   * @param {HTMLButtonElement} [button]
   */
  constructor(changes, button) {
    this.changes = changes.split(",").filter(Boolean);
    this.button = button;
    /** @type {Step | undefined} The position in which the turn is played. */
    this.previous = undefined;
    /** @type {Step | undefined} */
    this.next = undefined;
    /** @type {Step | undefined} In a side line, the turn that this line replaces. */
    this.replaced = undefined;
    /** @type {Step[]} The first turn of each line that replaces this turn. */
    this.sideLines = [];
    /** `33` for turn 33, and `33.2.1` for the first turn of the second side line to that. */
    this.address = "0";
  }

  /** @param {Step} step */
  continueWith(step) {
    [this.next, step.previous, step.replaced] = [step, this, this.replaced];
    const cut = this.address.lastIndexOf(".") + 1;
    step.address = this.address.slice(0, cut) + (Number(this.address.slice(cut)) + 1);
  }

  /** @param {Step} step */
  branchTo(step) {
    [step.previous, step.replaced] = [this.previous, this];
    step.address = `${this.address}.${this.sideLines.push(step)}.1`;
  }

  /** The last turn of its line. */
  end() {
    /** @type {Step} */
    let step = this;
    while (step.next) step = step.next;
    return step;
  }

  /** The turn's number. The list leaves out that of a second turn which follows its first. */
  number() {
    const before = this.button?.previousElementSibling;
    if (before?.matches("b")) return before.textContent;
    const first = this.button?.closest(".paired") && before?.previousElementSibling;
    return first?.matches("b") && /\d\.$/.test(first.textContent ?? "") ? `${first.textContent}..` : "";
  }
}

/** @typedef {"start" | "back" | "forward" | "end" | "in" | "out"} Way */

/** @type {Record<string, Way | undefined>} */
const KEYS = { Home: "start", ArrowLeft: "back", ArrowRight: "forward", End: "end", ArrowDown: "in", ArrowUp: "out" };

/** One record's board, and the position that it shows. */
class Player {
  /**
   * Brings a record's board to life, if it has one.
   * @param {HTMLElement} article
   * @param {(address: string) => void} [onMove] Is told each position to which the reader steps.
   */
  static of(article, onMove) {
    const layer = article.querySelector("[data-changes]");
    return layer instanceof SVGGElement ? new Player(article, layer, onMove) : undefined;
  }

  /**
   * @param {HTMLElement} article
   * @param {SVGGElement} layer The element that holds the changes, and gets the sprites.
   * @param {(address: string) => void} [onMove]
   */
  constructor(article, layer, onMove) {
    this.layer = layer;
    this.onMove = onMove;
    this.list = one(article, ".moves", HTMLOListElement);
    const changes = (layer.dataset.changes ?? "").split(";");
    this.start = new Step(changes[0] ?? "");
    this.current = this.start;
    /** The turns, in written order. */
    this.steps = [...this.list.querySelectorAll("button")].map((button, at) => new Step(changes[at + 1] ?? "", button));
    this.connect();
    const stage = one(article, ".stage", HTMLElement);
    this.cells = cellsOf(one(stage, ".board", SVGSVGElement));
    for (const board of article.querySelectorAll("svg")) if (board.matches(".board")) nameCells(board, this.cells);
    stage.append(one(document, "#controls", HTMLTemplateElement).content.cloneNode(true));
    one(stage, ".keys", HTMLElement).hidden = !this.steps.some((step) => step.replaced);
    this.status = one(stage, ".turn", HTMLElement);
    this.controls = [...stage.querySelectorAll("button")];
    for (const control of this.controls) {
      control.addEventListener("click", () => this.go(this.target(/** @type {Way} */ (control.dataset.to))));
    }
    for (const step of this.steps) {
      step.button?.setAttribute("tabindex", "-1");
      // The list stays still, or the second click of two would land on another turn.
      step.button?.addEventListener("click", () => this.go(step, false));
    }
    this.open();
  }

  /** Makes the tree of the turns, from the depth that each row of the list gives. */
  connect() {
    /** The latest turn at each depth. */
    const latest = [this.start];
    for (const step of this.steps) {
      const row = step.button?.parentElement;
      const depth = Number(row?.dataset.depth ?? 0);
      if (row?.matches(".opens") && row.querySelector("button") === step.button) latest[depth - 1]?.branchTo(step);
      else latest[depth]?.continueWith(step);
      latest[depth] = step;
    }
  }

  /** That of the position shown. */
  get address() {
    return this.current.address;
  }

  /**
   * Shows the position with this address, or else the end of the game. False if there is no such.
   * @param {string} [address]
   */
  open(address) {
    const step = [this.start, ...this.steps].find((it) => it.address === address);
    this.show(step ?? this.start.end(), true);
    return address === undefined || step !== undefined;
  }

  /**
   * Steps the board if the key is one of ours, and is not needed where it was pressed.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const way = KEYS[event.key];
    const isTaken = event.target instanceof Element && event.target.matches("pre, textarea, input, select");
    if (!way || isTaken || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const target = this.target(way);
    // With no side line to go to, up and down scroll the page.
    if (target || (way !== "in" && way !== "out")) event.preventDefault();
    this.go(target);
  }

  /**
   * @param {Way} way
   * @returns {Step | undefined}
   */
  target(way) {
    const { previous, next, replaced } = this.current;
    if (way === "in") return this.nextSideLine();
    if (way === "end") return next?.end();
    return { start: previous && this.start, back: previous, forward: next, out: replaced }[way];
  }

  /** The first side line to this turn, or else the one that follows the line that it is in. */
  nextSideLine() {
    let step = this.current;
    let found = step.sideLines[0];
    while (!found && step.replaced) {
      found = step.replaced.sideLines[Number(step.address.split(".").at(-2))];
      step = step.replaced;
    }
    return found;
  }

  /** @param {Step | undefined} step */
  go(step, scrolls = true) {
    if (!step) return;
    this.show(step, scrolls);
    this.onMove?.(step.address);
  }

  /**
   * Only the turn that is shown is a stop for the Tab key.
   * @param {Step} step
   * @param {boolean} scrolls
   */
  show(step, scrolls) {
    const [left, stop] = [this.current, step].map(({ button }) => button ?? this.steps[0]?.button);
    this.current = step;
    left?.removeAttribute("aria-current");
    left?.setAttribute("tabindex", "-1");
    stop?.setAttribute("tabindex", "0");
    step.button?.setAttribute("aria-current", "step");
    if (this.list.contains(document.activeElement)) stop?.focus({ preventScroll: true });
    this.say();
    this.draw();
    for (const control of this.controls) {
      control.setAttribute("aria-disabled", String(!this.target(/** @type {Way} */ (control.dataset.to))));
    }
    if (scrolls && stop) {
      const [turn, list] = [stop.getBoundingClientRect(), this.list.getBoundingClientRect()];
      this.list.scrollTop += turn.top + turn.height / 2 - (list.top + list.height / 2);
    }
  }

  say() {
    const { button, replaced } = this.current;
    if (!button) return this.status.replaceChildren("Start");
    const lead = button.matches(".faulty") ? "Fault at" : "After";
    const words = [replaced ? `Side line, ${lead.toLowerCase()}` : lead, this.current.number()];
    this.status.replaceChildren(`${words.filter(Boolean).join(" ")} `, ...button.cloneNode(true).childNodes);
  }

  /** What the turn brought is lit, and what it took away from a place left empty is a shadow. */
  draw() {
    /** @type {Set<string>} Each as `id cell` or `id x y`. */
    const sprites = new Set();
    for (let step = /** @type {Step | undefined} */ (this.current); step; step = step.previous) {
      for (const sprite of step.changes) if (!sprites.delete(sprite)) sprites.add(sprite);
    }
    const changed = new Set(this.current.button ? this.current.changes : []);
    const placeOf = (/** @type {string} */ sprite) => sprite.slice(sprite.indexOf(" "));
    const taken = new Set([...sprites].map(placeOf));
    const gone = [...changed].filter((sprite) => !taken.has(placeOf(sprite)));
    const layers = [...document.querySelectorAll(".stock defs > g")].map((symbol) => symbol.id);
    const drawn = [...gone, ...sprites].map((sprite) => {
      const [id = "", first, second] = sprite.split(" ");
      const at = second ? { x: first, y: second } : this.cells[Number(first)];
      const use = document.createElementNS(SVG, "use");
      use.setAttribute("href", `#${id}`);
      use.setAttribute("x", String(at?.x));
      use.setAttribute("y", String(at?.y));
      if (!sprites.has(sprite)) use.classList.add("gone");
      else if (changed.has(sprite) && !/^mark|-name/.test(id)) use.classList.add("fresh");
      return { use, layer: layers.indexOf(id) };
    });
    this.layer.replaceChildren(...drawn.sort((a, b) => a.layer - b.layer).map(({ use }) => use));
  }
}
