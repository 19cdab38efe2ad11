// The sheet that asks which deal to play, and finds it.
import { Work, ask } from "../parts/ask.js";
import { Refusal, choices, counted, faintLines, form, gameMenu, gameNamed, labelled, sheet, textBox } from "../parts/fields.js";
import { sourcesOf } from "../parts/files.js";
import { keep, recall } from "../parts/kept.js";
import { button, element } from "../table/dom.js";

/** @type {Record<string, string>} */
const KINDS = { winnable: "Winnable", any: "Any deal", today: "Today’s deal", easy: "Easy", medium: "Medium", hard: "Hard" };
const GRADES = ["easy", "medium", "hard"];
const NUMBERS = 10_000_000; // few enough digits to note down and play again
const MOST_LOOKED_AT = 2_000_000;

export class NewDealSheet {
  #state = recall("new-deal", { kind: "winnable" });
  #work = new Work();
  #refusal = new Refusal();
  #rules = element("div", { class: "stack rules" });
  #number = textBox("", () => this.#refusal.clear(), { placeholder: "12, ms:1, or a whole deck" });
  #resume;
  #games;
  #menu;
  #onDeal;

  /**
   * @param {Game[]} games
   * @param {(view: View, kind: string) => void} onDeal
   * @param {() => void} onResume
   */
  constructor(games, onDeal, onResume) {
    this.#games = games;
    this.#onDeal = onDeal;
    this.#menu = gameMenu(games, "", (game) => this.#describe(game));
    this.#resume = button({ class: "button small" }, () => {
      this.node.close();
      onResume();
    }, "Resume the last game");
    const kinds = choices("Kind of deal", KINDS, this.#state.kind, (kind) => {
      this.#number.value = "";
      keep("new-deal", Object.assign(this.#state, { kind }));
    });
    const file = element("input", { type: "file", hidden: true });
    file.addEventListener("change", () => {
      const chosen = [...(file.files ?? [])];
      file.value = "";
      if (chosen.length) this.#deal("", async () => (await sourcesOf(chosen))[0]);
    });
    this.node = sheet("New deal", form(() => this.#submit(),
      this.#menu, this.#rules, kinds, labelled("Or a deal of your own", this.#number), this.#refusal.node,
      element("button", { class: "button primary" }, "Deal"),
      element("div", { class: "actions" }, button({ class: "button small" }, () => file.click(), "Open a saved game"), this.#resume, file),
    ), this.#work.node);
    this.node.classList.add("new-deal");
    this.node.addEventListener("close", () => this.#work.cancel());
  }

  /**
   * @param {string} name the game to offer
   * @param {View} [previous] a game that was left unfinished
   */
  open(name, previous) {
    const game = gameNamed(this.#games, name);
    this.#menu.value = game.name;
    this.#describe(game);
    this.#resume.hidden = !previous;
    this.node.showModal();
  }

  /** @param {Game} game */
  #describe(game) {
    this.#refusal.clear();
    this.#rules.replaceChildren(...faintLines(game.rules.slice(0, 1)));
  }

  #submit() {
    const [text, { kind }] = [this.#number.value.trim(), this.#state];
    if (text) this.#deal("", async () => ({ text }), this.#number);
    else this.#deal(kind === "any" ? "" : KINDS[kind], async (signal) => ({ text: await this.#find(kind, signal) }));
  }

  /**
   * @param {string} kind what to call the deal
   * @param {(signal: AbortSignal) => Promise<Source>} source
   * @param {HTMLElement} [field] the one to blame
   */
  #deal(kind, source, field) {
    this.#refusal.clear();
    this.#work.run("Dealing…", async (signal) => {
      const view = await ask("open", { game: this.#menu.value, source: await source(signal) }, signal);
      this.#number.value = "";
      this.node.close();
      this.#onDeal(view, kind);
    }, (message) => this.#refusal.show(message, field));
  }

  /** @type {(kind: string, signal: AbortSignal) => Promise<string>} */
  async #find(kind, signal) {
    const start = kind === "today" ? todaysStart() : Math.floor(Math.random() * NUMBERS);
    if (kind === "any") return String(start);
    const wanted = { game: this.#menu.value, grade: GRADES.includes(kind) ? kind : null };
    for (let first = start; first < start + MOST_LOOKED_AT;) {
      const found = await ask("find", { ...wanted, first }, signal);
      if ("deal" in found) return found.deal;
      first = found.next;
      this.#work.report(`Looked at ${counted(first - start, "deal")}…`, (first - start) / MOST_LOOKED_AT);
    }
    throw new Error(`No such deal turned up among ${counted(MOST_LOOKED_AT, "deal")}. Try another kind.`);
  }
}

/** Where the search for the deal of the day starts: 2026030100000 on the first of March 2026. */
function todaysStart() {
  const today = new Date();
  return (today.getFullYear() * 10_000 + (today.getMonth() + 1) * 100 + today.getDate()) * 100_000;
}
