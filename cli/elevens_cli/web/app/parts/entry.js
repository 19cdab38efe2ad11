// Tapping cards in: on a picture of the layout, and in rows for whatever lies beside it.
// Any card can be changed, inserted or deleted, and every change can be undone.
import { SUIT_SYMBOLS, isRed, rankName, spoken } from "../table/cards.js";
import { button, element, enable, onShortcut, unseenWords } from "../table/dom.js";
import { CardTable } from "../table/table.js";
import { Keypad } from "./keypad.js";

export const GAP = "-"; // as the library writes an empty slot
const CHANGES_KEPT = 20;

/**
 * Places in a row. The first part is the layout. Inserting a card pushes the later ones along, into
 * the next part unless that `isApart`.
 * @typedef {{name: string, size: number, isApart?: boolean, hasGaps?: boolean}} Part
 */

/**
 * How many of a game's cards are not dealt to its layout.
 * @param {Game} game
 */
export const cardsBeside = ({ deck, table }) => Object.values(deck).reduce((sum, count) => sum + count) - table.spots.length;

export class CardEntry {
  #table = new CardTable({ onPick: (slot) => this.#point(this.#placeOf(slot)) });
  #prompt = element("p", { class: "prompt", role: "status" });
  #strip = element("div", { class: "strip" });
  #tools;
  #keypad;
  #options;
  #parts;
  #entered;

  /**
   * @param {object} options
   * @param {Game} options.game
   * @param {Part[]} options.parts
   * @param {Entered} options.entered what was entered before
   * @param {(entered: Entered) => void} options.onChange
   * @param {Node[]} options.actions what stands beside the prompt
   * @param {Node} options.refusal
   * @param {Node} [options.lastQuestions] what takes the keys' place once every card is in
   * @param {number[]} [options.places] the place of the card in each slot, if play has moved on
   */
  constructor(options) {
    this.#options = options;
    let end = 0;
    this.#parts = options.parts.map((part) => ({ ...part, from: end, to: (end += part.size) }));
    // Cards beyond the last part are kept, for when other rules show them again.
    const { cards, cursor, earlier } = options.entered;
    const padded = Array.from({ length: Math.max(end, cards.length) }, (_, at) => cards[at] ?? null);
    this.#entered = { cards: padded, cursor: cursor !== null && cursor < end ? cursor : this.#blankFrom(padded, 0), earlier };
    this.#keypad = new Keypad(options.game.deck, (face) => this.#put(face), () => this.#erase());
    /** @type {(name: string, action: () => void) => HTMLElement} */
    const tool = (name, action) => button({ class: "button small" }, action, name);
    const tools = (this.#tools = {
      gap: tool("Gap", () => this.#put(GAP)),
      insert: tool("Insert", () => this.#insert()),
      delete: tool("Delete", () => this.#delete()),
      undo: tool("Undo", () => this.#undo()),
      clear: tool("Clear", () => this.#change(this.#cards.map(() => null), 0)),
    });
    this.node = element("div", { class: "entry columns" }, this.#table.node, element("div", { class: "stack" },
      element("div", { class: "answers" }, this.#keypad.node, options.lastQuestions ?? ""),
      element("div", { class: "edits" }, ...Object.values(tools)), options.refusal,
      element("div", { class: "go" }, this.#prompt, ...options.actions), this.#strip));
    onShortcut(this.node, (key) => ({ "-": tools.gap, Insert: tools.insert, Delete: tools.delete, u: tools.undo })[key]);
    this.#draw();
  }

  /** Each part's cards, up to its last. A place that was skipped is null. */
  get parts() {
    return this.#parts.map(({ from, to }) => {
      const cards = this.#cards.slice(from, to);
      return cards.slice(0, cards.findLastIndex(Boolean) + 1);
    });
  }

  /** @param {number} part */
  missingFrom(part) {
    return this.#parts[part].size - this.parts[part].filter(Boolean).length;
  }

  /** Lets go of the card that was tapped, so that the last questions show. */
  putKeysAway() {
    this.#point(null);
  }

  get #cards() {
    return this.#entered.cards;
  }

  get #cursor() {
    return this.#entered.cursor ?? -1;
  }

  get #size() {
    return this.#parts.at(-1)?.to ?? 0;
  }

  /** @param {number} slot */
  #placeOf(slot) {
    return this.#options.places?.[slot] ?? slot;
  }

  /** @param {number} at */
  #partAt(at) {
    return this.#parts.find(({ from, to }) => from <= at && at < to);
  }

  /**
   * The next place to fill, or null once all are.
   * @type {(cards: Cards, from: number) => number | null}
   */
  #blankFrom(cards, from) {
    return [cards.indexOf(null, from), cards.indexOf(null)].find((at) => at >= 0 && at < this.#size) ?? null;
  }

