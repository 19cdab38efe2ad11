// The pieces that forms are made of.
import { button, element, setAttributes, shape } from "../table/dom.js";

let lastId = 0;
const newId = () => `field-${++lastId}`;

/** @type {Record<string, string>} */
const ICONS = {
  undo: "M9 14L4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  redo: "M15 14l5-5-5-5M20 9H9.5a5.5 5.5 0 0 0 0 11H13",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  flag: "M5 21V4M5 4h13l-3 4.5 3 4.5H5",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6h.01M4.5 12h.01M4.5 18h.01",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  erase: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  file: "M14 3H6v18h13V8zM14 3v5h5M12.5 18v-6M10 14.5l2.5-2.5 2.5 2.5",
  pen: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  close: "M6 6l12 12M18 6L6 18",
};

/** @param {string} name */
export function icon(name) {
  return shape("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, shape("path", { d: ICONS[name] }));
}

/**
 * A message of the library's as a sentence. Its first word stays as it is if it may be a file's name.
 * @param {string} message
 */
export function sentence(message) {
  const begun = /^[a-z]+ /.test(message) ? message[0].toUpperCase() + message.slice(1) : message;
  return /[.?!]$/.test(begun) ? begun : `${begun}.`;
}

/**
 * A control under its label, with a line of help if there is one.
 * @param {string} label
 * @param {HTMLElement} control
 */
export function labelled(label, control, help = "") {
  control.id = newId();
  const field = element("div", { class: "field" }, element("label", { for: control.id }, label), control);
  if (help) {
    const note = element("p", { class: "faint", id: newId() }, help);
    control.setAttribute("aria-describedby", note.id);
    field.append(note);
  }
  return field;
}

/**
 * A box for cards or numbers, which a phone must not try to correct.
 * @param {string} value
 * @param {(value: string) => void} onInput
 */
export function textBox(value, onInput, { rows = 1, placeholder = "" } = {}) {
  const settings = { placeholder, autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  const box = rows > 1 ? element("textarea", { rows, ...settings }) : element("input", { type: "text", ...settings });
  box.value = value;
  box.addEventListener("input", () => onInput(box.value));
  return box;
}

/**
 * @param {Record<string, string> | [string, string][]} labels by value; as pairs, where an object would put numbers first
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
export function menu(labels, chosen, onChange) {
  const pairs = Array.isArray(labels) ? labels : Object.entries(labels);
  const node = element("select", {}, ...pairs.map(([value, label]) => element("option", { value, selected: value === chosen }, label)));
  node.addEventListener("change", () => onChange(node.value));
  return node;
}

/**
 * A menu of the numbers from 0 to `most`. It starts at a question, so that none is taken for granted.
 * @type {(question: string, most: number, chosen: string, onChange: (value: string) => void, words?: (count: number) => string) => HTMLSelectElement}
 */
export function countMenu(question, most, chosen, onChange, words = String) {
  /** @type {[string, string][]} */
  const counts = Array.from({ length: most + 1 }, (_, count) => [String(count), words(count)]);
  return menu([["", question], ...counts], chosen, onChange);
}

/**
 * A game's redeals; 0 if it counts none, since it has none or any number.
 * @param {Game} game
 */
export const redealsOf = ({ settings }) => Number(settings.redeals) || 0;

/**
 * Radio buttons that look like one control.
 * @param {string} legend
 * @param {Record<string, string>} labels by value
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
export function choices(legend, labels, chosen, onChange) {
  const name = newId();
  return element("div", { class: "choices", role: "radiogroup", "aria-label": legend },
    ...Object.entries(labels).map(([value, label]) => {
      const radio = element("input", { type: "radio", name, value, checked: value === chosen });
      radio.addEventListener("change", () => onChange(value));
      return element("label", {}, radio, label);
    }));
}

/**
 * A form that Enter submits, and that goes nowhere.
 * @param {() => void} onSubmit
 * @param {...Node} children
 */
export function form(onSubmit, ...children) {
  const node = element("form", { class: "stack" }, ...children);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return node;
}

/** The place beside a field for the library's refusal. */
export class Refusal {
  node = element("p", { class: "refusal", role: "alert", id: newId() });
  /** @type {HTMLElement | undefined} */
  #field;

  /**
   * @param {string} message
   * @param {HTMLElement} [field] the control at fault
   */
  show(message, field) {
    this.clear();
    this.node.textContent = sentence(message);
    this.#field = field;
    if (field) setAttributes(field, { "aria-invalid": true, "aria-errormessage": this.node.id });
    this.node.scrollIntoView({ block: "nearest" });
    if (field instanceof HTMLSelectElement) field.focus();
  }

  clear() {
    this.node.textContent = "";
    if (this.#field) setAttributes(this.#field, { "aria-invalid": null, "aria-errormessage": null });
  }
}

/** @param {string[]} warnings */
export function warningsOf(warnings = []) {
  return warnings.map((warning) => element("p", { class: "warning" }, sentence(warning)));
}

/** @param {string[]} lines */
export function faintLines(lines) {
  return lines.map((line) => element("p", { class: "faint" }, line));
}

/**
 * A sheet that opens over the screen.
 * @param {string} title
 * @param {...Node} children
 */
export function sheet(title, ...children) {
  const close = button({ class: "button plain", "aria-label": "Close" }, () => node.close(), icon("close"));
  const heading = element("div", { class: "heading" }, element("h2", { class: "title" }, title), close);
  const node = element("dialog", { "aria-label": title }, element("div", { class: "stack" }, heading, ...children));
  return node;
}

/**
 * A table that scrolls sideways if it must.
 * @param {string} name
 * @param {string[]} header
 * @param {HTMLElement} body
 */
export function scrollingTable(name, header, body) {
  const head = element("thead", {}, element("tr", {}, ...header.map((cell) => element("th", { scope: "col" }, cell))));
  return element("div", { class: "scrolling", role: "region", "aria-label": name, tabindex: 0 }, element("table", {}, head, body));
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
