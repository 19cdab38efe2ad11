// Real cards: the layout once, and then advice for the price of one tap a card.
import { Queue, Work, ask } from "../parts/ask.js";
import { CardEntry } from "../parts/entry.js";
import { Refusal, counted, faintLines, gameMenu, gameNamed, icon, labelled, sentence, textBox } from "../parts/fields.js";
import { keep, recall } from "../parts/kept.js";
import { Keypad } from "../parts/keypad.js";
import { withChips } from "../table/cards.js";
import { button, element, enable } from "../table/dom.js";
import { CardTable, toggled } from "../table/table.js";
import { ReviewPanel } from "./review.js";

export class CoachScreen {
  node = element("section", { class: "coach" });
  #work = new Work();
  #refusal = new Refusal();
  #games;
  #state;

  /** @param {Opening} opening */
  constructor({ games }) {
    this.#games = games.filter((game) => game.coached);
    /** @type {CoachState} */
    const fresh = { game: "elevens", cards: [], removed: "", reserve: "", turn: null };
    this.#state = recall("coach", fresh);
    this.#show();
  }

  get #game() {
    return gameNamed(this.#games, this.#state.game);
  }

  /** @param {Partial<CoachState>} changes */
  #note(changes) {
    this.#refusal.clear();
    keep("coach", Object.assign(this.#state, changes));
  }

  #show() {
    const { turn } = this.#state;
    const part = turn ? new Coaching(this.#game, turn, (now) => this.#note({ turn: now }), (changes) => this.#leave(changes)).node : this.#setUp();
    this.node.replaceChildren(part, this.#work.node);
  }

  /** @param {Partial<CoachState>} changes */
  #leave(changes) {
    this.#note({ ...changes, turn: null });
    this.#show();
    this.node.querySelector("h1")?.focus();
  }

  #setUp() {
    const game = this.#game;
    const menu = gameMenu(this.#games, game.name, ({ name }) => {
      this.#note({ game: name, cards: [] });
      this.#show();
      this.node.querySelector("select")?.focus();
    });
    const { removed, reserve } = this.#state;
    const gone = textBox(removed, (text) => this.#note({ removed: text }), { placeholder: "A 10 5 6" });
    const parked = textBox(reserve, (text) => this.#note({ reserve: text }), { placeholder: "J" });
    const midGame = element("details", { open: Boolean(removed || reserve) }, element("summary", {}, "Starting in mid-game?"),
      element("div", { class: "stack" },
        labelled("Cards already gone", gone, "Without them, the advice takes it that none has gone."),
        ...(game.table.reserve.length ? [labelled("Parked cards", parked)] : [])));
    /** @type {CardEntry} */
    const entry = new CardEntry(game, {
      withStock: false,
      cards: this.#state.cards,
      onChange: (cards) => this.#note({ cards }),
      below: [midGame, this.#refusal.node, button({ class: "button primary" }, () => this.#begin(entry), "Coach me")],
    });
    return element("div", { class: "stack" },
      element("div", { class: "heading" }, element("h1", { class: "title", tabindex: -1 }, "Real cards"), menu),
      element("p", { class: "lead" }, "Tap in the cards on your table, row by row."), entry.node, ...faintLines(game.rules));
  }

  /** @param {CardEntry} entry */
  #begin(entry) {
    if (entry.missing) return this.#refusal.show(`Fill the other ${counted(entry.missing, "slot")}, or mark them empty.`);
    const { removed, reserve } = this.#state;
    const fields = { game: this.#game.name, layout: entry.layout, removed, reserve: this.#game.table.reserve.length ? reserve : "" };
    this.#work.run("Thinking…", async (signal) => {
      this.#note({ turn: turnAt(await ask("coach", fields, signal)) });
      this.#show();
      window.scrollTo(0, 0);
      this.node.querySelector("h1")?.focus();
    }, (message) => this.#refusal.show(message));
  }
}

/**
 * A turn starts with the advised move chosen, so that following it costs no tap.
 * @type {(view: CoachView) => Turn}
 */
const turnAt = (view) => ({ view, move: view.advice.move, own: null, cameUp: [] });

/** A game under way. */
class Coaching {
  #work = new Work();
  #queue = new Queue((message) => this.#fail(message));
  #table = new CardTable({ onPick: (slot) => this.#queue.add(() => this.#choose(slot)) });
  #count = element("p", { class: "faint" });
  #advice = element("div", { class: "advice", role: "status" });
  #prompt = element("p", { class: "prompt" });
  #done = button({ class: "button primary" }, () => this.#queue.add(() => this.#send()), "I have made that move");
  #reviewButton = button({ class: "button" }, () => this.#showReview(), "Review");
  #keypad;
  #review;
  #turn;
  #onTurn;
  #onLeave;

