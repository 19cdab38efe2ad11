// A game with real cards under way: advice, for the price of one tap a card.
//
// What is kept is all that the player has told: the cards in sight at first, each step, and every
// card that came up. The view follows from those. While it `isStale` it is asked for, and no tap counts.
import { Refused, Work, ask, messageOf } from "../parts/ask.js";
import { GAP, cardsBeside } from "../parts/entry.js";
import { countMenu, counted, faintLines, icon, labelled, redealsOf, sentence } from "../parts/fields.js";
import { keptList } from "../parts/kept-list.js";
import { Keypad } from "../parts/keypad.js";
import { addressOf, go } from "../state/address.js";
import { keep } from "../state/kept.js";
import { entered, movesMade, newCoach } from "../state/summaries.js";
import { withChips } from "../table/cards.js";
import { button, element, enable } from "../table/dom.js";
import { CardTable, toggled } from "../table/table.js";

// Milliseconds for which the keys stay off after a move, however soon the advice comes.
// Else the second half of a double tap would answer advice that nobody has read.
const PAUSE = 350;

/**
 * What must be tapped in at the start: the layout, and whatever shows of a stock and a waste.
 * @param {CoachState} state
 * @returns {import("../parts/entry.js").Part[]}
 */
export function partsInSight({ game, isMidGame }) {
  const top = (/** @type {string} */ name) => ({ name, size: 1, isApart: true, hasGaps: isMidGame });
  return [
    { name: "Slot", size: game.table.spots.length, hasGaps: isMidGame || !game.has_waste },
    ...(game.settings.draw === "0" ? [top("Stock’s top")] : []),
    ...(game.has_waste && isMidGame ? [top("Waste’s top")] : []),
  ];
}

/**
 * The menus of what must be counted in mid-game, where there is a waste.
 * @param {CoachState} state
 * @param {(name: string) => [string, (value: string) => void]} field each one's value, and its setter
 */
export function countsAtFirst({ game, isMidGame, hasBegun }, field) {
  if (!isMidGame || !game.has_waste) return undefined;
  const [stock, waste, redeals] = hasBegun
    ? ["Stock size at first", "Waste size at first", "Redeals at first"] : ["Cards in the stock", "Cards in the waste", "Redeals left"];
  /** @type {(label: string, name: string, most: number) => HTMLElement} */
  const count = (label, name, most) => labelled(label, countMenu("?", most, ...field(name)));
  return element("div", { class: "last-questions" },
    count(stock, "stock_size", cardsBeside(game)), count(waste, "waste_size", cardsBeside(game)),
    redealsOf(game) ? count(redeals, "left", redealsOf(game)) : "");
}

/** @param {CoachState} state */
export const cardsAtFirst = (state) => state.entered.cards.slice(0, partsInSight(state).reduce((sum, { size }) => sum + size, 0));

/** @param {Turn[]} steps */
export const questionsOf = (steps) => steps.flatMap(({ moves }) => moves.flatMap((move) => move.asks));

/** @type {(state: CoachState, signal: AbortSignal) => Promise<CoachView>} */
export function adviceFor(state, signal) {
  const { game, isMidGame, fields, cameUp } = state;
  const cards = cardsAtFirst(state);
  const waste = game.has_waste && isMidGame ? cards.pop() : GAP;
  if (cards.length > game.table.spots.length && cards.at(-1) === GAP) cards.pop(); // the stock is empty
  const { removed, reserve, ...sizes } = isMidGame ? fields : /** @type {Params} */ ({});
  return ask("coach", {
    ...(game.has_waste && { ...sizes, left: redealsOf(game) ? sizes.left : "" }),
    game: game.choice,
    layout: cards.join(" "),
    waste: waste === GAP ? "" : waste,
    removed,
    reserve: game.table.reserve.length ? reserve : "",
    moves: movesMade(state).map(({ slots, turn, asks }) => ({ slots, turn, asks })),
    came_up: cameUp,
  }, signal);
}

export class Coaching {
  #turnButton = button({ class: "button turn" }, () => this.#pick(null));
  #table = new CardTable({ onPick: (slot) => this.#pick(slot), extras: [this.#turnButton] });
  #count = element("p", { class: "faint" });
  #advice = element("div", { class: "advice", role: "status", tabindex: 0 });
  #prompt = element("p", { class: "prompt" });
  #done = button({ class: "button primary" }, () => this.#finishStep(this.#state.cameUp));
  #retry = button({ class: "button primary" }, () => this.#refresh(), "Go on");
  #review = button({ class: "button" }, () => go(addressOf("coach-review", { id: this.kept.id })), "Review");
  #fix = button({ class: "button", "aria-label": "Fix a card", title: "Fix a card" }, () => this.#beginFixing(), icon("pen"));
  #keypad;
  #work;
  #isPaused = false;
  #failure = "";

