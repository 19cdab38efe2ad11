// Solve: a deal as the user has it, or many. What it comes to is the solution screen's to show.
import { Draft } from "../parts/draft.js";
import { CardEntry, GAP, cardsBeside } from "../parts/entry.js";
import { choices, countMenu, counted, faintLines, form, labelled, menu, redealsOf, sentence, textBox } from "../parts/fields.js";
import { dropZone, sourceOf, takeDrops } from "../parts/files.js";
import { GameChooser, choiceIn, gameOf } from "../parts/game-chooser.js";
import { keptList } from "../parts/kept-list.js";
import { go, note } from "../state/address.js";
import { allKept, keep, keptAs } from "../state/kept.js";
import { entered, newSolve } from "../state/summaries.js";
import { button, element } from "../table/dom.js";
import { aimMenu, solved } from "./solution.js";

const WAYS = { tap: "Tap in", mid: "Mid-game", type: "Type", file: "File" };
const TYPING_HELP = "A number such as 12 or pysol:32000; a range such as 1..1000; or cards in the order dealt, "
  + "the layout and then the stock from the top. For a game in progress, write “Layout:”, “Stock:” and any “Waste:” before them.";
const FILE_HELP = "Text, CSV, Excel, JSON, a saved game, a PySolFC save, or the AP lab’s printout";
const MID_GAME_HELP = "Tap in every card that is still in play, and mark each gap. The stock and the waste go from the top down; "
  + "tap a place in their row to start on one. The other cards are taken to be gone.";
const IF_FACE_DOWN = "If the stock is face down, use Real cards.";
const LONGEST_IN_A_LINK = 1500; // characters

/** @param {Context} context */
export async function open(context) {
  const { opening, params, signal } = context;
  const kept = keptAs("solve", params.id) ?? (params.game ? undefined : allKept("solve")[0])
    ?? keep({ ...newSolve(await gameOf(choiceIn(params, opening), opening, signal)), ...(params.deal && { way: "type", text: params.deal }) });
  note(kept.address);
  return new SolveScreen(context, kept);
}

/** @extends {Draft<SolveState>} */
class SolveScreen extends Draft {
  #top = element("div");
  #below = element("div", { class: "stack" });
  #input = element("div");