  /**
   * @param {Game} game
   * @param {Turn} turn
   * @param {(turn: Turn) => void} onTurn
   * @param {(changes: Partial<CoachState>) => void} onLeave
   */
  constructor(game, turn, onTurn, onLeave) {
    this.#turn = turn;
    this.#onTurn = onTurn;
    this.#onLeave = onLeave;
    const undo = () => this.#queue.add(() => this.#undo());
    this.#keypad = new Keypad(game.deck, (face) => this.#queue.add(() => this.#comeUp(face)), undo);
    const playing = element("div", { class: "stack coaching" },
      element("div", { class: "heading" },
        element("div", {}, element("h1", { class: "title", tabindex: -1 }, game.title), this.#count),
        element("div", { class: "actions" },
          button({ class: "button", "aria-label": "Undo" }, undo, icon("undo")),
          button({ class: "button" }, () => this.#startAgain(), "New game"))),
      element("div", { class: "columns" }, this.#table.node, element("div", { class: "stack" },
        this.#advice, this.#prompt, this.#keypad.node, this.#done, this.#reviewButton,
        ...faintLines(["To make another move, tap its cards on the table.", ...game.rules]))));
    this.#review = new ReviewPanel(playing);
    this.node = element("div", {}, playing, this.#review.node, this.#work.node);
    this.#show(turn);
  }

  /**
   * Picks a card for a move of the player's own.
   * @param {number} slot
   */
  async #choose(slot) {
    const { view, own } = this.#turn;
    if (view.ending) return;
    const slots = toggled(own?.slots ?? [], slot);
    if (slots.length === 0) return this.#show(turnAt(view));
    const { move, text } = await ask("choose", { save: view.save, real: true, slots });
    this.#show({ view, move, own: { slots, text: text ?? "" }, cameUp: [] });
  }

  /** @param {string} face */
  async #comeUp(face) {
    const { move, cameUp } = this.#turn;
    if (!move || cameUp.length >= move.coming) return;
    this.#show({ ...this.#turn, cameUp: [...cameUp, face] });
    if (cameUp.length + 1 === move.coming) await this.#send();
  }

  async #send() {
    const { move, cameUp } = this.#turn;
    if (move && cameUp.length === move.coming) await this.#goOn({ slots: move.slots, came_up: cameUp });
  }

  /** Takes back the last thing told: a card, a choice, a move, or the layout. */
  async #undo() {
    const { view, own, cameUp } = this.#turn;
    if (cameUp.length) this.#show({ ...this.#turn, cameUp: cameUp.slice(0, -1) });
    else if (own) this.#show(turnAt(view));
    else if (view.moves) await this.#goOn({ keep: view.moves - 1 });
    else this.#onLeave({});
  }

  /** @param {object} fields */
  async #goOn(fields) {
    let failure = "";
    await this.#work.run("Thinking…", async (signal) => {
      this.#show(turnAt(await ask("coach", { save: this.#turn.view.save, real: true, ...fields }, signal)));
    }, (message) => (failure = message));
    // After a failure or a cancel, the last card is asked for again.
    this.#show({ ...this.#turn, cameUp: this.#turn.cameUp.slice(0, -1) });
    if (failure) this.#fail(failure);
  }

  #startAgain() {
    const { moves, ending } = this.#turn.view;
    if (moves && !ending && !confirm("Leave this game? The cards that you entered will be forgotten.")) return;
    this.#onLeave({ cards: [], removed: "", reserve: "" });
  }

  #showReview() {
    this.#queue.add(() => this.#work.run("Reviewing…", async (signal) => {
      this.#review.open(await ask("review", { save: this.#turn.view.save, real: true }, signal));
    }, (message) => this.#fail(message)));
  }

  /** @param {Turn} turn */
  #show(turn) {
    this.#turn = turn;
    this.#onTurn(turn);
    const { view, move, own, cameUp } = turn;
    // The cards told so far lie in their slots, and the cursor marks the next.
    const slots = move?.slots ?? own?.slots ?? [];
    const spots = view.table.spots.map((spot) => ({ ...spot, card: cameUp[slots.indexOf(spot.slot)] ?? spot.card }));
    this.#table.show({ ...view.table, spots }, { chosen: slots.slice(cameUp.length), verb: move?.verb });
    this.#count.textContent = `Real cards · ${counted(view.moves, "move")}`;
    this.#advice.replaceChildren(...adviceOf(turn));
    const coming = move?.coming ?? 0;
    const isTelling = !view.ending && Boolean(view.table.stock);
    this.#keypad.show(coming ? view.unseen : {}, cameUp);
    this.#keypad.node.hidden = this.#prompt.hidden = !isTelling;
    const next = move?.slots[Math.min(cameUp.length, coming - 1)];
    this.#prompt.textContent = next === undefined ? "Choose the rest of your move" : `What came up in slot ${next + 1}?`;
    this.#done.hidden = isTelling || Boolean(view.ending);
    enable(this.#done, Boolean(move));
    enable(this.#reviewButton, view.moves > 0);
    this.#reviewButton.classList.toggle("primary", Boolean(view.ending));
  }

  /** @param {string} message */
  #fail(message) {
    this.#advice.replaceChildren(element("p", { class: "bad" }, sentence(message)));
  }
}

/** @type {(turn: Turn) => HTMLElement[]} */
function adviceOf({ view: { advice, ending, moves }, move, own }) {
  /** @type {(headline: string, detail: string, tone?: string) => HTMLElement[]} */
  const saying = (headline, detail, tone = "") => [
    element("p", { class: `saying ${tone}` }, ...withChips(headline)),
    element("p", { class: "faint detail" }, ...withChips(detail)),
  ];
  if (ending === "won") return saying("You won!", `It took ${counted(moves, "move")}.`, "good");
  if (ending) return saying("No move is left", "If a card was mistyped, undo it.", "bad");
  if (own) return move ? saying(move.words, `Your own move. ${move.note}`) : saying("Your own move", own.text);
  const detail = advice.can_win ? `${sentence(advice.why)} ${move?.note}` : advice.outlook;
  const chance = element("p", { class: "chance" }, element("b", {}, advice.chance), " to win");
  return [...saying(move?.words ?? "", detail), chance];
}
