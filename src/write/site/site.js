// Filters the index and steps the boards. It draws nothing itself: a page holds each symbol's
// drawing, and each record the sprites that come or go with each turn.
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

/** The list of records, as the filters and the chosen column have it. */
class Index {
  /** @param {HTMLTableElement} table */
  constructor(table) {
    this.form = one(document, "#filters", HTMLFormElement);
    this.more = one(document, "#more", HTMLButtonElement);
    this.body = one(table, "tbody", HTMLTableSectionElement);
    this.heads = [...table.querySelectorAll("th")];
    const waiting = one(document, "#rest", HTMLTemplateElement).content;
    this.rows = [...this.body.rows, ...waiting.querySelectorAll("tr")];
    this.batch = Number(table.dataset.batch);
    this.limit = this.batch;
    /** The column to sort by, from 1; negative to sort downwards. */
    this.order = 1;
    this.restore();
    this.listen();
    this.show();
  }

  /** The choices live in the address, so that going back to the index keeps them. */
  restore() {
    const choices = new URLSearchParams(location.hash.slice(1));
    for (const field of this.form.querySelectorAll("select, input")) {
      if (field instanceof HTMLSelectElement || field instanceof HTMLInputElement) {
        field.value = choices.get(field.name) ?? "";
      }
    }
    const order = Number(choices.get("order"));
    if (this.heads[Math.abs(order) - 1]) this.order = order;
  }

  listen() {
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("input", () => this.choose(this.order));
    this.heads.forEach((head, index) => {
      const column = index + 1;
      head.addEventListener("click", () => this.choose(this.order === column ? -column : column));
    });
    this.more.addEventListener("click", () => {
      const shown = this.limit;
      this.limit += this.batch;
      this.show();
      this.body.rows[shown]?.querySelector("a")?.focus();
    });
  }

  /** @param {number} order */
  choose(order) {
    this.order = order;
    this.limit = this.batch;
    const choices = new URLSearchParams({ ...this.filters(), order: String(order) });
    history.replaceState(null, "", `#${choices}`);
    this.show();
  }

  filters() {
    const data = new FormData(this.form);
    const value = (/** @type {string} */ name) => String(data.get(name) ?? "");
    return { game: value("game"), verdict: value("verdict"), search: value("search") };
  }

  matching() {
    const { game, verdict, search } = this.filters();
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    return this.rows.filter((row) => {
      if (game && row.cells[2]?.textContent !== game) return false;
      if (verdict && !row.querySelector(`.${verdict}`)) return false;
      if (words.length === 0) return true;
      const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    });
  }

  /** @param {HTMLTableRowElement[]} rows */
  sorted(rows) {
    if (this.order === 1) return rows;
    const collator = new Intl.Collator(undefined, { numeric: true });
    const keyed = rows.map((row) => {
      const cell = row.cells[Math.abs(this.order) - 1];
      return { row, key: cell?.dataset.key ?? cell?.textContent ?? "" };
    });
    keyed.sort((a, b) => Math.sign(this.order) * collator.compare(a.key, b.key));
    return keyed.map(({ row }) => row);
  }

  show() {
    const rows = this.sorted(this.matching());
    const shown = rows.slice(0, this.limit);
    this.body.replaceChildren(...shown);
    this.more.hidden = shown.length === rows.length;
    const cut = this.more.hidden ? "" : `, the first ${shown.length} shown`;
    one(document, "#shown", HTMLElement).textContent =
      `${rows.length} of ${this.rows.length} records${cut}`;
    this.heads.forEach((head, index) => {
      const way = this.order > 0 ? "ascending" : "descending";
      head.setAttribute("aria-sort", Math.abs(this.order) === index + 1 ? way : "none");
    });
  }
}

/** @typedef {"start" | "back" | "forward" | "end"} Way */

/** @type {Record<string, Way | undefined>} */
const KEYS = { Home: "start", ArrowLeft: "back", ArrowRight: "forward", End: "end" };

/** One record's board, and the turn that it shows. */
class Player {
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

/** Runs a page of records, of which the style sheet shows the one that the address names. */
function runRecords() {
  /** @type {Map<Element, Player>} */
  const players = new Map();
  /** @type {Player | undefined} */
  let current;
  const open = () => {
    const articles = [...document.querySelectorAll("article")];
    const article = articles.find(({ id }) => `#${id}` === location.hash) ?? articles[0];
    if (!article) return;
    document.title = article.querySelector("h1")?.textContent ?? document.title;
    const layer = article.querySelector("[data-changes]");
    if (layer instanceof SVGGElement && !players.has(article)) {
      players.set(article, new Player(article, layer));
    }
    current = players.get(article);
  };
  addEventListener("hashchange", open);
  addEventListener("load", () => current?.go(current.turn));
  addEventListener("keydown", (event) => {
    const way = KEYS[event.key];
    const scrolls = event.target instanceof HTMLPreElement;
    if (!way || !current || scrolls) return;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    current.step(way);
  });
  open();
}

const records = document.querySelector("#records");
if (records instanceof HTMLTableElement) new Index(records);
else runRecords();
