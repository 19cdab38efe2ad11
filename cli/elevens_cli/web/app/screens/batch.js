// The results of many deals: totals, a table, and the library's own CSV to download.
// Each part is stored as it comes, so the work goes on from there after a reload or a pause.
import { Work, ask } from "../parts/ask.js";
import { counted, scrollingTable, warningsOf } from "../parts/fields.js";
import { download } from "../parts/files.js";
import { fromShelf, shelve } from "../state/shelf.js";
import { button, element, enable } from "../table/dom.js";

const ROWS_A_PAGE = 100;
const REASONS_SHOWN = 5;
const GAME_COLUMNS = ["game", "slots", "decks", "fingerprint"];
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
  /** Whether rows are still to come. */
  #more = true;
  #isWhole = false;
  /** @type {Set<string>} */
  #warnings = new Set();
  /** Those that the rows are of. @type {Set<string>} */
  #games = new Set();
  #failure = "";
  #kept;
  #request;
  #source;
  #work;
  #title = element("h1", { class: "title", tabindex: -1 }, "Many deals");
  #notes = element("div", { class: "stack" });
  #table = element("div", { class: "panel" });
  #tiles = Object.entries(OUTCOMES).map(([outcome, name]) => {
    const count = element("b", { class: TONES[outcome] });
    return { outcome, count, node: button({ class: "panel tile" }, () => this.#filter(outcome), count, " ", name) };
  });
  #download = button({ class: "button small primary" }, () => this.#save(), "Download CSV");
  #showMoreButton = button({ class: "button" }, () => this.#showMore(), "Show more");
  #goOn = button({ class: "button small" }, () => this.#fill(), "Go on");
  #partial = element("span");

  /**
   * @param {import("../state/kept.js").Kept<SolutionState>} kept
   * @param {object} request the fields of each call
   * @param {() => Promise<Source | undefined>} source
   * @param {HTMLElement} back the button that leaves
   * @param {AbortSignal} signal
   */
  constructor(kept, request, source, back, signal) {
    this.#kept = kept;
    this.#request = request;
    this.#source = source;
    this.#work = new Work(signal, () => kept.change({ isPaused: true }));
    this.node = element("div", { class: "stack batch" },
      element("div", { class: "heading" }, this.#title, element("div", { class: "actions" }, back, this.#download)),
      element("div", { class: "tiles", role: "group", "aria-label": "Totals. Press one to list only those deals" },
        ...this.#tiles.map((tile) => tile.node)),
      element("p", { class: "warning partial" }, this.#partial, this.#goOn), this.#notes, this.#table, this.#showMoreButton, this.#work.node);
    this.#fill(kept.state.isPaused);
  }

  /** Takes one part after another: from the shelf, or else from the engine. */
  async #fill(storedOnly = false) {
    const { id } = this.#kept;
    if (this.#kept.state.isPaused && !storedOnly) this.#kept.change({ isPaused: false });
    this.#failure = "";
    await this.#work.run("Solving…", async (signal) => {
      this.#draw();
      while (this.#more) {
        const name = `rows from ${this.#rows.length}`;
        const stored = await fromShelf(id, name);
        if (!stored && storedOnly) return;
        const part = stored ?? await this.#nextPart(signal);
        if (!stored) await shelve(id, name, part);
        signal.throwIfAborted();
        this.#add(part);
        this.#work.report(`Solved ${counted(this.#rows.length, "deal")}…`, part.total ? this.#rows.length / part.total : undefined);
      }
    }, (message) => (this.#failure = message));
    this.#draw();
  }

  /**
   * The source is sent only if the engine does not have it open.
   * @param {AbortSignal} signal
   */
  async #nextPart(signal) {
    const fields = { ...this.#request, job: this.#kept.id, skip: this.#rows.length };
    const part = await ask("batch", fields, signal);
    const whole = "lost" in part ? await ask("batch", { ...fields, source: await this.#source() }, signal) : part;
    if ("lost" in whole) throw new Error("The file is no longer kept in this browser. Give it to Solve again");
    return whole;
  }

  /** @param {BatchPart & {warnings?: string[]}} part */
  #add({ title, csv, rows: [header, ...rows], more, stopped, warnings = [] }) {
    this.#more = more;
    this.#isWhole = !more && !stopped;
    for (const warning of stopped ? [...warnings, stopped] : warnings) this.#warnings.add(warning);
    if (header) {
      this.#header = header;
      this.#csv = this.#csv.concat(this.#csv.length ? csv.slice(1) : csv);
      const [winnable, error] = [header.indexOf("winnable"), header.indexOf("error")];
      /** @type {Record<string, keyof OUTCOMES>} */
      const verdicts = { true: "winnable", false: "lost" };
      for (const cells of rows) {
        this.#rows.push({ cells, outcome: cells[error] ? "unread" : verdicts[cells[winnable]] ?? "undecided" });
        this.#games.add(String(GAME_COLUMNS.map((name) => cells[header.indexOf(name)])));
      }
      this.#title.textContent = `${this.#games.size > 1 ? "Several games" : title}, ${counted(this.#rows.length, "deal")}`;
    }
    this.#draw();
  }

  /** Why rows were not read, or are missing. That stands above the table, which may be wide. */
  #drawReasons() {
    const unread = this.#rows.filter((row) => row.outcome === "unread");
    const reasons = unread.slice(0, REASONS_SHOWN).map(({ cells }) => cells[this.#header.indexOf("error")]);
    if (unread.length > REASONS_SHOWN) reasons.push(`And ${counted(unread.length - REASONS_SHOWN, "more row")}: press “Not read” to list them`);
    this.#notes.replaceChildren(...warningsOf([this.#failure, ...this.#warnings, ...reasons].filter(Boolean)));
    this.#partial.textContent = `Partial: these are only the first ${counted(this.#rows.length, "deal")}.`;
    this.#partial.parentElement?.toggleAttribute("hidden", this.#isWhole);
    this.#goOn.hidden = this.#work.isRunning || !this.#more;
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
    this.#drawReasons();
    enable(this.#download, this.#rows.length > 0);
    const listed = this.#rows.filter((row) => !this.#only || row.outcome === this.#only);
    // The title names the game if there is just one, and a column of errors shows only if there are any.
    const hidden = [this.#games.size === 1 && "game", !this.#rows.some((row) => row.outcome === "unread") && "error"];
    const columns = this.#header.map((name, at) => ({ name, at })).filter(({ name }) => !hidden.includes(name));
    const body = element("tbody", {}, ...listed.slice(0, this.#shown).map(({ cells, outcome }) =>
      element("tr", {}, ...columns.map(({ name, at }) => (name === "winnable"
        ? element("td", { class: `outcome-cell ${TONES[outcome] ?? ""}` }, OUTCOMES[outcome])
        : element("td", { class: name === "error" && "long" }, cells[at]))))));
    const header = columns.map(({ name }) => (name === "winnable" ? "verdict" : name.replaceAll("_", " ")));
    this.#table.replaceChildren(scrollingTable("Results", header, body));
    this.#table.hidden = listed.length === 0;
    this.#showMoreButton.hidden = listed.length <= this.#shown;
  }
}
