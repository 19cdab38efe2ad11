// The sheet with a link to the deal, and the game as a file.
import { labelled, sheet } from "../parts/fields.js";
import { download } from "../parts/files.js";
import { button, element } from "../table/dom.js";

export class ShareSheet {
  #link = element("input", { type: "text", readonly: true });
  #copy = button({ class: "button primary" }, () => this.#copyLink());
  #linking;
  /** @type {View | undefined} */
  #view;

  constructor() {
    const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
    const help = `It deals the same cards, from the start.${isLocal ? " This address works only on this computer." : ""}`;
    this.#linking = element("div", { class: "stack" }, labelled("Link to this deal", this.#link, help), this.#copy);
    this.node = sheet("Share", this.#linking,
      button({ class: "button" }, () => this.#save(), "Save the game as a file"),
      element("p", { class: "faint" }, "The file has your moves. It opens here, and in the command line."));
  }

  /** @param {View} view */
  open(view) {
    this.#view = view;
    this.#linking.hidden = !view.link;
    this.#link.value = new URL(`#play?${new URLSearchParams(view.link ?? {})}`, location.href).href;
    this.#copy.textContent = "Copy the link";
    this.node.showModal();
  }

  async #copyLink() {
    this.#link.select();
    try {
      await navigator.clipboard.writeText(this.#link.value);
      this.#copy.textContent = "Copied";
    } catch {
      this.#copy.textContent = "Copy it from the box above";
    }
  }

  #save() {
    if (this.#view) download(`${this.#view.game}-${this.#view.deal}.json`, "application/json", [this.#view.save, "\n"]);
  }
}
