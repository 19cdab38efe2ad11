// What Solve has found: a solution to step through, or the table of many deals.
// The address holds the whole question, unless that is a file, so a link to it works anywhere.
import { ask } from "../parts/ask.js";
import { labelled, menu, warningsOf } from "../parts/fields.js";
import { choiceIn } from "../parts/game-chooser.js";
import { addressOf, areSame, go, note, noteParams } from "../state/address.js";
import { allKept, keep, keptAs, newId } from "../state/kept.js";
import { fromShelf, shelve } from "../state/shelf.js";
import { newSolution } from "../state/summaries.js";
import { RANK_LETTERS, spoken } from "../table/cards.js";
import { button, element } from "../table/dom.js";
import { Stepper } from "../table/stepper.js";
import { BatchTable } from "./batch.js";

const LABELS = { layout: "Layout", stock: "Stock", waste: "Waste", reserve: "Reserve", left: "Redeals left" };

/** @param {Params} question */
const answerTo = (question) => allKept("solution").find(({ state }) => !state.file && areSame(state.question, question));

/** @param {Context} context */
export async function open({ opening, params: { id, step, ...asked }, signal }) {
  const isALink = Boolean(asked.deal || asked.layout);
  // An id is trusted only while the address still has its question, which a user may edit.
  const named = keptAs("solution", id);
  const known = isALink && !areSame(named?.state.question, asked) ? answerTo(asked) : named;
  if (!known && !isALink) throw new Error("That file is not kept in this browser. Give it to Solve again");
  const kept = known ?? await solved(choiceIn(asked, opening), asked, undefined, signal);
  note(kept.address);
  noteParams({ step });
  const back = button({ class: "button small" }, () => go(whereToEdit(kept.state, opening)), "Edit deal");
  const { question, solved: found } = kept.state;
  if (!found) {
    const source = async () => (question.deal ? { text: question.deal } : fromShelf(kept.id, "source"));
    const table = new BatchTable(kept, { ...question, game: choiceIn(question, opening) }, source, back, signal);
    return { node: element("section", { class: "solution" }, table.node) };
  }
  const stepper = new Stepper(found.story, {
    heading: "h1", actions: [back], step: Number(step ?? 1) - 1, onStep: (at) => noteParams({ step: String(at + 1) }),
  });
  const hasAims = isALink && found.story.steps[0].table.overlapping;
  const aims = hasAims ? [aimMenu(question.aim ?? "", (aim) => go(addressOf("solution", { ...question, aim })))] : [];
  return { node: element("section", { class: "solution stack" }, ...warningsOf(found.warnings), stepper.node, ...aims) };
}

/**
 * The address of what was entered; or, for a link, one that has its deal typed in.
 * @type {(state: SolutionState, opening: Opening) => string}
 */
function whereToEdit({ draft, question }, opening) {
  const lines = Object.entries(LABELS).filter(([key]) => question[key] || key === "stock").map(([key, label]) => `${label}: ${question[key] ?? ""}`);
  const deal = question.layout ? lines.join("\n") : question.deal;
  return keptAs("solve", draft)?.address ?? addressOf("solve", deal ? { ...choiceIn(question, opening), deal } : {});
}

/**
 * Solves, and keeps the result. Of many deals, it keeps only the question.
 * @param {Params} game
 * @param {Params} given the rest of the question
 * @param {Source | undefined} large a source that no link could hold
 * @param {AbortSignal} signal
 * @param {string} draft the id of what was entered
 */
export async function solved(game, given, large, signal, draft = "") {
  const source = large ?? (given.layout ? null : { text: given.deal });
  const reply = await ask("solve", { ...given, game, source }, signal);
  const question = { ...game, ...given };
  const earlier = large ? undefined : answerTo(question);
  const id = earlier?.id ?? newId();
  if (large && "many" in reply) await shelve(id, "source", large);
  signal.throwIfAborted();
  const file = !large ? "" : "name" in large ? large.name : "pasted text";
  return keep(newSolution(question, { file, draft, solved: "story" in reply ? reply : null }), id);
}

/**
 * What to solve a game with piles for.
 * @type {(aim: string, onChange: (aim: string) => void) => HTMLElement}
 */
export function aimMenu(aim, onChange) {
  /** @type {[string, string][]} */
  const ranks = [...RANK_LETTERS].map((rank) => [rank, `Remove the most ${spoken(rank)}s`]);
  const control = menu([["", "Win the game"], ["score", "Make the best score"], ...ranks], aim, onChange);
  return element("div", { class: "settings" }, labelled("Goal", control));
}
