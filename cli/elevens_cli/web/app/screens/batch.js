// The results of many deals: totals, a table, and the library's own CSV to download.
import { ask } from "../parts/ask.js";
import { counted, scrollingTable, warningsOf } from "../parts/fields.js";
import { download } from "../parts/files.js";
import { button, element, enable } from "../table/dom.js";

const ROWS_A_PAGE = 100;
const OUTCOMES = { winnable: "Winnable", lost: "Not winnable", undecided: "Undecided", unread: "Not read" };
/** @type {Record<string, string>} */
const TONES = { winnable: "good", unread: "bad" };

export class BatchTable {
  /** @type {string[]} */
  #header = [];
  /** @type {{cells: string[], outcome: keyof OUTCOMES}[]} */
  #rows = [];
  /** @type {string[]} */
  #csv = [];
  #shown = ROWS_A_PAGE;
  /** The one outcome to list, if not all. */
  #only = "";
  #isWhole = false;
  #title = element("h1", { class: "title", tabindex: -1 }, "Many deals");
  #notes = element("div", { class: "stack" });
  #table = element("div", { class: "panel" });
  #tiles = Object.entries(OUTCOMES).map(([outcome, name]) => {
    const count = element("b", { class: TONES[outcome] });
    return { outcome, count, node: button({ class: "panel tile" }, () => this.#filter(outcome), count, " ", name) };
  });
  #download = button({ class: "button small primary" }, () => this.#save(), "Download CSV");
  #more = button({ class: "button" }, () => this.#showMore(), "Show more");

  /** @param {HTMLElement} back the button that leaves */
  constructor(back) {
    this.node = element("div", { class: "stack batch" },
      element("div", { class: "heading" }, this.#title, element("div", { class: "actions" }, back, this.#download)),
      element("div", { class: "tiles", role: "group", "aria-label": "Totals. Press one to list only those deals" },
        ...this.#tiles.map((tile) => tile.node)),
      this.#notes, this.#table, this.#more);
    this.#draw();
  }

  /**
   * Asks for one part after another. If that is cancelled, the rows so far stay, and are called so.
   * @param {object} fields
   * @param {import("../parts/ask.js").Work} work
   * @param {AbortSignal} signal
   */
  async fill(fields, work, signal) {
    const warnings = new Set();
    try {
      for (let more = true; more;) {
        const part = await ask("batch", { ...fields, skip: this.#rows.length }, signal);
        this.#add(part);
        part.warnings?.forEach((warning) => warnings.add(warning));
        if (part.cut_short) warnings.add(`The app stops at ${counted(this.#rows.length, "deal")}; \`elevens batch\` takes any number`);
        this.#isWhole = !part.more && !part.cut_short;
        more = part.more;
        work.report(`Solved ${counted(this.#rows.length, "deal")}…`, part.total ? this.#rows.length / part.total : undefined);
      }
    } finally {
      if (signal.aborted) warnings.add(`Cancelled: these are only the first ${counted(this.#rows.length, "deal")}`);
      this.#notes.replaceChildren(...warningsOf([...warnings]));
      enable(this.#download, this.#rows.length > 0);
    }
  }

  /** @param {Replies["batch"]} part */
  #add({ title, csv, rows: [header, ...rows] }) {
    if (!header) return;
    this.#header = header;
    this.#csv = this.#csv.concat(this.#csv.length ? csv.slice(1) : csv);
    const [winnable, error] = [header.indexOf("winnable"), header.indexOf("error")];
    /** @type {Record<string, keyof OUTCOMES>} */
    const verdicts = { true: "winnable", false: "lost" };
    for (const cells of rows) this.#rows.push({ cells, outcome: cells[error] ? "unread" : verdicts[cells[winnable]] ?? "undecided" });
    this.#title.textContent = `${title}, ${counted(this.#rows.length, "deal")}`;
    this.#draw();
  }

  /** @param {string} outcome */
  #filter(outcome) {
    this.#only = this.#only === outcome ? "" : outcome;
    this.#shown = ROWS_A_PAGE;
    this.#draw();
  }

  #showMore() {
    this.#shown += ROWS_A_PAGE;
    this.#draw();
  }

  #save() {
    download(this.#isWhole ? "results.csv" : `results-first-${this.#rows.length}.csv`, "text/csv", this.#csv);
  }

  #draw() {
    for (const { outcome, count, node } of this.#tiles) {
      const total = this.#rows.filter((row) => row.outcome === outcome).length;
      count.textContent = total.toLocaleString("en");
      node.hidden = total === 0 && ["undecided", "unread"].includes(outcome);
      node.setAttribute("aria-pressed", String(this.#only === outcome));
    }
    if (this.#rows.length === 0) enable(this.#download, false);
    const listed = this.#rows.filter((row) => !this.#only || row.outcome === this.#only);
    // The title names the game, and a column of errors shows only if there is one.
    const hidden = this.#rows.some((row) => row.outcome === "unread") ? ["game"] : ["game", "error"];
    const columns = this.#header.map((name, at) => ({ name, at })).filter(({ name }) => !hidden.includes(name));
    const body = element("tbody", {}, ...listed.slice(0, this.#shown).map(({ cells, outcome }) =>
      element("tr", {}, ...columns.map(({ name, at }) => (name === "winnable"
        ? element("td", { class: `outcome-cell ${TONES[outcome] ?? ""}` }, OUTCOMES[outcome])
        : element("td", { class: name === "error" && "long" }, cells[at]))))));
    const header = columns.map(({ name }) => (name === "winnable" ? "verdict" : name.replaceAll("_", " ")));
    this.#table.replaceChildren(scrollingTable("Results", header, body));
    this.#table.hidden = listed.length === 0;
    this.#more.hidden = listed.length <= this.#shown;
  }
}
