// Checks the text as it changes, and joins the parts of the page.
import { element, sentence, worded } from "./dom.js";
import { Editor } from "./editor.js";
import { Abandoned, Engine } from "./engine.js";
import { EXAMPLES } from "./examples.js";
import { Form } from "./form.js";
import { Results } from "./results.js";

/** @typedef {import("./engine.js").Input} Input */
/** @typedef {{ input: Input, records: import("./engine.js").Row[], record: number }} Shown */

/** A browser takes seconds over each key in a text area that holds more. */
const MAX_BYTES = 1 << 20;
const TOO_LARGE = "is over 1 MiB, too large for this page: split it, or check it with the `scoresheet` command";
const HINT = "Each record in the text gets its verdict here, with its board. Try an example.";
const NO_RECORD = "No game record was found in this text. If it has one, number its moves or choose its game.";
/** How long new input waits for the work on the old, in milliseconds. */
const PATIENCE = 300;

const [form, editor, results] = [new Form(), new Editor(), new Results()];
// A search for corrections can take seconds, so it has a worker of its own.
const [checker, searcher] = [new Engine(), new Engine()];
const news = one(document, "#news", HTMLElement);
const undoButton = one(document, "#undo", HTMLButtonElement);

/** What was last checked, and which of its records is shown. @type {Shown} */
let shown = { input: form.input, records: [], record: 0 };
/** The rule file with which the games were listed. @type {string | undefined} */
let listedWith;
/** Counts the checks that have begun, so that one can tell that it is outdated. */
let checks = 0;

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} words What has just happened; empty for nothing. */
function tell(words) {
  one(news, "p", HTMLElement).replaceChildren(...worded(words));
  news.hidden = !words;
  undoButton.hidden = !form.canUndo;
}

/**
 * Does what the user asked for, or tells why not.
 * @param {() => Promise<void>} action
 */
function attempt(action) {
  action().catch((error) => {
    tell(sentence(error instanceof Abandoned ? "the text changed first: try again" : messageOf(error)));
  });
}

async function listGames() {
  const { rules } = form.input;
  if (rules === listedWith) return;
  try {
    form.listGames(await checker.ask("games", { rules }));
    form.faultRules("");
    listedWith = rules;
  } catch (error) {
    if (error instanceof Abandoned || !rules) throw error;
    listedWith = undefined;
    form.faultRules(messageOf(error));
    throw new Error("nothing is checked while the rule file has a mistake");
  }
}

function recordAtCaret() {
  const caret = form.text.selectionStart;
  return Math.max(shown.records.findLastIndex(({ start }) => start <= caret), 0);
}

function firstWrong() {
  return Math.max(shown.records.findIndex(({ isWrong }) => isWrong), 0);
}

function sameRecord() {
  return Math.min(shown.record, shown.records.length - 1);
}

/** @param {() => number} pick Which record to show, once the text is read. */
async function check(pick) {
  const mine = ++checks;
  results.section.ariaBusy = "true";
  try {
    await checker.clear(PATIENCE);
    if (mine !== checks) return;
    await listGames();
    const { input } = form;
    if (new Blob([input.text]).size > MAX_BYTES) throw new Error(`the text ${TOO_LARGE}`);
    const { counts, records, notices } = await checker.ask("overview", { input });
    if (mine !== checks) return;
    shown = { ...shown, input, records };
    editor.mark([...records.flatMap(({ findings }) => findings), ...notices]);
    editor.explain(undefined);
    const noticed = notices.map((notice) => editor.describe(notice));
    if (records.length + notices.length > 0) results.show(counts.trim(), records, noticed);
    else results.say(input.text.trim() ? NO_RECORD : HINT, "hint");
    if (records.length > 0) await showRecord(pick(), pick !== recordAtCaret);
  } catch (error) {
    if (mine !== checks) return;
    shown = { ...shown, records: [] };
    editor.mark([]);
    editor.explain(undefined);
    results.say(sentence(messageOf(error)), "refusal");
  }
  if (mine === checks) results.section.ariaBusy = "false";
}

function explain() {
  const faults = shown.records[shown.record]?.findings.filter(({ level }) => level !== "note");
  editor.explain(editor.findingAtCaret() ?? faults?.[0]);
}

/**
 * @param {number} record
 * @param {boolean} reveals Whether the text scrolls to it.
 */
async function showRecord(record, reveals) {
  const mine = (shown = { ...shown, record });
  const [row, about] = [mine.records[record], { input: mine.input, record }];
  const html = await checker.ask("view", about);
  if (mine !== shown || !row) return;
  results.showRecord(record, html);
  const fault = row.findings.find(({ level }) => level === "error");
  if (reveals) editor.reveal((fault ?? row).start);
  if (reveals && fault) editor.explain(fault);
  else explain();
  if (row.isWrong) void search(mine);
}

