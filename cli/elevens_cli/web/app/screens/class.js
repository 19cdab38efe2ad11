// A class's output: whether luck can explain each count of wins, and the faults in each log.
import { ask } from "../parts/ask.js";
import { bar } from "../parts/charts.js";
import { Refusal, counted, faintLines, form, labelled, scrollingTable, textBox, warningsOf } from "../parts/fields.js";
import { dropZone, sourcesOf } from "../parts/files.js";
import { keep, recall } from "../parts/kept.js";
import { element } from "../table/dom.js";

export class ClassPanel {
  #refusal = new Refusal();
  #report = element("div", { class: "stack class-report" });
  #work;
  #chosenGame;

  /**
   * @param {import("../parts/ask.js").Work} work
   * @param {() => string} chosenGame
   */
  constructor(work, chosenGame) {
    this.#work = work;
    this.#chosenGame = chosenGame;
    const box = textBox(recall("class", { text: "" }).text, (text) => keep("class", { text }), { rows: 2, placeholder: "107/1000" });
    const zone = dropZone("Choose files, or drop them here", "Each student’s output of the AP Elevens Lab, or one table of counts",
      (files) => this.#check(() => sourcesOf(files)), { multiple: true });
    const typing = form(() => this.#check(async () => [{ text: box.value }], box),
      labelled("Or type wins/games, or paste output", box), element("button", { class: "button primary" }, "Check"));
    this.node = element("div", { class: "panel padded stack" },
      element("div", {}, element("h2", { class: "subtitle" }, "Check a class’s results"),
        ...faintLines(["Can luck explain each student’s count of wins? Did their program play by the rules?"])),
      element("div", { class: "columns halves" }, zone, typing), this.#refusal.node, this.#report);
  }

  /**
   * @param {() => Promise<Source[]>} given
   * @param {HTMLElement} [field] the one to blame
   */
  #check(given, field) {
    this.#refusal.clear();
    this.#report.replaceChildren();
    this.#work.run("Reading…", async (signal) => {
      const [sources, game] = [await given(), this.#chosenGame()];
      const logs = element("div", { class: "stack" });
      this.#report.append(logs);
      for (const [at, source] of sources.entries()) {
        this.#work.report(`Replaying file ${at + 1} of ${sources.length}…`, at / (sources.length + 1));
        const log = await ask("log", { game, source }, signal);
        if (log.lines.length === 0) continue;
        if (!logs.hasChildNodes()) logs.append(element("h3", { class: "eyebrow" }, "The games in the logs"));
        logs.append(logOf(log), ...warningsOf(log.warnings));
      }
      this.#work.report("Testing the counts…", sources.length / (sources.length + 1));
      this.#report.prepend(...countsOf(await ask("counts", { game, sources }, signal)));
      this.#report.querySelector("h3")?.focus();
    }, (message) => this.#refusal.show(message, field));
  }
}

/** @param {Replies["counts"] & {warnings?: string[]}} reply */
function countsOf({ title, win, header, counts, notes, warnings }) {
  const top = Math.max(win.value, ...counts.map(({ rate }) => rate ?? 0)) * 1.1 || 1;
  const body = element("tbody", {}, ...counts.map(({ cells: [name, ...figures], verdict, rate, tone, error }) =>
    element("tr", {}, element("td", {}, name),
      element("td", { class: `verdict-cell ${tone}` }, error ? `${verdict}: ${error}` : verdict,
        ...(rate === null ? [] : [bar({ value: rate }, { top, tone, expected: win.value })])),
      ...figures.map((cell) => element("td", {}, cell)))));
  const [who, ...figures] = header;
  return [
    element("h3", { class: "eyebrow", tabindex: -1 }, `${counted(counts.length, "count")} of ${title}`),
    element("p", {}, `A correct program wins ${win.text} of its games: the upright line on each bar.`),
    ...warningsOf(warnings),
    scrollingTable("Counts of wins", [who, "Verdict", ...figures], body),
    ...notes.map((note) => element("p", { class: "remark" }, note)),
  ];
}

/** @param {Replies["log"]} log */
function logOf({ lines: [heading, ...details], tone }) {
  return element("div", { class: `log ${tone}-log` }, element("p", {}, element("strong", {}, heading)),
    ...details.map((line) => element("p", { class: line.startsWith("    ") ? "faint" : "" }, line.trim())));
}
