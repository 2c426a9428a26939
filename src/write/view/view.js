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

/** @typedef {"start" | "back" | "forward" | "end"} Way */

/** @type {Record<string, Way | undefined>} */
const KEYS = { Home: "start", ArrowLeft: "back", ArrowRight: "forward", End: "end" };

/** One record's board, and the turn that it shows. */
class Player {
  /**
   * Brings a record's board to life, if it has one.
   * @param {HTMLElement} article
   */
  static of(article) {
    const layer = article.querySelector("[data-changes]");
    return layer instanceof SVGGElement ? new Player(article, layer) : undefined;
  }

  /**
   * @param {HTMLElement} article
   * @param {SVGGElement} layer The element that holds the changes, and gets the sprites.
   */
  constructor(article, layer) {
    this.layer = layer;
    /** For the start and each turn, the sprites that come or go, each as `id x y`. */
    this.changes = (layer.dataset.changes ?? "")
      .split(";")
      .map((step) => step.split(",").filter(Boolean));
    this.sprites = new Set(this.changes[0]);
    this.turn = 0;
    this.list = one(article, ".moves", HTMLOListElement);
    this.moves = [...this.list.querySelectorAll("button")];
    const stage = one(article, ".stage", HTMLElement);
    stage.append(one(document, "#controls", HTMLTemplateElement).content.cloneNode(true));
    this.status = one(stage, ".turn", HTMLElement);
    this.controls = [...stage.querySelectorAll("button")];
    for (const control of this.controls) {
      control.addEventListener("click", () => this.step(/** @type {Way} */ (control.dataset.to)));
    }
    this.moves.forEach((move, index) => {
      move.tabIndex = -1;
      move.addEventListener("click", () => this.go(index + 1));
    });
    this.step("end");
  }

  /**
   * Steps the board if the key is one of ours, and is not needed where it was pressed.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const way = KEYS[event.key];
    const isTaken = event.target instanceof Element && event.target.matches("pre, textarea, input, select");
    if (!way || isTaken || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.step(way);
  }

  /** @param {Way} way */
  target(way) {
    const last = this.changes.length - 1;
    const turn = { start: 0, back: this.turn - 1, forward: this.turn + 1, end: last }[way];
    return Math.min(Math.max(turn, 0), last);
  }

  /** @param {Way} way */
  step(way) {
    this.go(this.target(way));
  }

  /** @param {number} turn */
  go(turn) {
    const between = this.changes.slice(Math.min(turn, this.turn) + 1, Math.max(turn, this.turn) + 1);
    for (const sprite of between.flat()) {
      if (!this.sprites.delete(sprite)) this.sprites.add(sprite);
    }
    this.select(turn);
    this.draw();
    for (const control of this.controls) {
      const idle = this.target(/** @type {Way} */ (control.dataset.to)) === turn;
      control.setAttribute("aria-disabled", String(idle));
    }
  }

  /**
   * Marks the turn in the list. Only that one is a stop for the Tab key.
   * @param {number} turn
   */
  select(turn) {
    const stopOf = (/** @type {number} */ shown) => this.moves[Math.max(shown - 1, 0)];
    stopOf(this.turn)?.removeAttribute("aria-current");
    stopOf(this.turn)?.setAttribute("tabindex", "-1");
    this.turn = turn;
    const move = stopOf(turn);
    this.status.textContent = "Start";
    if (!move) return;
    move.tabIndex = 0;
    if (this.list.contains(document.activeElement)) move.focus({ preventScroll: true });
    this.list.scrollTop = move.offsetTop - this.list.clientHeight / 2;
    if (turn === 0) return;
    move.setAttribute("aria-current", "step");
    const lead = move.classList.contains("faulty") ? "Fault in turn" : "After turn";
    this.status.textContent = `${lead} ${turn}: ${move.textContent}`;
  }

  /** What the turn brought is lit, and what it took away from a place left empty is a shadow. */
  draw() {
    const isPlayed = this.moves[this.turn - 1]?.matches(":not(.faulty)");
    const changed = new Set(isPlayed ? this.changes[this.turn] : []);
    const placeOf = (/** @type {string} */ sprite) => sprite.slice(sprite.indexOf(" "));
    const taken = new Set([...this.sprites].map(placeOf));
    const gone = [...changed].filter((sprite) => !taken.has(placeOf(sprite)));
    const layers = [...document.querySelectorAll("defs > g")].map((symbol) => symbol.id);
    const drawn = [...gone, ...this.sprites].map((sprite) => {
      const [id = "", x = "0", y = "0"] = sprite.split(" ");
      const use = document.createElementNS(SVG, "use");
      use.setAttribute("href", `#${id}`);
      use.setAttribute("x", x);
      use.setAttribute("y", y);
      if (changed.has(sprite)) use.classList.add(this.sprites.has(sprite) ? "fresh" : "gone");
      return { use, layer: layers.indexOf(id) };
    });
    this.layer.replaceChildren(...drawn.sort((a, b) => a.layer - b.layer).map(({ use }) => use));
  }
}