  /**
   * @param {Context} context
   * @param {import("../state/kept.js").Kept<SolveState>} kept
   */
  constructor(context, kept) {
    super(kept, context.signal);
    const chooser = new GameChooser(context, kept.state.game, (game) => this.rearrange({ game, fields: { ...kept.state.fields, left: "" } }));
    this.#top.append(element("div", { class: "heading" }, element("h1", { class: "title", tabindex: -1 }, "Solve"), chooser.node),
      choices("How to give the deal", WAYS, kept.state.way, (way) => this.rearrange({ way })), this.#input);
    this.node = element("section", { class: "solve stack" },
      this.#top, this.#below, keptList("Earlier", ["solve", "solution"], kept.id), this.work.node);
    takeDrops(this.node, (files) => this.#solveFile(files));
    this.show();
  }

  /** @override */
  show() {
    const { way, game } = this.kept.state;
    const isTapped = way === "tap" || way === "mid";
    const input = isTapped ? this.#tapping() : way === "type" ? this.#typing() : this.#dropping();
    this.#input.replaceWith(input);
    this.#input = input;
    this.#top.className = isTapped ? "fit" : "stack";
    this.#below.replaceChildren(...faintLines(way === "mid" ? [MID_GAME_HELP] : []),
      ...(game.has_piles ? [aimMenu(...this.field("aim"))] : []), ...(isTapped ? [] : [this.#readingOptions()]), ...faintLines(game.rules));
  }

  #tapping() {
    const { game, way } = this.kept.state;
    const rest = cardsBeside(game);
    const isMidGame = way === "mid";
    const parts = [
      { name: "Slot", size: game.table.spots.length, hasGaps: true },
      { name: "Stock", size: Math.max(0, rest) },
      game.has_waste ? { name: "Waste", size: isMidGame ? rest : 0, isApart: true }
        : { name: "Reserve", size: isMidGame ? game.table.reserve.length : 0, isApart: true },
    ];
    const redeals = isMidGame && redealsOf(game)
      ? countMenu("Redeals left?", redealsOf(game), ...this.field("left"), (count) => `${counted(count, "redeal")} left`) : undefined;
    redeals?.setAttribute("aria-label", "Redeals left");
    /** @type {CardEntry} */
    const entry = new CardEntry({
      game,
      parts,
      entered: this.kept.state.entered[game.choice.game] ?? entered(),
      onChange: (now) => this.change({ entered: { ...this.kept.state.entered, [game.choice.game]: now } }),
      refusal: this.refusal.node,
      actions: [...(redeals ? [redeals] : []), button({ class: "button primary" }, () => this.#solveTapped(entry, redeals), "Solve")],
    });
    return entry.node;
  }

  #typing() {
    const box = textBox(this.kept.state.text, (text) => this.change({ text }), { rows: 5, placeholder: "12" });
    const solve = () => (box.value.length > LONGEST_IN_A_LINK
      ? this.#solve(this.#readAs(), async () => ({ text: box.value }), box)
      : this.#solve({ ...this.#readAs(), deal: box.value }, undefined, box));
    box.addEventListener("keydown", (event) => {
      if (event instanceof KeyboardEvent && event.key === "Enter" && (event.ctrlKey || event.metaKey)) solve();
    });
    return element("div", { class: "panel padded" }, form(solve, labelled("A deal number, or the cards", box),
      this.refusal.node, element("button", { class: "button primary" }, "Solve"), ...faintLines([TYPING_HELP])));
  }

  #dropping() {
    const zone = dropZone("Choose a file, or drop it here", FILE_HELP, (files) => this.#solveFile(files));
    return element("div", { class: "panel padded stack" }, this.refusal.node, zone,
      ...faintLines(["A file of many deals gives a table, and a CSV file to download."]));
  }

  /** What a file or a text may leave unclear. A refusal names these by their labels. */
  #readingOptions() {
    return element("div", { class: "settings" },
      labelled("Column of the deals", textBox(...this.field("column"), { placeholder: "Found by itself" })),
      labelled("Cards as numbers", textBox(...this.field("cards"), { placeholder: "The scheme, if any" })),
      labelled("Card dealt first", menu({ "": "first in the list", last: "last in the list" }, ...this.field("top"))));
  }

  #readAs() {
    const { column = "", cards = "", top = "" } = this.kept.state.fields;
    return { column, cards, top };
  }

  /**
   * Nothing is taken for granted, since that would be to solve another position.
   * @param {CardEntry} entry
   * @param {HTMLSelectElement} [redeals]
   */
  #solveTapped(entry, redeals) {
    const { game, way } = this.kept.state;
    const [layout, stock, aside] = entry.parts.map((cards) => cards.join(" "));
    const missing = entry.missingFrom(0) + entry.missingFrom(1);
    if (way === "tap" && missing) {
      this.refusal.show(`Enter the other ${counted(missing, "card")}, or choose Mid-game. ${IF_FACE_DOWN}`);
    } else if (way === "tap" && entry.parts[0].includes(GAP)) {
      this.refusal.show("A new deal has no gaps. Choose Mid-game.");
    } else if (way === "tap") {
      this.#solve({ deal: `${layout} ${stock}` });
    } else if (entry.missingFrom(0) || entry.parts.flat().includes(null)) {
      this.refusal.show("A place was skipped. Give it a card, mark it as a Gap, or Delete it.");
    } else if (redeals?.value === "") {
      this.refusal.show("Choose how many redeals are left.", redeals);
    } else {
      this.#solve({ layout, stock, [game.has_waste ? "waste" : "reserve"]: aside, left: redeals?.value ?? "" });
    }
  }

  /** @param {File[]} files */
  #solveFile(files) {
    if (files.length > 1) this.refusal.show("Drop one file at a time.");
    else this.#solve(this.#readAs(), () => sourceOf(files[0]));
  }

  /**
   * @param {Params} given
   * @param {() => Promise<Source>} [large] what no link could hold
   * @param {HTMLElement} [field] the one to blame
   */
  #solve(given, large, field) {
    const { game, fields } = this.kept.state;
    const question = { ...given, aim: game.has_piles ? fields.aim ?? "" : "" };
    this.refusal.clear();
    this.work.run("Solving…", async (signal) => {
      go((await solved(game.choice, question, await large?.(), signal, this.kept.id)).address);
    }, (message) => this.refusal.show(given.layout ? `${sentence(message)} ${IF_FACE_DOWN}` : message, field));
  }
}