  /** Where the run of places ends along which the card at the cursor can be pushed. */
  #endOfRun() {
    return this.#parts.find(({ from, isApart }) => isApart && from > this.#cursor)?.from ?? this.#size;
  }

  /** @param {number | null} cursor */
  #point(cursor) {
    this.#set({ ...this.#entered, cursor });
  }

  /** @param {string} card */
  #put(card) {
    if (this.#cursor < 0) return;
    const cards = this.#cards.with(this.#cursor, card);
    this.#change(cards, this.#blankFrom(cards, this.#cursor));
  }

  /** Erases the card at the cursor, or else the one before it. */
  #erase() {
    const at = this.#cards.slice(0, this.#cursor + 1 || this.#size).findLastIndex(Boolean);
    if (at >= 0) this.#change(this.#cards.with(at, null), at);
  }

  /** The cards move along as far as the next blank place. If there is none, the last drops off. */
  #insert() {
    const [blank, end] = [this.#cards.indexOf(null, this.#cursor), this.#endOfRun()];
    const givesWay = blank >= 0 && blank < end ? blank : end - 1;
    this.#change(this.#cards.toSpliced(givesWay, 1).toSpliced(this.#cursor, 0, null), this.#cursor);
  }

  #delete() {
    const cards = this.#cards.toSpliced(this.#endOfRun(), 0, null).toSpliced(this.#cursor, 1);
    this.#change(cards, this.#blankFrom(cards, this.#cursor));
  }

  #undo() {
    const [{ cards, cursor }, ...earlier] = this.#entered.earlier;
    this.#set({ cards: this.#cards.map((_, at) => cards[at] ?? null), cursor, earlier });
  }

  /** @type {(cards: Cards, cursor: number | null) => void} */
  #change(cards, cursor) {
    const { earlier, ...before } = this.#entered;
    this.#set({ cards, cursor, earlier: [before, ...earlier].slice(0, CHANGES_KEPT) });
  }

  /** @param {Entered} entered */
  #set(entered) {
    this.#entered = entered;
    this.#options.onChange(entered);
    this.#draw();
  }

  #draw() {
    const [cards, cursor, { game }] = [this.#cards.slice(0, this.#size), this.#cursor, this.#options];
    const inSlots = game.table.spots.map(({ slot }) => (this.#placeOf(slot) < 0 ? GAP : cards[this.#placeOf(slot)] ?? null));
    const spots = game.table.spots.map((spot) => ({ ...spot, card: inSlots[spot.slot] === GAP ? null : inSlots[spot.slot] }));
    const slots = spots.map(({ slot }) => slot);
    this.#table.show({ ...game.table, spots, reserve: [] }, {
      cursor: slots.find((slot) => cursor >= 0 && this.#placeOf(slot) === cursor),
      gaps: slots.filter((slot) => inSlots[slot] === GAP),
    });
    // The card under the cursor is about to be replaced, so its face is free.
    this.#keypad.show(cursor < 0 ? {} : game.deck, cards.filter((_, at) => at !== cursor));
    const part = this.#partAt(cursor);
    this.node.classList.toggle("asking", !part && Boolean(this.#options.lastQuestions));
    enable(this.#tools.gap, Boolean(part?.hasGaps));
    enable(this.#tools.insert, Boolean(cards[cursor]));
    enable(this.#tools.delete, cursor >= 0 && cards.slice(cursor, this.#endOfRun()).some(Boolean));
    enable(this.#tools.undo, this.#entered.earlier.length > 0);
    enable(this.#tools.clear, cards.some(Boolean));
    this.#prompt.textContent = part ? this.#nameOf(cursor) : "Tap a card to change it";
    this.#drawStrip();
  }

  /** @param {number} at */
  #nameOf(at) {
    const { name, from, size } = this.#partAt(at) ?? this.#parts[0];
    return size > 1 ? `${name} ${at - from + 1}` : name;
  }

  /** Each part beside the layout shows its cards, and one place more. */
  #drawStrip() {
    const hadFocus = this.#strip.contains(document.activeElement);
    const isLayoutOnTable = !this.#options.places;
    const rows = this.#parts.flatMap(({ name, from, to }, index) => {
      if (from === to || (index === 0 && isLayoutOnTable)) return [];
      const last = Math.min(to - 1, Math.max(from + this.parts[index].length, this.#cursor < to ? this.#cursor : 0));
      const places = Array.from({ length: last - from + 1 }, (_, at) => this.#stripPlace(from + at));
      return element("div", { role: "group", "aria-label": name }, element("span", { "aria-hidden": true }, name), ...places);
    });
    this.#strip.replaceChildren(...rows);
    this.#strip.hidden = rows.length === 0;
    const cursor = this.#strip.querySelector(".cursor");
    if (!(cursor instanceof HTMLElement)) return;
    this.#strip.scrollLeft = cursor.offsetLeft - this.#strip.clientWidth / 2;
    if (hadFocus) cursor.focus({ preventScroll: true });
  }

  /** @param {number} at */
  #stripPlace(at) {
    const card = this.#cards[at];
    const classes = [card ? "filled" : "", card && isRed(card) ? "red" : "", at === this.#cursor ? "cursor" : ""];
    return button({ class: classes.join(" "), "data-place": at }, () => this.#point(at),
      unseenWords(`${this.#nameOf(at)}: ${spoken(card === GAP ? null : card)}`),
      element("span", { "aria-hidden": true }, card ? rankName(card) + (SUIT_SYMBOLS[card[1]] ?? "") : ""));
  }
}
