// Play: a game on the table. Every move is the library's to allow, and comes back as a new view.
import { Queue, Work, ask } from "../parts/ask.js";
import { counted, faintLines, icon, sentence, warningsOf } from "../parts/fields.js";
import { keep, recall } from "../parts/kept.js";
import { withChips } from "../table/cards.js";
import { button, element, enable, isShortcut } from "../table/dom.js";
import { CardTable, toggled } from "../table/table.js";
import { NewDealSheet } from "./new-deal.js";
import { ReviewPanel } from "./review.js";
import { ShareSheet } from "./share.js";

const WELCOME = "Tap the cards of a group. It leaves as soon as it is whole.";
const KEYS = "Keys: 1 to 9 and 0, or the arrows and Space, choose cards. Esc puts them back, and T takes them. "
  + "D draws, U undoes, R redoes, H hints, W asks if you can win, V reviews, and N deals.";

export class PlayScreen {
  #work = new Work();
  #queue = new Queue((message) => this.#fail(message));
  #turn = button({ class: "button turn" }, () => this.#queue.add(() => this.#takeTurn()));
  #table = new CardTable({ onPick: (slot) => this.#tap(slot), extras: [this.#turn] });
  #title = element("h1", { class: "title", tabindex: -1 });
  #deal = element("p", { class: "faint" });
  #message = element("div", { class: "message stack", role: "status" });
  #banner = element("div", { class: "banner" });
  #rules = element("div", { class: "stack rules" });
  #share = new ShareSheet();
  #tools;
  #newDeal;
  #review;
  #state;
  /** The slots that are picked up. @type {number[]} */
  #chosen = [];
  /** Taps that wait for the engine, and already show. @type {number[]} */
  #waiting = [];
  /** @type {number[]} */
  #hinted = [];

