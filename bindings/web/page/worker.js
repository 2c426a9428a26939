// Answers the page's questions with the library, off the main thread.
/* global wasm_bindgen */
"use strict";

importScripts("scoresheet.js");

/** @type {wasm_bindgen.Checker} */
let checker;

/** The first message is the compiled module. Each later one is a file to decode, or a question. */
onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    wasm_bindgen.initSync({ module: data });
    checker = new wasm_bindgen.Checker();
    return;
  }
  try {
    const isFile = data instanceof Uint8Array;
    postMessage({ answer: isFile ? checker.decode(data) : JSON.parse(checker.answer(JSON.stringify(data))) });
  } catch (thrown) {
    // Anything but a refusal leaves the module broken, so the page must start another worker.
    if (typeof thrown !== "string") throw thrown;
    postMessage({ refusal: thrown });
  }
};
