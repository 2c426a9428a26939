// Opens the record and the position that the address names. It follows view.js and index.js.
/* global one, Index, Player, recall, remember */
"use strict";

/** A held key steps faster than a browser lets the address change, so that waits for a pause. */
const PAUSE_MS = 80;

/** A page of records. Its address is `records/3.html?CHOICES#r52:POSITION`. */
class Records {
  constructor() {
    this.articles = [...document.querySelectorAll("article")];
    this.notice = one(document, "#notice", HTMLElement);
    /** The filters and the order of the index, which Previous and Next follow. */
    this.choices = location.search.slice(1);
    /** @type {Map<Element, Player | undefined>} */
    this.players = new Map();
    /** @type {Player | undefined} */
    this.player = undefined;
    this.timer = 0;
    document.body.classList.add("scripted");
    addEventListener("hashchange", () => this.open());
    addEventListener("keydown", (event) => this.player?.press(event));
    addEventListener("click", ({ target }) => {
      if (target instanceof HTMLAnchorElement && target.rel) remember("focus", target.rel);
    });
    // Until then the browser may move the focus to where the address points.
    addEventListener("load", () => this.focus());
    this.open();
  }

  open() {
    clearTimeout(this.timer);
    const [id = "", position] = location.hash.slice(1).split(":");
    const article = id ? this.articles.find((it) => it.id === id) : this.articles[0];
    const isNew = !article?.classList.contains("shown");
    for (const it of this.articles) it.classList.toggle("shown", it === article);
    this.player = undefined;
    if (!article) {
      const [first, last] = [0, -1].map((at) => this.articles.at(at)?.id.slice(1));
      const held = first === last ? `only record ${first}` : `records ${first} to ${last}`;
      document.title = "No such record";
      return this.notify(`There is no record ${id.replace(/^r/, "").slice(0, 20)} on this page, which has ${held}.`);
    }
    document.title = article.querySelector("h1")?.textContent ?? document.title;
    if (!this.players.has(article)) this.players.set(article, Player.of(article, (to) => this.moved(article, to)));
    this.player = this.players.get(article);
    const isFound = this.player ? this.player.open(position) : position === undefined;
    this.notify(isFound ? "" : "This record has no such position, so it is shown as far as it goes.");
    this.link(article);
    if (isNew) scrollTo(0, 0);
    if (document.readyState === "complete") this.focus();
  }

  /** @param {string} words */
  notify(words) {
    one(this.notice, "span", HTMLElement).textContent = words;
    this.notice.hidden = !words;
  }

  /**
   * @param {HTMLElement} article
   * @param {string} position
   */
  moved(article, position) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => history.replaceState(null, "", `#${article.id}:${position}`), PAUSE_MS);
  }

  /** After Next the focus is on the next record's Next, or else on what its bar has. */
  focus() {
    const [way, bar] = [recall("focus"), document.querySelector(".shown nav")];
    remember("focus", "");
    const links = [...(bar?.querySelectorAll("a") ?? [])].filter(({ hidden }) => !hidden);
    if (way) (links.find(({ rel }) => rel === way) ?? links.at(-1))?.focus({ preventScroll: true });
  }

  /**
   * Points a record's links at its place and its neighbours in the chosen list. The index leaves
   * that list as a note. Without one, the links go by way of the index.
   * @param {HTMLElement} article
   */
  link(article) {
    const [bar, top] = [one(article, "nav", HTMLElement), new URL("..", location.href)];
    const inIndex = (/** @type {string} */ way) =>
      `${top}index.html#${this.choices}${this.choices && "&"}${way}=${article.id.slice(1)}`;
    one(bar, "a", HTMLAnchorElement).href = inIndex("at");
    if (!this.choices) return;
    const [site, choices, ...links] = recall("list").split("\n");
    const isOurs = site === top.href && choices === this.choices;
    const place = isOurs ? links.findIndex((link) => link.endsWith(`#${article.id}`)) : -1;
    /** @type {[string, string, number][]} */
    const ways = [["prev", "Previous", -1], ["next", "Next", 1]];
    const anchors = ways.map(([rel, textContent, step]) => {
      const link = links[place + step]?.replace("#", `?${this.choices}#`);
      const href = place < 0 ? inIndex(rel) : `${top}${link}`;
      return Object.assign(document.createElement("a"), { rel, textContent, href, hidden: place >= 0 && !link });
    });
    const count = Object.assign(document.createElement("span"), { hidden: place < 0 });
    count.textContent = `${place + 1} of ${links.length}`;
    bar.replaceChildren(one(bar, "a", HTMLElement), count, ...anchors);
  }
}

const list = document.querySelector("#records");
if (list instanceof HTMLTableElement) new Index(list);
else new Records();
