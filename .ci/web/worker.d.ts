// What the worker uses of the script that wasm-bindgen writes.
declare namespace wasm_bindgen {
  function initSync(options: { module: WebAssembly.Module }): void;
  class Checker {
    answer(question: string): string;
    decode(file: Uint8Array): string;
  }
}