/** @param {Shown} mine */
async function search(mine) {
  const about = { input: mine.input, record: mine.record };
  results.sayOfCorrections("searching for a correction..");
  try {
    await searcher.clear(PATIENCE);
    if (mine !== shown) return;
    const corrections = await searcher.ask("corrections", about);
    if (mine !== shown) return;
    if (corrections.offers.length === 0) return results.sayOfCorrections("no small correction of the moves mends it");
    results.offer(corrections, (correction, words) => attempt(async () => {
      const text = await searcher.ask("corrected", { ...about, correction });
      if (form.input.text !== about.input.text) return;
      change({ text }, `Applied ${words}.`, sameRecord);
      undoButton.focus();
    }));
  } catch (error) {
    if (mine === shown && !(error instanceof Abandoned)) results.sayOfCorrections(messageOf(error));
  }
}

/**
 * @param {Partial<Input>} parts
 * @param {string} words
 * @param {() => number} pick
 */
function change(parts, words, pick) {
  form.change(parts);
  tell(words);
  void check(pick);
}

function undo() {
  form.undo();
  tell(form.canUndo ? "Undone. The change before can be undone too." : "");
  if (news.hidden) results.section.focus({ preventScroll: true });
  void check(sameRecord);
}

/** @param {FileList | null | undefined} files */
function openFile(files) {
  const [file, ...others] = files ?? [];
  if (!file) return;
  attempt(async () => {
    if (others.length > 0) throw new Error("this page takes one file at a time");
    if (file.size > MAX_BYTES) throw new Error(`\`${file.name}\` ${TOO_LARGE}`);
    const text = await checker.decode(new Uint8Array(await file.arrayBuffer())).catch((error) => {
      throw error instanceof Abandoned ? error : new Error(`\`${file.name}\` was not opened: ${messageOf(error)}`);
    });
    change(/\.toml$/i.test(file.name) ? { rules: text } : { text }, `Opened \`${file.name}\`.`, firstWrong);
  });
}

/** @param {DOMStringMap} button Its format and the file's name. */
async function download({ format, name = "" }) {
  const { text, written, faulty, lacking } = await checker.ask("written", { input: form.input, format });
  if (written === 0) throw new Error("this format has no place for these games: choose another");
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const faults = faulty > 0 ? `, ${faulty} of them faulty` : "";
  const lack = lacking > 0 ? ` The format lacks the game of ${lacking} more.` : "";
  tell(`Saved ${written} ${written === 1 ? "record" : "records"} in \`${name}\`${faults}.${lack}`);
}

for (const field of [form.text, form.rules, form.game]) {
  field.addEventListener("input", (event) => {
    const isPaste = event instanceof InputEvent && event.inputType.startsWith("insertFrom");
    tell("");
    void check(field !== form.text ? sameRecord : isPaste ? firstWrong : recordAtCaret);
  });
}

for (const kind of ["click", "keyup"]) {
  form.text.addEventListener(kind, () => {
    if (results.section.ariaBusy === "true" || shown.records.length === 0) return;
    const [record, caret] = [recordAtCaret(), form.text.selectionStart];
    const isInside = caret <= (shown.records[record]?.end ?? 0);
    if (record === shown.record || !isInside) explain();
    else attempt(() => showRecord(record, false));
  });
}

results.list.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement) attempt(() => showRecord(Number(target.value), true));
});

for (const [name, { text, rules = "" }] of Object.entries(EXAMPLES)) {
  const onclick = () => {
    const isOwn = (/** @type {string} */ given) =>
      given.trim() && !Object.values(EXAMPLES).some((example) => [example.text, example.rules].includes(given));
    const losesWork = isOwn(form.input.text) || isOwn(form.input.rules);
    change({ text, rules, game: "" }, losesWork ? "The example has replaced your text." : "", firstWrong);
  };
  one(document, "#examples", HTMLElement).append(element("button", { type: "button", onclick }, name));
}

for (const button of one(document, "#downloads", HTMLElement).querySelectorAll("button")) {
  button.addEventListener("click", () => attempt(() => download(button.dataset)));
}

const picker = one(document, "#file", HTMLInputElement);
one(document, "#open", HTMLElement).addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  openFile(picker.files);
  picker.value = "";
});

for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(kind, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("takes-drop", kind === "dragover");
    if (kind === "drop") openFile(event.dataTransfer.files);
  });
}

undoButton.addEventListener("click", undo);
addEventListener("keydown", (event) => {
  const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
  if (!isUndo || !form.canUndo) return results.player?.press(event);
  event.preventDefault();
  undo();
});

// The browser compiles each function at its first call, which would delay the first real answer.
await check(firstWrong);
for (const { text, rules = "" } of Object.values(EXAMPLES)) {
  if (checks === 1) await checker.ask("view", { input: { text, rules, game: "" }, record: 0 }).catch(() => {});
}
