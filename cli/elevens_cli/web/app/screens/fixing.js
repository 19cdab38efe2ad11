// Real cards: putting right any card that was told, after which the moves are played again.
import { Work } from "../parts/ask.js";
import { CardEntry } from "../parts/entry.js";
import { Refusal, faintLines } from "../parts/fields.js";
import { areSame, go } from "../state/address.js";
import { entered } from "../state/summaries.js";
import { button, element } from "../table/dom.js";
import { adviceFor, cardsAtFirst, countsAtFirst, partsInSight, questionsOf } from "./coaching.js";

const HELP = "Tap the wrong card, on the table or in the row of all that you have told, and then the right one. "
  + "If you left one out or gave one twice, Insert or Delete there. Your moves stay, as long as they are still legal.";

/**
 * @param {Context} context
 * @param {import("../state/kept.js").Kept<CoachState>} kept
 */
export function fixingScreen({ signal }, kept) {
  const [work, refusal] = [new Work(signal), new Refusal()];
  const { game, view, steps, fixing } = kept.state;
  const atFirst = cardsAtFirst(kept.state).length;
  const fields = { ...kept.state.fields };
  const forgetTheAnswer = () => {
    work.cancel();
    refusal.clear();
  };
  const counts = countsAtFirst(kept.state, (name) => [fields[name], (value) => {
    forgetTheAnswer();
    fields[name] = value;
  }]);
  /** @param {Partial<CoachState>} changes */
  const leave = (changes) => {
    kept.change({ ...changes, fixing: null });
    go(kept.address);
  };
  const apply = () => work.run("Thinking…", async (asking) => {
    const fixed = withFields(withCards(kept.state, entry.parts, atFirst), fields);
    leave({ ...fixed, view: await adviceFor(fixed, asking) });
  }, (message) => refusal.show(message));
  // A slot shows the card that lies there now, and -1 is the place of none.
  const places = view?.table.spots.map(({ slot, card }) => {
    const origin = view.origins[slot];
    return !card ? -1 : origin === null ? slot : atFirst + origin;
  });
  const entry = new CardEntry({
    game,
    parts: [...partsInSight(kept.state), { name: "Came up", size: questionsOf(steps).length, isApart: true }],
    entered: fixing ?? entered(),
    places,
    onChange: (now) => {
      forgetTheAnswer();
      kept.change({ fixing: now });
    },
    refusal: refusal.node,
    lastQuestions: counts,
    actions: [button({ class: "button primary" }, apply, "Apply")],
  });
  const heading = element("div", { class: "heading" }, element("h1", { class: "title", tabindex: -1 }, "Fix a card"),
    button({ class: "button" }, () => leave({}), "Close"));
  const node = element("section", { class: "coach stack" }, element("div", { class: "fit" }, heading, entry.node), ...faintLines([HELP]), work.node);
  return { node, kept };
}

/**
 * The game with other counts. The step under way was planned for the old ones, so it is dropped.
 * @type {(state: CoachState, fields: Params) => CoachState}
 */
function withFields(state, fields) {
  if (areSame(fields, state.fields)) return state;
  return { ...state, fields, own: null, cameUp: state.cameUp.slice(0, questionsOf(state.steps).length) };
}

/**
 * The game with other cards. If fewer have come up now, the step that lacks one is under way again.
 * @type {(state: CoachState, parts: Cards[], atFirst: number) => CoachState}
 */
function withCards(state, parts, atFirst) {
  const [first, later] = [parts.slice(0, -1).flat(), parts.at(-1) ?? []];
  if (first.length < atFirst || [...first, ...later].includes(null)) throw new Error("A place is blank. Give it a card, or Delete it");
  const lacking = state.steps.findIndex((_, at) => questionsOf(state.steps.slice(0, at + 1)).length > later.length);
  const steps = lacking < 0 ? state.steps : state.steps.slice(0, lacking);
  // A step of which some cards have been told has been made, and so stays.
  const told = lacking < 0 ? state.cameUp.slice(later.length) : [];
  const own = told.length ? state.own : state.steps[lacking] ?? null;
  return { ...state, entered: entered(first), cameUp: [...later.map(String), ...told], steps, own };
}
