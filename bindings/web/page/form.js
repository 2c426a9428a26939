// What the user has given: the text, the game and the rule file, and the undoing of our changes.
import { element } from "./dom.js";

/** @typedef {import("./engine.js").Input} Input */

export class Form {
  text = one(document, "#text", HTMLTextAreaElement);
  game = one(document, "#game", HTMLSelectElement);
  rules = one(document, "#rules", HTMLTextAreaElement);
  #rulesBox = one(document, "#own-rules", HTMLDetailsElement);
  #rulesError = one(document, "#rules-error", HTMLElement);
  /** @type {{ before: Input, after: Input }[]} */
  #changes = [];

  /** @returns {Input} */
  get input() {
    return { text: this.text.value, game: this.game.value, rules: this.rules.value };
  }

  /** @param {Input} input */
  #fill({ text, game, rules }) {
    const { scrollTop, scrollLeft } = this.text;
    [this.text.value, this.rules.value] = [text, rules];
    this.text.scrollTo(scrollLeft, scrollTop);
    // The game of a rule file is listed only once that has been read.
    if (![...this.game.options].some(({ value }) => value === game)) this.game.add(new Option(game, game));
    this.game.value = game;
    this.#rulesBox.open = Boolean(rules);
  }

  /**
   * Changes the input on the user's behalf.
   * @param {Partial<Input>} parts
   */
  change(parts) {
    const before = this.input;
    this.#fill({ ...before, ...parts });
    this.#changes.push({ before, after: this.input });
  }

  /** Not while there is later typing, which it would lose. The browser undoes that. */
  get canUndo() {
    const { text, rules } = this.#changes.at(-1)?.after ?? {};
    return text === this.text.value && rules === this.rules.value;
  }

  undo() {
    const change = this.#changes.pop();
    if (change) this.#fill(change.before);
  }

  /** @param {string} message Empty if the rule file is sound. */
  faultRules(message) {
    this.#rulesError.textContent = message;
    this.#rulesError.hidden = !message;
    this.rules.setAttribute("aria-invalid", String(Boolean(message)));
    if (message) this.#rulesBox.open = true;
  }

  /**
   * Lists the games. A choice that is no longer among them is dropped.
   * @param {import("./engine.js").Game[]} games
   */
  listGames(games) {
    const chosen = this.game.value;
    /** @type {Map<string, HTMLOptGroupElement>} */
    const groups = new Map();
    for (const { id, title, family, isOwn } of [...games].sort((a, b) => +b.isOwn - +a.isOwn)) {
      const label = isOwn ? "your rule file" : family;
      const group = groups.get(label) ?? element("optgroup", { label });
      group.append(new Option(title, id));
      groups.set(label, group);
    }
    this.game.replaceChildren(new Option("Detect the game", ""), ...groups.values());
    this.game.value = games.some(({ id }) => id === chosen) ? chosen : "";
  }
}