  /**
   * @param {Context} context
   * @param {import("../state/kept.js").Kept<CoachState>} kept
   */
  constructor({ signal, isFollowing }, kept) {
    this.kept = kept;
    this.#work = new Work(signal);
    const { game } = kept.state;
    this.#keypad = new Keypad(game.deck, (face) => this.#comeUp(face), () => this.#erase());
    this.node = element("section", { class: "coach coaching stack" },
      element("div", { class: "fit" },
        element("div", { class: "heading" },
          element("div", {}, element("h1", { class: "title", tabindex: -1 }, game.title), this.#count),
          element("div", { class: "actions" }, this.#fix,
            button({ class: "button", "aria-label": "Undo", title: "Undo" }, () => this.#undo(), icon("undo")),
            button({ class: "button", "aria-label": "New game" }, () => go(keep(newCoach(game)).address), "New"))),
        element("div", { class: "columns" }, this.#table.node, element("div", { class: "stack" }, this.#advice, this.#prompt,
          element("div", { class: "answers" }, this.#keypad.node, this.#done, this.#retry)))),
      element("div", { class: "actions" }, this.#review),
      ...faintLines(["To make another move, tap its cards on the table. The pen puts a wrong card right, however long ago it came.", ...game.rules]),
      keptList("Your other games", ["coach"], kept.id), this.#work.node);
    if (kept.state.isStale && !isFollowing) this.#refresh();
    else this.#draw();
    if (!kept.state.isStale && !isFollowing) this.#nameOwnMove();
  }

  get #state() {
    return this.kept.state;
  }

  /** The step that is being made: the player's own, or else the advised one, which costs no tap. */
  get #turn() {
    return this.#state.own ?? { moves: this.#state.view?.plan ?? [] };
  }

  /** The cards that this step has turned up so far. */
  get #told() {
    return this.#state.cameUp.slice(questionsOf(this.#state.steps).length);
  }

  /** All those of the steps before it. */
  get #toldBefore() {
    return this.#state.cameUp.slice(0, questionsOf(this.#state.steps).length);
  }

  get #isReady() {
    return !this.#state.isStale && !this.#isPaused && !this.#state.view?.ending;
  }

  /** @param {Partial<CoachState>} changes */
  #change(changes) {
    this.#failure = "";
    this.kept.change(changes);
    if (this.#state.isStale) this.#refresh();
    else this.#draw();
  }

  /** Brings the view up to date with what was told. */
  async #refresh() {
    this.#failure = "";
    await this.#work.run("Thinking…", async (signal) => {
      this.#draw();
      try {
        this.kept.change({ view: await adviceFor(this.#state, signal), isStale: false });
      } catch (error) {
        if (!(error instanceof Refused && this.#state.steps.length)) throw error;
        // The last card cannot be right, so it is asked for again.
        this.kept.change(this.#withoutLastCard());
        this.kept.change({ view: await adviceFor(this.#state, signal), isStale: false });
        this.#failure = messageOf(error);
      }
    }, (message) => (this.#failure = message));
    this.#draw();
  }

  /**
   * Picks a card for a move of the player's own; with no slot, a draw or a redeal.
   * @param {number | null} slot
   */
  #pick(slot) {
    const { view, own } = this.#state;
    if (!view || !this.#isReady) return;
    const slots = slot === null ? [] : toggled(own?.slots ?? [], slot);
    const cameUp = this.#toldBefore;
    this.#work.cancel();
    if (slot === null) return this.#change({ own: { moves: view.turn ? [view.turn] : [], slots }, cameUp });
    this.#change({ own: slots.length ? { moves: [], slots } : null, cameUp });
    this.#nameOwnMove();
  }

  /** Asks what the cards that were picked come to, unless that is known. */
  #nameOwnMove() {
    const { view, own } = this.#state;
    const slots = own?.slots ?? [];
    if (!view || slots.length === 0 || own?.moves.length) return;
    this.#work.run("Thinking…", async (signal) => {
      const { move, text } = await ask("choose", { save: view.save, real: true, slots }, signal);
      this.#change({ own: { moves: move ? [move] : [], slots, text } });
    }, (message) => {
      this.#failure = message;
      this.#draw();
    });
  }

  /** @param {string} face */
  #comeUp(face) {
    const [turn, cameUp] = [this.#turn, [...this.#state.cameUp, face]];
    if (this.#told.length + 1 < questionsOf([turn]).length) this.#change({ cameUp, own: turn });
    else this.#finishStep(cameUp);
  }

  /** @param {string[]} cameUp */
  #finishStep(cameUp) {
    this.#isPaused = true;
    setTimeout(() => {
      this.#isPaused = false;
      this.#draw();
    }, PAUSE);
    this.#change({ steps: [...this.#state.steps, this.#turn], cameUp, own: null, isStale: true });
  }

  /** Takes back one card. If that had ended a step, the step is under way again. */
  #erase() {
    const { steps, cameUp, own } = this.#state;
    this.#work.cancel();
    if (this.#told.length) this.#change({ cameUp: cameUp.slice(0, -1) });
    else if (own?.slots) this.#change({ own: null });
    else if (steps.length) this.#change(this.#withoutLastCard());
    else this.#change({});
  }

  #withoutLastCard() {
    const { steps } = this.#state;
    const cameUp = questionsOf(steps.slice(-1)).length ? this.#toldBefore.slice(0, -1) : this.#toldBefore;
    return { steps: steps.slice(0, -1), own: steps.at(-1), cameUp, isStale: true };
  }

  /** Takes back a whole step; before the first, it goes back to the layout. */
  #undo() {
    const { steps, cameUp, own } = this.#state;
    this.#work.cancel();
    if (this.#told.length || own?.slots) return this.#change({ own: null, cameUp: this.#toldBefore });
    const before = steps.slice(0, -1);
    if (steps.length) return this.#change({ steps: before, own: null, cameUp: cameUp.slice(0, questionsOf(before).length), isStale: true });
    this.kept.change({ hasBegun: false, own: null, view: null, isStale: false });
    go(this.kept.address);
  }

  #beginFixing() {
    this.kept.change({ fixing: entered([...cardsAtFirst(this.#state), ...this.#toldBefore]) });
    go(this.kept.address);
  }

  #draw() {
    const { view, isStale, game } = this.#state;
    const [turn, told, isReady] = [this.#turn, this.#told, this.#isReady];
    const asks = questionsOf([turn]);
    const [first, ...later] = isStale ? [] : turn.moves;
    // Where slots are refilled, the cards told so far lie in them.
    const slots = first?.slots ?? (isStale ? [] : turn.slots ?? []);
    const refills = game.has_piles ? [] : told;
    const table = view?.table ?? game.table;
    const spots = table.spots.map((spot) => ({ ...spot, card: refills[slots.indexOf(spot.slot)] ?? spot.card }));
    const hinted = later.flatMap((move) => move.slots);
    this.#table.show({ ...table, spots }, { chosen: slots.slice(refills.length), verb: first?.verb, hinted });
    this.#turnButton.hidden = table.tops.length === 0;
    this.#turnButton.textContent = view?.turn?.words ?? "Draw";
    enable(this.#turnButton, Boolean(view?.turn));
    this.#count.textContent = counted(movesMade(this.#state).length, "move");
    this.#advice.replaceChildren(...this.#words());
    const isStuck = isStale && !this.#work.isRunning;
    const needsNoCard = !isStale && Boolean(first) && asks.length === 0;
    this.#keypad.show(isReady && asks.length ? view?.unseen ?? {} : {}, told);
    this.#keypad.node.classList.toggle("idle", isStuck || needsNoCard);
    this.#prompt.textContent = isStale || view?.ending ? "" : asks[told.length] ?? (first ? "No new card comes up" : "Choose the rest of your move");
    this.#done.textContent = later.length ? "I have made those moves" : "I have made that move";
    this.#done.hidden = !needsNoCard;
    this.#retry.hidden = !isStuck;
    enable(this.#done, isReady);
    enable(this.#fix, !isStale);
    enable(this.#review, !isStale && Boolean(view?.moves));
    this.node.ariaBusy = String(this.#isPaused || this.#work.isRunning && isStale);
  }

  #words() {
    const { view, isStale } = this.#state;
    const { moves, slots, text = "" } = this.#turn;
    /** @type {(headline: string, detail: string, tone?: string, ...more: Node[]) => HTMLElement[]} */
    const saying = (headline, detail, tone = "", ...more) => [
      element("p", { class: `saying ${tone}` }, ...withChips(headline)),
      element("p", { class: "faint detail" }, ...more, ...withChips(detail)),
    ];
    const [first = "", ...later] = moves.map((move) => move.words).filter(Boolean);
    // No line may break within an order, or its last card would seem to stand alone.
    const words = [first, ...later.map((order) => (order[0].toLowerCase() + order.slice(1)).replaceAll(" ", "\u00a0"))].join(", then ");
    const note = moves.at(-1)?.note ?? "";
    if (this.#failure) return [element("p", { class: "bad" }, sentence(this.#failure))];
    if (isStale || !view) return saying(this.#work.isRunning ? "Thinking…" : "Paused", "");
    if (view.ending === "won") return saying("You won!", `It took ${counted(view.moves, "move")}.`, "good");
    if (view.ending) return saying(view.advice.why, "If a card is wrong, fix it with the pen.", "bad long");
    if (slots) return words ? saying(words, `Your own move. ${note}`) : saying("Your own move", text);
    const { chance, why } = view.advice;
    const figure = chance ? [element("span", { class: "chance" }, element("b", {}, chance), " to win. ")] : [];
    return saying(words, `${why} ${note}`, later.length ? "long" : "", ...figure);
  }
}
