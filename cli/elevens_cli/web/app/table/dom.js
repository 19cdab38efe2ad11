// Making elements. Strings become text nodes, so nothing here can turn a user's text into markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string} Child */

/**
 * Sets attributes, and removes those that are false, null or undefined.
 * @param {Element} node
 * @param {Attributes} attributes
 */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, String(value));
  }
}

/**
 * Sets CSS variables: `{x: 2}` is `--x: 2`.
 * @param {HTMLElement} node
 * @param {Record<string, number>} values
 */
export function setVariables(node, values) {
  for (const [name, value] of Object.entries(values)) node.style.setProperty(`--${name}`, String(value));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  setAttributes(node, attributes);
  node.append(...children);
  return node;
}

/**
 * An element of SVG.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function shape(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(node, attributes);
  node.append(...children);
  return node;
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} action
 * @param {...Child} children
 */
export function button(attributes, action, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", () => {
    if (node.getAttribute("aria-disabled") !== "true") action();
  });
  return node;
}

/**
 * Words that only a screen reader gets.
 * @param {string} words
 */
export const unseenWords = (words) => element("span", { class: "spoken" }, words);

/**
 * Greys a button out. Unlike `disabled`, this does not drop the keyboard's focus.
 * @param {Element} node
 * @param {boolean} isEnabled
 */
export function enable(node, isEnabled) {
  setAttributes(node, { "aria-disabled": !isEnabled });
}

/**
 * Whether a key is free to be a shortcut: it has no modifier, and is not meant for a field.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  return !(isTyping || event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented);
}