  /** @param {Opening} opening */
  constructor({ games, first }) {
    /** @type {PlayState} */
    const fresh = { view: first, kind: "", undone: null, previous: null };
    this.#state = recall("play", fresh);
    this.#newDeal = new NewDealSheet(games,
      (view, kind) => this.#queue.add(() => this.#begin(view, kind)),
      () => this.#queue.add(() => this.#resume()));
    /** @type {(name: string, picture: string, action: () => unknown) => HTMLElement} */
    const tool = (name, picture, action) => button({ class: "button" }, () => this.#queue.add(action), icon(picture), name);
    this.#tools = {
      undo: tool("Undo", "undo", () => this.#rewind(this.#view.moves - 1, "Took back one move.")),
      redo: tool("Redo", "redo", () => this.#redo()),
      hint: tool("Hint", "hint", () => this.#hint()),
      winnable: tool("Can I win?", "flag", () => this.#winnable()),
      review: tool("Review", "list", () => this.#showReview()),
    };
    const game = element("div", { class: "stack" },
      element("div", { class: "heading" }, element("div", {}, this.#title, this.#deal), element("div", { class: "actions" },
        button({ class: "button", "aria-label": "Share" }, () => this.#share.open(this.#view), icon("share")),
        button({ class: "button primary" }, () => this.#askForDeal(), "New deal"))),
      element("div", { class: "columns" }, this.#table.node, element("div", { class: "stack" },
        element("div", { class: "tools" }, ...Object.values(this.#tools)), this.#message, this.#rules)));
    this.#table.felt.append(this.#banner);
    this.#review = new ReviewPanel(game, (moves) =>
      this.#queue.add(() => this.#rewind(moves, `Back before move ${moves + 1}. Try another.`)));
    this.node = element("section", { class: "play" }, game, this.#review.node, this.#work.node, this.#newDeal.node, this.#share.node);
    document.addEventListener("keydown", (event) => {
      if (game.offsetParent && isShortcut(event)) this.#press(event);
    });
    this.#show(this.#view, this.#view.moves ? "Your game is as you left it." : WELCOME);
  }

  get #view() {
    return this.#state.view;
  }

  /**
   * Opens the deal that a link names.
   * @param {URLSearchParams} link
   */
  follow(link) {
    const fields = { game: link.get("game") ?? "elevens", source: { text: link.get("deal") ?? "" } };
    this.#queue.add(() => this.#work.run("Dealing…", async (signal) => {
      const view = await ask("open", fields, signal);
      const isUnderWay = view.link && JSON.stringify(view.link) === JSON.stringify(this.#view.link);
      if (!isUnderWay) this.#begin(view, "Shared");
    }, (message) => this.#fail(`That link names no deal: ${message}`)));
  }

  #askForDeal() {
    this.#newDeal.open(this.#view.game, this.#state.previous?.view);
  }

  /**
   * Starts a game. One that was under way is kept, to go back to.
   * @param {View & {warnings?: string[]}} view
   * @param {string} kind
   */
  #begin(view, kind) {
    const state = this.#state;
    if (state.view.moves > 0 && state.view.ending !== "won") state.previous = { view: state.view, kind: state.kind };
    state.kind = kind;
    state.undone = null;
    this.#review.close();
    this.#show(view, WELCOME);
    this.#message.append(...warningsOf(view.warnings));
  }

  #resume() {
    const { previous } = this.#state;
    this.#state.previous = null;
    if (previous) this.#begin(previous.view, previous.kind);
  }

  /** @param {number} slot */
  #tap(slot) {
    const card = this.#cardAt(slot);
    if (!card) return;
    this.#waiting.push(slot);
    this.#draw();
    this.#queue.add(async () => {
      this.#waiting.shift();
      if (this.#cardAt(slot) === card) await this.#choose(slot); // else an earlier tap has taken it
      this.#draw();
    });
  }

  /** @param {number} slot */
  #cardAt(slot) {
    const { spots, tops } = this.#view.table;
    return [...spots, ...tops].find((spot) => spot.slot === slot && spot.is_open)?.card;
  }

  /** @param {number} slot */
  async #choose(slot) {
    const slots = (this.#chosen = toggled(this.#chosen, slot));
    if (slots.length === 0) return this.#say("");
    const { move, could_grow, text } = await ask("choose", { save: this.#view.save, slots });
    if (move && !could_grow && slots.includes(slot)) return this.#move({ slots });
    if (move) {
      const take = () => this.#queue.add(() => this.#chosen === slots && this.#move({ slots }));
      return this.#say("That is a group. Take it, or add more cards.",
        button({ class: "button primary take" }, take, element("span", {}, ...withChips(move.words))));
    }
    this.#say(text);
    // Cards that can make no group are put back, but for the last, which may begin another.
    if (!could_grow) this.#chosen = slots.length > 1 && slots.includes(slot) ? [slot] : [];
  }

  async #takeTurn() {
    const [turn] = this.#view.turns;
    if (turn) await this.#move({ turn });
  }

  /** @param {{slots: number[]} | {turn: string}} move */
  async #move(move) {
    const view = await ask("move", { save: this.#view.save, ...move });
    this.#state.undone = null;
    this.#show(view, view.said);
  }

  /**
   * @param {number} moves how many to keep
   * @param {string} words
   */
  async #rewind(moves, words) {
    const { save, moves: made } = this.#view;
    if (moves < 0 || moves >= made) return;
    const view = await ask("rewind", { save, keep: moves });
    // The longest line played is all that redo needs.
    this.#state.undone ??= { save, moves: made };
    this.#show(view, words);
  }

  async #redo() {
    const { undone } = this.#state;
    if (!undone) return;
    const view = await ask("rewind", { save: undone.save, keep: this.#view.moves + 1 });
    if (view.moves === undone.moves) this.#state.undone = null;
    this.#show(view, "Made that move again.");
  }

  #hint() {
    this.#question("Thinking…", async (signal) => {
      const { move, why, outlook, can_win, chance } = await ask("hint", { save: this.#view.save }, signal);
      this.#chosen = [];
      this.#hinted = move?.slots ?? [];
      this.#draw();
      const detail = element("p", { class: "faint" }, ...withChips(can_win && chance ? `${why && sentence(why)} Chance to win: ${chance}.` : outlook));
      this.#say(move ? `Hint: ${move.words}` : "", detail);
    });
  }

  #winnable() {
    this.#question("Searching…", async (signal) => {
      this.#say((await ask("winnable", { save: this.#view.save }, signal)).text);
    });
  }

  #showReview() {
    this.#question("Reviewing…", async (signal) => this.#review.open(await ask("review", { save: this.#view.save }, signal)));
  }

  /**
   * Asks without holding up play. The next move cancels the question, so no stale answer shows.
   * @type {(words: string, job: (signal: AbortSignal) => Promise<void>) => void}
   */
  #question(words, job) {
    this.#work.run(words, job, (message) => this.#fail(message));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { undo, redo, hint, winnable, review } = this.#tools;
    /** @type {Record<string, HTMLElement | null>} */
    const buttons = { u: undo, r: redo, h: hint, w: winnable, v: review, d: this.#turn, t: this.#message.querySelector(".take") };
    const key = event.key.toLowerCase();
    if (/^\d$/.test(key)) this.#tap((Number(key) + 9) % 10);
    else if (key === "n") this.#askForDeal();
    else if (key === "escape") this.#queue.add(() => this.#show(this.#view, ""));
    else if (buttons[key]) buttons[key].click();
    else return;
    event.preventDefault();
  }

  /** @type {(view: View, words: string) => void} */
  #show(view, words) {
    this.#work.cancel();
    this.#state.view = view;
    this.#chosen = [];
    this.#hinted = [];
    this.#title.textContent = view.title;
    const deal = ["cards", "position"].includes(view.deal) ? "Your own cards" : `Deal ${view.deal}`;
    this.#deal.textContent = [deal, this.#state.kind, counted(view.moves, "move")].filter(Boolean).join(" · ");
    this.#rules.replaceChildren(...faintLines(view.rules), element("p", { class: "faint keys" }, KEYS));
    this.#turn.hidden = view.table.tops.length === 0;
    this.#turn.textContent = view.turns.includes("redeal") ? "Redeal" : "Draw";
    enable(this.#turn, view.turns.length > 0);
    const { undo, redo, hint, winnable, review } = this.#tools;
    for (const each of [undo, review]) enable(each, view.moves > 0);
    for (const each of [hint, winnable]) enable(each, !view.ending);
    enable(redo, this.#state.undone !== null);
    this.#draw();
    this.#showEnding(words);
    if (!keep("play", this.#state)) this.#message.append(...warningsOf(["This browser keeps nothing, so a reload will lose the game"]));
  }

  /** @param {string} words what to say if the game goes on */
  #showEnding(words) {
    const { ending, moves } = this.#view;
    const again = button({ class: "button" }, () => this.#askForDeal(), "Deal again");
    this.#banner.hidden = ending !== "won";
    this.#banner.replaceChildren(element("p", { class: "title" }, "You won!"), element("p", {}, `In ${counted(moves, "move")}`), again);
    if (ending === "won") return this.#say(`You have won, in ${counted(moves, "move")}.`);
    if (ending !== "lost") return this.#say(words);
    const why = moves ? [button({ class: "button primary" }, () => this.#tools.review.click(), "Where did it go wrong?")] : [];
    this.#say("No move is left.", element("div", { class: "actions" }, ...why, again));
  }

  #draw() {
    this.#table.show(this.#view.table, { chosen: this.#waiting.reduce(toggled, this.#chosen), hinted: this.#hinted });
  }

  /** @type {(words: string, ...more: Node[]) => void} */
  #say(words, ...more) {
    const text = words || (more.length ? "" : `Move ${this.#view.moves + 1}: choose a group.`);
    this.#message.replaceChildren(element("p", {}, ...withChips(text)), ...more);
  }

  /** @param {string} message */
  #fail(message) {
    this.#chosen = [];
    this.#draw();
    this.#message.replaceChildren(element("p", { class: "bad" }, sentence(message)));
  }
}
