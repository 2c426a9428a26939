// Elements from text. Nothing here parses markup, so users' text stays text.

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Name]}
 */
export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/**
 * A message, with what it has in backticks set as code.
 * @param {string} message
 */
export function worded(message) {
  return message.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

/**
 * One of the library's messages, as a sentence.
 * @param {string} message
 */
export function sentence(message) {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}
