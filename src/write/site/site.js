// Filters the index, and opens the record that the address names. It follows view.js.
/* global one, Player */
"use strict";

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

/** Runs a page of records, of which the style sheet shows the one that the address names. */
function runRecords() {
  /** @type {Map<Element, Player | undefined>} */
  const players = new Map();
  /** @type {Player | undefined} */
  let current;
  const open = () => {
    const articles = [...document.querySelectorAll("article")];
    const article = articles.find(({ id }) => `#${id}` === location.hash) ?? articles[0];
    if (!article) return;
    document.title = article.querySelector("h1")?.textContent ?? document.title;
    if (!players.has(article)) players.set(article, Player.of(article));
    current = players.get(article);
  };
  addEventListener("hashchange", open);
  addEventListener("load", () => current?.go(current.turn));
  addEventListener("keydown", (event) => current?.press(event));
  open();
}

const records = document.querySelector("#records");
if (records instanceof HTMLTableElement) new Index(records);
else runRecords();
