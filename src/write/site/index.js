// Filters, counts and sorts the list of records. It follows view.js.
/* global one */
/* exported Index, recall, remember */
"use strict";

/**
 * Leaves a note for the next page in this tab, where the browser allows that.
 * @param {string} name
 * @param {string} value
 */
function remember(name, value) {
  try {
    sessionStorage.setItem(`scoresheet ${name}`, value);
  } catch {
    // Each reader of a note can do without it.
  }
}

/** @param {string} name */
function recall(name) {
  try {
    return sessionStorage.getItem(`scoresheet ${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * In lower case, without accents, and with dashes in dates.
 * @param {string} text
 * @param {Record<string, string>} plainLetters For the letters that Unicode does not part from their accent.
 */
function folded(text, plainLetters) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "");
  return bare.replace(/[^ -~]/g, (letter) => plainLetters[letter] ?? letter).replace(/(\d)[./](?=\d)/g, "$1-");
}

/**
 * @typedef {object} Listing
 * @property {HTMLTableRowElement} row
 * @property {string} number
 * @property {string} link From the top of the site, with no choices in it.
 * @property {string} game
 * @property {string[]} kinds Those of the verdict filter that it fits.
 * @property {string} [words] What a search looks through, once one has.
 */

/**
 * How many records there are of each name.
 * @param {Listing[]} listings
 * @param {(listing: Listing) => string[]} namesOf
 */
function counted(listings, namesOf) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of listings.flatMap(namesOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return (/** @type {string} */ name) => counts.get(name) ?? 0;
}

/** The list of records, as the filters and the chosen column have it. */
class Index {
  /** @param {HTMLTableElement} table */
  constructor(table) {
    this.form = one(document, "#filters", HTMLFormElement);
    /** @type {Record<string, string>} */
    this.plainLetters = JSON.parse(this.form.dataset.plainLetters ?? "{}");
    this.search = one(this.form, "[name=search]", HTMLInputElement);
    this.game = one(this.form, "[name=game]", HTMLSelectElement);
    this.verdict = one(this.form, "[name=verdict]", HTMLSelectElement);
    this.more = one(document, "#more", HTMLButtonElement);
    this.body = one(table, "tbody", HTMLTableSectionElement);
    this.heads = [...table.querySelectorAll("th")];
    /** The worst first. */
    this.kinds = [...this.verdict.options].slice(1).map(({ value }) => value);
    const waiting = one(document, "#rest", HTMLTemplateElement).content;
    this.all = [...this.body.rows, ...waiting.querySelectorAll("tr")].map((row) => this.read(row));
    this.listed = this.all;
    this.batch = Number(table.dataset.batch);
    this.limit = this.batch;
    /** The column to sort by, from 1; negative to sort downwards. */
    this.order = 1;
    this.listen();
    this.restore();
  }

  /**
   * @param {HTMLTableRowElement} row
   * @returns {Listing}
   */
  read(row) {
    const classes = [...row.querySelectorAll("[class]")].flatMap((marked) => [...marked.classList]);
    return {
      row,
      number: row.cells[0]?.textContent ?? "",
      link: row.querySelector("a")?.getAttribute("href") ?? "",
      game: row.cells[2]?.textContent ?? "",
      kinds: this.kinds.filter((kind) => classes.includes(kind)),
    };
  }

  /**
   * The choices live in the address. With them, `at` names a record to show in the list, and `next`
   * or `prev` one whose neighbour is to be opened.
   */
  restore() {
    const choices = new URLSearchParams(location.hash.slice(1));
    for (const field of [this.search, this.game, this.verdict]) field.value = choices.get(field.name) ?? "";
    for (const list of [this.game, this.verdict]) list.selectedIndex = Math.max(list.selectedIndex, 0);
    const order = Number(choices.get("order"));
    this.order = this.heads[Math.abs(order) - 1] ? order : 1;
    this.filter();
    const way = ["at", "next", "prev"].find((name) => choices.has(name)) ?? "at";
    const place = this.listed.findIndex(({ number }) => number === choices.get(way));
    const neighbour = place >= 0 && way !== "at" && this.listed[place + (way === "next" ? 1 : -1)];
    if (neighbour) return location.replace(this.addressOf(neighbour));
    this.limit = this.batch * (Math.floor(Math.max(place, 0) / this.batch) + 1);
    this.show();
    const row = this.listed[place]?.row;
    if (!row) return;
    history.scrollRestoration = "manual";
    row.scrollIntoView({ block: "center" });
    row.querySelector("a")?.focus({ preventScroll: true });
  }

  listen() {
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("input", () => this.choose(this.order));
    this.heads.forEach((head, index) => {
      const column = index + 1;
      head.addEventListener("click", () => this.choose(this.order === column ? -column : column));
    });
    for (const button of document.querySelectorAll(".counts button")) {
      button.addEventListener("click", () => {
        this.game.value = this.game.value === button.textContent ? "" : (button.textContent ?? "");
        this.choose(this.order);
      });
    }
    this.more.addEventListener("click", () => {
      const shown = this.limit;
      this.limit += this.batch;
      this.show();
      this.body.rows[shown]?.querySelector("a")?.focus();
    });
    // So that Back comes to the same row.
    this.body.addEventListener("click", ({ target }) => {
      const number = target instanceof HTMLAnchorElement && target.closest("tr")?.cells[0]?.textContent;
      if (number) history.replaceState(null, "", `#${this.choices({ at: number })}`);
    });
    addEventListener("hashchange", () => this.restore());
    addEventListener("pagehide", () => {
      const links = this.listed.map(({ link }) => link);
      remember("list", [new URL(".", location.href), this.choices(), ...links].join("\n"));
    });
  }

  /** @param {Record<string, string>} more */
  choices(more = {}) {
    const [search, game, verdict] = [this.search.value, this.game.value, this.verdict.value];
    const order = this.order === 1 ? "" : String(this.order);
    const all = Object.entries({ search, game, verdict, order, ...more });
    return String(new URLSearchParams(all.filter(([, value]) => value)));
  }

  /** @param {Listing} listing */
  addressOf({ link }, choices = this.choices()) {
    return choices ? link.replace("#", `?${choices}#`) : link;
  }

  /** @param {number} order */
  choose(order) {
    this.order = order;
    this.limit = this.batch;
    this.filter();
    this.show();
    history.replaceState(null, "", `#${this.choices()}`);
  }

  /** Each list of choices counts the records that the other filters leave. */
  filter() {
    const [game, verdict] = [this.game.value, this.verdict.value];
    const words = folded(this.search.value, this.plainLetters).split(/\s+/).filter(Boolean);
    const found = this.all.filter((listing) => {
      const text = () => [...listing.row.cells].map((cell) => cell.textContent).join(" ");
      return words.every((word) => (listing.words ??= folded(text(), this.plainLetters)).includes(word));
    });
    const ofGame = found.filter((listing) => !game || listing.game === game);
    const hasVerdict = (/** @type {Listing} */ { kinds }) => !verdict || kinds.includes(verdict);
    /** @type {[HTMLSelectElement, (name: string) => number][]} */
    const lists = [
      [this.game, counted(found.filter(hasVerdict), (listing) => [listing.game])],
      [this.verdict, counted(ofGame, ({ kinds }) => kinds)],
    ];
    for (const [list, count] of lists) {
      for (const option of list.options) option.text = option.text.replace(/\(\d+\)$/, `(${count(option.value)})`);
    }
    this.listed = this.sorted(ofGame.filter(hasVerdict));
  }

  /** @param {Listing[]} listings */
  sorted(listings) {
    if (this.order === 1) return listings;
    const column = Math.abs(this.order) - 1;
    const isVerdict = this.heads[column]?.textContent === "Verdict";
    const collator = new Intl.Collator(undefined, { numeric: true });
    const keyed = listings.map((listing) => {
      const rank = String(this.kinds.indexOf(listing.kinds[0] ?? ""));
      return { listing, key: isVerdict ? rank : (listing.row.cells[column]?.textContent ?? "") };
    });
    // Blanks come last, whichever the way.
    keyed.sort((a, b) => Number(!a.key) - Number(!b.key) || Math.sign(this.order) * collator.compare(a.key, b.key));
    return keyed.map(({ listing }) => listing);
  }

  showCounts() {
    const total = counted(this.listed, ({ kinds }) => kinds);
    for (const item of document.querySelectorAll(".totals li")) {
      const count = total(item.getAttribute("data-kind") ?? "");
      one(item, "b", HTMLElement).textContent = String(count);
      item.toggleAttribute("hidden", count === 0);
    }
    const byGame = counted(this.listed, ({ game, kinds }) => ["", ...kinds].map((kind) => `${kind} ${game}`));
    for (const row of document.querySelectorAll(".counts tr:has(td)")) {
      const counts = ["", ...this.kinds].map((kind) => byGame(`${kind} ${row.firstChild?.textContent}`));
      row.querySelectorAll("td").forEach((cell, index) => (cell.textContent = String(counts[index] || "")));
      row.toggleAttribute("hidden", counts[0] === 0);
    }
  }

  show() {
    const [shown, choices] = [this.listed.slice(0, this.limit), this.choices()];
    for (const listing of shown) listing.row.querySelector("a")?.setAttribute("href", this.addressOf(listing, choices));
    this.body.replaceChildren(...shown.map(({ row }) => row));
    this.more.hidden = shown.length === this.listed.length;
    const cut = this.more.hidden ? "" : `, the first ${shown.length} shown`;
    one(document, "#shown", HTMLElement).textContent = `${this.listed.length} of ${this.all.length} records${cut}`;
    this.heads.forEach((head, index) => {
      const way = this.order > 0 ? "ascending" : "descending";
      head.setAttribute("aria-sort", Math.abs(this.order) === index + 1 ? way : "none");
    });
    this.showCounts();
  }
}
