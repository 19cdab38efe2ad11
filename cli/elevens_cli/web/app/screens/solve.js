// Solve: a deal as the user has it, and then its solution; or many deals, and their table.
import { Work, ask } from "../parts/ask.js";
import { CardEntry } from "../parts/entry.js";
import { Refusal, choices, counted, faintLines, form, gameMenu, gameNamed, labelled, textBox, warningsOf } from "../parts/fields.js";
import { dropZone, sourcesOf, takeDrops } from "../parts/files.js";
import { keep, recall } from "../parts/kept.js";
import { button, element } from "../table/dom.js";
import { Stepper } from "../table/stepper.js";
import { BatchTable } from "./batch.js";

const WAYS = { tap: "Tap cards in", type: "Type or paste", file: "Open a file" };
const TYPING_HELP = "A number such as 12 or pysol:32000; a range such as 1..1000; or cards in the order dealt, "
  + "the layout and then the stock from the top. For a game in progress, write “Layout:”, “Stock:” and any “Waste:” before them.";
const FILE_HELP = "Text, CSV, Excel, JSON, a saved game, a PySolFC save, or the AP lab’s printout";

export class SolveScreen {
  #work = new Work();
  #refusal = new Refusal();
  #input = element("div", { class: "stack" });
  #result = element("div", { class: "stack" });
  #question;
  #state;
  #game;

  /** @param {Opening} opening */
  constructor({ games }) {
    /** @type {SolveState} */
    const fresh = { game: "elevens", way: "tap", text: "", cards: {}, inProgress: false, solved: null };
    this.#state = recall("solve", fresh);
    this.#game = gameNamed(games, this.#state.game);
    const menu = gameMenu(games, this.#game.name, (game) => {
      this.#game = game;
      this.#note({ game: game.name });
      this.#showInput();
    });
    const ways = choices("How to give the deal", WAYS, this.#state.way, (way) => {
      this.#note({ way });
      this.#showInput();
    });
    this.#question = element("div", { class: "stack" },
      element("div", { class: "heading" }, element("h1", { class: "title", tabindex: -1 }, "Solve"), menu), ways, this.#input);
    this.node = element("section", { class: "solve" }, this.#question, this.#result, this.#work.node);
    takeDrops(this.node, (files) => this.#solveFile(files));
    this.#showInput();
    if (this.#state.solved) this.#showSolution(this.#state.solved);
  }

  /** @param {Partial<SolveState>} changes */
  #note(changes) {
    this.#refusal.clear();
    keep("solve", Object.assign(this.#state, changes));
  }

  #showInput() {
    this.#work.cancel();
    const { way } = this.#state;
    const input = way === "type" ? this.#typing() : way === "file" ? this.#dropping() : this.#tapping();
    this.#input.replaceChildren(input, ...faintLines(this.#game.rules));
  }

  #tapping() {
    const { name } = this.#game;
    const tick = element("input", { type: "checkbox", checked: this.#state.inProgress });
    tick.addEventListener("change", () => this.#note({ inProgress: tick.checked }));
    /** @type {CardEntry} */
    const entry = new CardEntry(this.#game, {
      withStock: true,
      cards: this.#state.cards[name] ?? [],
      onChange: (cards) => this.#note({ cards: { ...this.#state.cards, [name]: cards } }),
      below: [
        // A waste cannot be tapped in, and to leave it out would be to solve another position.
        element("label", { class: "tick", hidden: this.#game.has_waste }, tick, "Mid-game: the other cards have gone"),
        this.#refusal.node,
        button({ class: "button primary" }, () => this.#solveTapped(entry), "Solve"),
      ],
    });
    return entry.node;
  }

  #typing() {
    const box = textBox(this.#state.text, (text) => this.#note({ text }), { rows: 5, placeholder: "12" });
    const solve = () => this.#solve(async () => ({ source: { text: box.value } }), box);
    box.addEventListener("keydown", (event) => {
      if (event instanceof KeyboardEvent && event.key === "Enter" && (event.ctrlKey || event.metaKey)) solve();
    });
    return element("div", { class: "panel padded" }, form(solve,
      labelled("A deal number, or the cards", box, TYPING_HELP), this.#refusal.node, element("button", { class: "button primary" }, "Solve")));
  }

  #dropping() {
    const zone = dropZone("Choose a file, or drop it here", FILE_HELP, (files) => this.#solveFile(files));
    return element("div", { class: "panel padded stack" }, zone, this.#refusal.node,
      ...faintLines(["A file of many deals gives a table, and a CSV file to download."]));
  }

  /**
   * Cards that were left out count as gone only if the user says so: else it would be another deal.
   * @param {CardEntry} entry
   */
  #solveTapped(entry) {
    if (entry.missing && (!this.#state.inProgress || this.#game.has_waste)) {
      const advice = this.#game.coached ? "If the stock is face down, use Real cards." : "A game in progress can be typed.";
      this.#refusal.show(`Enter the other ${counted(entry.missing, "card")}. ${advice}`);
    } else if (!entry.isUnbroken) {
      this.#refusal.show("A place was skipped. Give each slot a card or mark it empty, and leave no gap in the stock.");
    } else if (entry.missing) {
      this.#solve(async () => ({ layout: entry.layout, stock: entry.stock }));
    } else {
      this.#solve(async () => ({ source: { text: `${entry.layout} ${entry.stock}` } }));
    }
  }

  /** @param {File[]} files */
  #solveFile(files) {
    this.#closeResult();
    if (files.length > 1) this.#refusal.show("Drop one file at a time.");
    else this.#solve(async () => ({ source: (await sourcesOf(files))[0] }));
  }

  /**
   * @param {() => Promise<object>} given the request's fields
   * @param {HTMLElement} [field] the one to blame
   */
  #solve(given, field) {
    this.#refusal.clear();
    this.#work.run("Solving…", async (signal) => {
      const fields = { game: this.#game.name, ...(await given()) };
      const reply = await ask("solve", fields, signal);
      if ("story" in reply) {
        this.#note({ solved: reply });
        this.#showSolution(reply);
      } else {
        const table = new BatchTable(this.#backButton());
        this.#showResult(table.node);
        await table.fill(fields, this.#work, signal);
      }
    }, (message) => {
      this.#closeResult();
      this.#refusal.show(message, field);
    });
  }

  /** @param {Solved} solved */
  #showSolution({ story, warnings }) {
    this.#showResult(...warningsOf(warnings), new Stepper(story, { heading: "h1", actions: [this.#backButton()] }).node);
  }

  #backButton() {
    return button({ class: "button small" }, () => this.#closeResult(), "Edit deal");
  }

  /** @param {...Node} nodes */
  #showResult(...nodes) {
    this.#question.hidden = true;
    this.#result.replaceChildren(...nodes);
    window.scrollTo(0, 0);
    this.#result.querySelector("h1")?.focus();
  }

  #closeResult() {
    if (!this.#question.hidden) return;
    this.#work.cancel();
    this.#note({ solved: null });
    this.#result.replaceChildren();
    this.#question.hidden = false;
    this.#question.querySelector("h1")?.focus();
  }
}
