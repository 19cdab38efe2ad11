// Tapping cards in on a picture of the layout, and then perhaps the stock.
import { SUIT_SYMBOLS, isRed, rankName, spoken } from "../table/cards.js";
import { button, element, enable, unseenWords } from "../table/dom.js";
import { CardTable } from "../table/table.js";
import { Keypad } from "./keypad.js";

const GAP = "-"; // as the library writes an empty slot

export class CardEntry {
  #table = new CardTable({ onPick: (slot) => this.#point(slot) });
  #prompt = element("p", { class: "prompt", role: "status" });
  #stock = element("ol", { class: "strip", "aria-label": "Stock, from the top" });
  #gap = button({ class: "button small" }, () => this.#put(GAP), "Empty slot");
  #clear = button({ class: "button small" }, () => this.#clearAll(), "Clear");
  #game;
  #keypad;
  #onChange;
  #slots;
  /** The layout, and then the stock. @type {(string | null)[]} */
  #cards;
  /** Where the next card goes; -1 once all are in. */
  #cursor;
  /** The places filled, so that Erase takes back the last. @type {number[]} */
  #filled;

  /**
   * @param {Game} game
   * @param {object} options
   * @param {boolean} options.withStock
   * @param {(string | null)[]} options.cards those entered before
   * @param {(cards: (string | null)[]) => void} options.onChange
   * @param {Node[]} options.below what stands under the keys
   */
  constructor(game, { withStock, cards, onChange, below }) {
    this.#game = game;
    this.#onChange = onChange;
    this.#slots = game.table.spots.length;
    const deckSize = Object.values(game.deck).reduce((sum, count) => sum + count);
    this.#cards = Array.from({ length: withStock ? deckSize : this.#slots }, (_, at) => cards[at] ?? null);
    this.#filled = this.#cards.flatMap((card, at) => (card ? [at] : []));
    this.#cursor = this.#cards.indexOf(null);
    this.#keypad = new Keypad(game.deck, (face) => this.#put(face), () => this.#erase());
    const top = element("div", { class: "heading" }, this.#prompt, element("div", { class: "actions" }, this.#gap, this.#clear));
    this.node = element("div", { class: "entry columns" },
      this.#table.node, element("div", { class: "stack" }, top, this.#keypad.node, this.#stock, ...below));
    this.#draw();
  }

  /** The layout's cards as text. */
  get layout() {
    return this.#cards.slice(0, this.#slots).map((card) => card ?? GAP).join(" ");
  }

  /** The stock's cards as text. */
  get stock() {
    return this.#cards.slice(this.#slots).filter(Boolean).join(" ");
  }

  /** How many places are still to be filled. */
  get missing() {
    return this.#cards.filter((card) => !card).length;
  }

  /** Whether the places up to the last one filled, and all of the layout, are filled. */
  get isUnbroken() {
    const first = this.#cards.indexOf(null);
    return first < 0 || (first >= this.#slots && !this.#cards.slice(first).some(Boolean));
  }

  /** @param {number} at */
  #point(at) {
    this.#cursor = at;
    this.#draw();
  }

  /** @param {string} card */
  #put(card) {
    if (this.#cursor < 0) return;
    this.#cards[this.#cursor] = card;
    this.#filled = [...this.#filled.filter((at) => at !== this.#cursor), this.#cursor];
    const after = this.#cards.indexOf(null, this.#cursor);
    this.#cursor = after < 0 ? this.#cards.indexOf(null) : after;
    this.#changed();
  }

  #erase() {
    const at = this.#cards[this.#cursor] ? this.#cursor : this.#filled.at(-1);
    if (at === undefined) return;
    this.#cards[at] = null;
    this.#filled = this.#filled.filter((each) => each !== at);
    this.#cursor = at;
    this.#changed();
  }

  #clearAll() {
    if (this.#filled.length > this.#slots && !confirm("Clear all the cards that you have entered?")) return;
    this.#cards.fill(null);
    this.#filled = [];
    this.#cursor = 0;
    this.#changed();
  }

  #changed() {
    this.#draw();
    this.#onChange([...this.#cards]);
  }

  #draw() {
    const [cards, cursor, slots] = [this.#cards, this.#cursor, this.#slots];
    const spots = this.#game.table.spots.map((spot) => ({ ...spot, card: cards[spot.slot] === GAP ? null : cards[spot.slot] }));
    const gaps = spots.map(({ slot }) => slot).filter((slot) => cards[slot] === GAP);
    this.#table.show({ ...this.#game.table, spots, reserve: [] }, { cursor, gaps });
    // The card under the cursor is about to be replaced, so its face is free.
    this.#keypad.show(cursor < 0 ? {} : this.#game.deck, cards.filter((_, at) => at !== cursor));
    enable(this.#gap, cursor >= 0 && cursor < slots);
    enable(this.#clear, this.#filled.length > 0);
    if (cursor < 0) this.#prompt.textContent = "All the cards are in";
    else if (cursor < slots) this.#prompt.textContent = `Slot ${cursor + 1} of ${slots}`;
    else this.#prompt.textContent = `Stock ${cursor - slots + 1} of ${cards.length - slots}`;
    this.#drawStock();
  }

  #drawStock() {
    const focused = [...this.#stock.querySelectorAll("button")].findIndex((each) => each === document.activeElement);
    const places = this.#cards.slice(this.#slots).map((card, index) => {
      const at = this.#slots + index;
      const classes = [card ? "filled" : "", card && isRed(card) ? "red" : "", at === this.#cursor ? "cursor" : ""];
      const name = card ? rankName(card) + (SUIT_SYMBOLS[card[1]] ?? "") : "";
      return button({ class: classes.join(" "), tabindex: card ? 0 : -1 }, () => this.#point(at),
        unseenWords(`Stock card ${index + 1}: ${spoken(card)}`), element("span", { "aria-hidden": true }, name));
    });
    this.#stock.replaceChildren(...places.map((place) => element("li", {}, place)));
    this.#stock.hidden = places.length === 0;
    places[focused]?.focus();
  }
}
