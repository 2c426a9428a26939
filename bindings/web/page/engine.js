// The page's end of a worker: questions go in, and answers come back in their order.

/**
 * @typedef {{ text: string, game: string, rules: string }} Input
 * @typedef {"error" | "warning" | "note"} Level
 * @typedef {{ level: Level, message: string, line: number, start: number, end: number, isDrawn: boolean }} Finding
 * @typedef {object} Row
 * @property {string} heading
 * @property {string} game
 * @property {string} status
 * @property {string} outcome
 * @property {boolean} diagramDiffers
 * @property {boolean} isWrong
 * @property {number} start
 * @property {number} end
 * @property {Finding[]} findings
 * @typedef {{ counts: string, records: Row[], notices: Finding[] }} Overview
 * @typedef {{ id: string, title: string, family: string, isOwn: boolean }} Game
 * @typedef {{ offers: { words: string, html: string }[], tied: number }} Corrections
 * @typedef {object} Answers
 * @property {Game[]} games
 * @property {Overview} overview
 * @property {string} view
 * @property {Corrections} corrections
 * @property {string} corrected
 * @property {{ text: string, written: number, faulty: number, lacking: number }} written
 */

/** What a question is rejected with when newer input has made it pointless. */
export class Abandoned extends Error {}

const BROKE_DOWN = "the checker ran out of memory or broke down on this text, so nothing is checked; try the command";

/** Not `compileStreaming`, which fails on a host that does not know the type of `.wasm`. */
const compiled = fetch("scoresheet_bg.wasm").then(async (response) => {
  if (!response.ok) throw new Error(`the checker could not be loaded (HTTP ${response.status})`);
  return WebAssembly.compile(await response.arrayBuffer());
});

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{ resolve: (answer: any) => void, reject: (why: Error) => void }[]} */
  #waiting = [];
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @template {keyof Answers} Kind
   * @param {Kind} ask
   * @param {object} about
   * @returns {Promise<Answers[Kind]>}
   */
  ask(ask, about) {
    return this.#send({ ask, ...about });
  }

  /**
   * A file's text.
   * @param {Uint8Array} bytes
   * @returns {Promise<string>}
   */
  decode(bytes) {
    return this.#send(bytes);
  }

  /**
   * Waits for the answers that are due, and gives them up if that takes too long.
   * @param {number} patience In milliseconds.
   */
  async clear(patience) {
    const timer = setTimeout(() => this.#waiting.length > 0 && this.#stop(new Abandoned()), patience);
    await this.#last.catch(() => {});
    clearTimeout(timer);
  }

  /** @param {object} message */
  async #send(message) {
    const module = await compiled;
    this.#worker ??= this.#start(module);
    this.#worker.postMessage(message);
    const answer = new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
    this.#last = answer;
    return answer;
  }

  /** @param {WebAssembly.Module} module */
  #start(module) {
    const worker = new Worker("worker.js");
    worker.postMessage(module);
    worker.onmessage = ({ data }) => {
      const asker = this.#waiting.shift();
      if ("refusal" in data) asker?.reject(new Error(data.refusal));
      else asker?.resolve(data.answer);
    };
    worker.onerror = () => this.#stop(new Error(BROKE_DOWN));
    return worker;
  }

  /** @param {Error} why */
  #stop(why) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(why);
  }
}
