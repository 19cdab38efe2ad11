// Real cards: tapping in what lies on the table, after which the coaching takes over.
import { Draft } from "../parts/draft.js";
import { CardEntry } from "../parts/entry.js";
import { choices, counted, faintLines, labelled, textBox } from "../parts/fields.js";
import { GameChooser, choiceIn, gameOf } from "../parts/game-chooser.js";
import { keptList } from "../parts/kept-list.js";
import { go, note } from "../state/address.js";
import { allKept, keep, keptAs } from "../state/kept.js";
import { entered, newCoach } from "../state/summaries.js";
import { button, element } from "../table/dom.js";
import { Coaching, adviceFor, countsAtFirst, partsInSight } from "./coaching.js";
import { fixingScreen } from "./fixing.js";

const STARTS = { start: "From the start", mid: "Mid-game" };

/** @param {Context} context */
export async function open(context) {
  const { opening, params, signal } = context;
  const kept = keptAs("coach", params.id) ?? (params.game ? undefined : allKept("coach")[0])
    ?? keep(newCoach(await gameOf(choiceIn(params, opening), opening, signal)));
  note(kept.address);
  if (!kept.state.hasBegun) return new SetUp(context, kept);
  return kept.state.fixing ? fixingScreen(context, kept) : new Coaching(context, kept);
}

/** @extends {Draft<CoachState>} */
class SetUp extends Draft {
  #entry = element("div");
  #below = element("div", { class: "stack" });

  /**
   * @param {Context} context
   * @param {import("../state/kept.js").Kept<CoachState>} kept
   */
  constructor(context, kept) {
    super(kept, context.signal);
    const chooser = new GameChooser(context, kept.state.game, (game) => {
      // The cards stay unless the game has no keys for them. Undo then brings them back.
      const { cards, cursor, earlier } = kept.state.entered;
      const fit = cards.every((card) => !card || !/\w/.test(card) || card in game.deck);
      this.rearrange({ game, entered: fit ? { cards, cursor: null, earlier } : { ...entered(), earlier: [{ cards, cursor }] } });
    });
    this.node = element("section", { class: "coach stack" },
      element("div", { class: "fit" },
        element("div", { class: "heading" }, element("h1", { class: "title", tabindex: -1 }, "Real cards"), chooser.node),
        choices("Where the game stands", STARTS, kept.state.isMidGame ? "mid" : "start", (start) => this.rearrange({ isMidGame: start === "mid" })),
        this.#entry),
      this.#below, keptList("Your other games", ["coach"], kept.id), this.work.node);
    this.show();
  }

  /** @override */
  show() {
    const { state } = this.kept;
    /** @type {CardEntry} */
    const entry = new CardEntry({
      game: state.game,
      parts: partsInSight(state),
      entered: state.entered,
      onChange: (now) => this.change({ entered: now }),
      refusal: this.refusal.node,
      lastQuestions: countsAtFirst(state, (name) => this.field(name)),
      actions: [button({ class: "button primary" }, () => this.#begin(entry), "Coach me")],
    });
    this.#entry.replaceWith(entry.node);
    this.#entry = entry.node;
    this.#below.replaceChildren(...(state.isMidGame ? [this.#midGameFields(state.game)] : []),
      ...faintLines(["Tap in the cards on your table, row by row.", ...state.game.rules]));
  }

  /** @param {Game} game */
  #midGameFields(game) {
    const gone = textBox(...this.field("removed"), { placeholder: "A 10 5 6" });
    const help = game.has_piles ? "Any that you remember sharpen the advice." : "Without them, the advice takes it that none has gone.";
    const fields = [labelled("Cards already gone", gone, help)];
    if (game.table.reserve.length) fields.push(labelled("Reserve", textBox(...this.field("reserve"), { placeholder: "J" })));
    return element("div", { class: "settings" }, ...fields);
  }

  /** @param {CardEntry} entry */
  #begin(entry) {
    const { state } = this.kept;
    const missing = partsInSight(state).reduce((sum, _, part) => sum + entry.missingFrom(part), 0);
    const otherwise = partsInSight(state)[0].hasGaps ? "mark each as a Gap" : "choose Mid-game if cards have gone";
    if (missing) return this.refusal.show(`Fill the other ${counted(missing, "place")}, or ${otherwise}.`);
    const unanswered = [...entry.node.querySelectorAll("select")].find((each) => !each.value);
    if (unanswered) {
      entry.putKeysAway();
      return this.refusal.show(`Set “${unanswered.labels[0].textContent}”.`, unanswered);
    }
    this.work.run("Thinking…", async (signal) => {
      this.kept.change({ view: await adviceFor(state, signal), hasBegun: true });
      go(this.kept.address);
    }, (message) => this.refusal.show(message));
  }
}
