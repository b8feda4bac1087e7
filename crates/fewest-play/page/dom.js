// Finding elements, and telling the user things.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export const element = (/** @type {string} */ id) => find(id, HTMLElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);

export const reason = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));
export const grouped = (/** @type {number} */ number) => number.toLocaleString("en");

/** @type {number | undefined} */
let fading;

/**
 * Shows a message over the map for a while. Bad news stays until the next message or edit.
 * @param {string} text
 */
export function tell(text, bad = false) {
  const message = element("message");
  Object.assign(message, { textContent: text, hidden: !text, className: bad ? "bad" : "" });
  clearTimeout(fading);
  if (!bad) fading = setTimeout(() => (message.hidden = true), 2000 + 50 * text.length);
}

/**
 * The fields of a form that are filled in or ticked, by name.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string | true>}
 */
export function filledIn(form) {
  const filled = [...new FormData(form)].filter(([, value]) => value !== "");
  const isBox = (/** @type {string} */ name) => form[name].type === "checkbox";
  return Object.fromEntries(filled.map(([name, value]) => [name, isBox(name) || String(value)]));
}
