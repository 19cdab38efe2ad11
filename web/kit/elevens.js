// The elevens kit: one solitaire, as `elevens export -g GAME` writes it. It has no dependency.
//
//     const game = new Game(exported);
//     let position = game.deal(12);
//     game.winnable(position);                                  // true
//     position = game.play(position, game.quickMove(position));
//
// A *kind* is the cards that no rule tells apart, such as the four fives. A *free* move shares no
// kind with another, so taking it at once never hurts. The choices are the *core* moves, and the
// *remainder* is their cards that are still in play. A *dropped* move is legal, but always loses.

/** @typedef {string} Card a rank (A, 2 to 9, T, J, Q, K) and a suit (C, D, H, S), as in "TC" */
/** @typedef {number[]} Move the slots whose cards it takes, counted from 0 */
/**
 * @typedef {object} Position plain data that is never changed, so it can be stored, or kept for undo
 * @property {readonly (Card | null)[]} layout slot by slot; null where empty
 * @property {readonly Card[]} stock from the top
 * @property {readonly Card[]} reserve the parked cards
 */
/**
 * @typedef {object} Exported docs/kit.md describes each field
 * @property {number} format
 * @property {string} title
 * @property {number} slots
 * @property {number} goal
 * @property {boolean} cover
 * @property {Card[]} deck
 * @property {Record<Card, string>} faces
 * @property {string[][]} groups
 * @property {Record<Card, number>} kinds
 * @property {number[][]} reserves
 * @property {Record<"free" | "core" | "dropped", {cards: number[], before?: number, after?: number}[]>} moves
 * @property {boolean} can_be_won
 * @property {number} counted
 * @property {{worth?: number[], units?: number[], weights?: string}} scoring
 */
/**
 * @typedef {object} KindMove
 * @property {number[]} cards a kind for each card, in ascending order
 * @property {number[]} kinds the same without repeats
 * @property {number[]} needs how many cards of each of those
 * @property {number} before the reserve that it needs, by number; -1 unless it parks a card
 * @property {number} after the reserve that it leaves; likewise
 */
/**
 * @typedef {object} View a position as counts by kind. It has no order, so it gives nothing away.
 * @property {number[]} showing
 * @property {number[]} unseen
 * @property {number} shown the sum of `showing`
 * @property {number} stock the sum of `unseen`
 * @property {number} reserve its number
 */

const FORMAT = 1;
const NOT_COUNTED = -1;
const MOST_WAYS = 2 ** 30;
const MOST_REMEMBERED = 1_000_000;
const LEVELS = 32; // of the last two features

export class Game {
  #rules;
  /** How many cards the deck has of each kind. @type {number[]} */
  #copies = [];
  #free;
  #core;
  /** The free moves, the core, and then the dropped. */
  #moves;
  #remainders;
  #scorer;

  /** @param {Exported} exported the parsed output of `elevens export` */
  constructor(exported) {
    if (exported?.format > FORMAT) throw new Error(`this game has format ${exported.format}; it needs a newer kit`);
    if (exported?.format !== FORMAT || !exported.moves) throw new Error("this is not the parsed output of `elevens export`");
    this.#rules = exported;
    for (const kind of this.#kinds(exported.deck)) this.#copies[kind] = (this.#copies[kind] ?? 0) + 1;
    this.#free = exported.moves.free.map(kindMove);
    this.#core = exported.moves.core.map(kindMove);
    this.#moves = [...this.#free, ...this.#core, ...exported.moves.dropped.map(kindMove)];
    this.#remainders = new Remainders(this.#core, this.#copies, exported.counted);
    this.#scorer = new Scorer(exported, this.#copies);
  }

  /**
   * The start of the deal with this number: the same cards as in `elevens deal`.
   * @param {number | bigint | string} number from 0 to 2^64 - 1; past 2^53, as a bigint or in digits
   * @returns {Position}
   */
  deal(number) {
    const isWhole = /^\d+$/.test(String(number)) && (typeof number !== "number" || Number.isSafeInteger(number));
    if (!isWhole || BigInt(number) >= 2n ** 64n) {
      throw new RangeError(`${number} is no deal number: give 0 to 2^64 - 1, and past 2^53 as a bigint`);
    }
    const cards = shuffled(this.#rules.deck, BigInt(number));
    return { layout: cards.slice(0, this.#rules.slots), stock: cards.slice(this.#rules.slots), reserve: [] };
  }

  /** @param {Position} position */
  isWon(position) {
    return this.#isWon(this.#view(position));
  }

  /**
   * The moves, in the order of their slots; none once the game is won. Of moves that differ only
   * in suits that do not matter, this lists the one with the lowest slots. `play` takes any of them.
   * @param {Position} position
   * @returns {Move[]}
   */
  legalMoves(position) {
    const faces = position.layout.map((card) => card && this.#rules.faces[card]);
    if (this.isWon(position)) return [];
    const moves = this.#rules.groups.map((group) => lowestSlots(faces, group)).filter((slots) => slots !== null);
    if (this.#rules.reserves.length > 1) {
      const firstOfEachFace = [...new Set(faces)].map((face) => [faces.indexOf(face)]);
      moves.push(...firstOfEachFace.filter((slots) => (this.#moveAt(position, slots)?.before ?? -1) >= 0));
    }
    return moves.sort(bySlots);
  }

  /**
   * Whether the cards in these slots, given in any order, make a move.
   * @param {Position} position
   * @param {Move} move
   */
  isLegal(position, move) {
    return this.#moveAt(position, move) !== undefined;
  }

  /**
   * The position after a move, with the slots refilled. An illegal move is an error.
   * @param {Position} position
   * @param {Move} move
   * @returns {Position}
   */
  play(position, move) {
    const made = this.#moveAt(position, move);
    if (!made) throw new Error(`slots [${move}] make no legal move of ${this.#rules.title} here`);
    const [layout, stock] = [[...position.layout], [...position.stock]];
    let { reserve } = position;
    if (made.after === 0) reserve = []; // the card completes a parked group, which leaves
    if (made.after > 0) reserve = [...reserve, /** @type {Card} */ (layout[move[0]])];
    for (const slot of ascending(move)) {
      layout[slot] = stock.shift() ?? (this.#rules.cover ? layout[slot] : null);
    }
    return { layout, stock, reserve };
  }

  /**
   * Whether some line of play still wins. It looks at the stock, and is exact.
   * @param {Position} position one that `deal` and `play` have led to
   * @param {number} [limit] the most positions to search
   * @returns {boolean | null} null if the limit came first
   */
  winnable(position, limit = 1_000_000) {
    const stock = this.#kinds(position.stock);
    const keyOf = keyMaker([...this.#copies, this.#rules.reserves.length]);
    const searched = new Set();

    /** @type {(view: View) => boolean | null} */
    const search = (view) => {
      if (this.#isWon(view)) return true;
      if (!this.#rules.can_be_won) return false;
      // Slots never matter, and the number of cards gone says how far the stock has been dealt.
      // So the cards in play, with the reserve, are all that there is to a position.
      const key = keyOf([...inPlay(view), view.reserve]);
      if (searched.has(key)) return false;
      if (searched.size >= limit) return null;
      searched.add(key);
      while (view.stock && view.shown < this.#rules.slots) turnUp(view, stock[stock.length - view.stock]);
      const free = this.#free.find((move) => allows(view, move));
      if (free) return search(taking(view, free));
      for (const move of this.#core) {
        if (!allows(view, move)) continue;
        const after = taking(view, move);
        // A win takes all of the remainder in core groups, so it must divide into them.
        const verdict = this.#remainders.ways(after) === 0 ? false : search(after);
        if (verdict !== false) return verdict;
      }
      return false;
    };
    return search(this.#view(position));
  }

  /**
   * The blind player's move, which does not depend on the stock's order; null if the game is over.
   * It is a free move if there is one, and else the core move that leaves the best view.
   * @param {Position} position
   * @returns {Move | null}
   */
  quickMove(position) {
    const view = this.#view(position);
    if (this.#isWon(view)) return null;
    const move = this.#free.find((free) => allows(view, free)) ?? this.#bestChoice(view);
    return move ? lowestSlots(position.layout.map((card) => card && this.#rules.kinds[card]), move.cards) : null;
  }

  /** @param {View} view */
  #bestChoice(view) {
    let best = this.#moves.find((move) => allows(view, move));
    let bestScore = -Infinity;
    const score = this.#scorer.forMovesFrom(view);
    for (const move of this.#core.filter((core) => allows(view, core))) {
      const after = taking(view, move);
      const ways = this.#remainders.ways(after);
      const isSure = ways > 0 && after.shown + after.stock <= this.#rules.slots; // every card will show
      if (isSure || this.#isWon(after)) return move;
      if (ways === 0) continue;
      let stillLegal = 0;
      for (const next of this.#moves) if (allows(after, next) && ++stillLegal === LEVELS - 1) break;
      const points = score(move, after, stillLegal, ways);
      if (points > bestScore) [best, bestScore] = [move, points];
    }
    return best;
  }

  /** @param {View} view */
  #isWon(view) {
    const left = view.shown + view.stock + this.#rules.reserves[view.reserve].length;
    return this.#rules.deck.length - left >= this.#rules.goal;
  }

  /** @type {(position: Position, slots: Move) => KindMove | undefined} */
  #moveAt(position, slots) {
    const view = this.#view(position);
    const cards = [...new Set(slots)].map((slot) => position.layout[slot]).filter((card) => typeof card === "string");
    if (cards.length !== slots.length || this.#isWon(view)) return undefined;
    const kinds = ascending(this.#kinds(cards));
    return this.#moves.find((move) => areSame(move.cards, kinds) && allows(view, move));
  }

  /** @type {(position: Position) => View} */
  #view({ layout, stock, reserve }) {
    const [showing, unseen] = [this.#copies.map(() => 0), this.#copies.map(() => 0)];
    const shown = this.#kinds(layout.filter((card) => card !== null));
    for (const kind of shown) showing[kind]++;
    for (const kind of this.#kinds(stock)) unseen[kind]++;
    const parked = ascending(this.#kinds(reserve));
    const number = this.#rules.reserves.findIndex((held) => areSame(held, parked));
    const fitsDeck = this.#copies.every((copies, kind) => showing[kind] + unseen[kind] <= copies);
    const fitsSlots = layout.length === this.#rules.slots && (shown.length === layout.length || !stock.length);
    if (!fitsDeck || !fitsSlots || number < 0) throw new Error(`this is not a position of ${this.#rules.title}`);
    return { showing, unseen, shown: shown.length, stock: stock.length, reserve: number };
  }

  /** @param {readonly Card[]} cards */
  #kinds(cards) {
    return cards.map((card) => {
      const kind = this.#rules.kinds[card];
      if (typeof kind !== "number") throw new Error(`${card} is not a card of ${this.#rules.title}`);
      return kind;
    });
  }
}

/** Counts the ways in which a remainder divides into core groups, as the engine does. */
class Remainders {
  /** @type {Map<number | string, number>} */
  #known = new Map();
  #isCore;
  #byHighestKind;
  #keyOf;
  #counted;

  /** @param {KindMove[]} core  @param {number[]} copies  @param {number} counted the most cards to try it for */
  constructor(core, copies, counted) {
    this.#isCore = copies.map((_, kind) => core.some((move) => move.kinds.includes(kind)));
    this.#byHighestKind = copies.map((_, kind) => core.filter((move) => move.kinds.at(-1) === kind));
    this.#keyOf = keyMaker(copies.map((most, kind) => (this.#isCore[kind] ? most : 0)));
    this.#counted = counted;
  }

  /** About how many ways there are: 0 only if none; or NOT_COUNTED. @param {View} view */
  ways(view) {
    if (this.#known.size > MOST_REMEMBERED) this.#known.clear();
    const remainder = inPlay(view).map((count, kind) => (this.#isCore[kind] ? count : 0));
    return remainder.reduce((sum, count) => sum + count) > this.#counted ? NOT_COUNTED : this.#count(remainder);
  }

  /** Some group must take a highest card, so only those are tried. @type {(left: number[]) => number} */
  #count(left) {
    const key = this.#keyOf(left);
    let ways = this.#known.get(key);
    if (ways !== undefined) return ways;
    const highest = left.findLastIndex((count) => count > 0);
    if (highest < 0) return 1;
    ways = 0;
    for (const move of this.#byHighestKind[highest]) {
      if (!hasCardsFor(left, move)) continue;
      for (const kind of move.cards) left[kind]--;
      ways = Math.min(ways + this.#count(left), MOST_WAYS);
      for (const kind of move.cards) left[kind]++;
    }
    this.#known.set(key, ways);
    return ways;
  }
}

/**
 * Scores what a move leaves, by its *features*: for each kind, the pair of counts showing and unseen;
 * then the cards showing, the cards unseen, the moves still legal, and the ways to divide the remainder.
 * Each feature has a row of weights. Their sum goes through the rest of a network; a game without one
 * has rows of one number, and their sum is the score.
 *
 * It must round as the engine does: to 32 bits at every step, in the same order. Math.fround does
 * that, and so does storing in a Float32Array.
 */
class Scorer {
  /** The first feature of each kind, and then of each total. */
  #starts = [0];
  #copies;
  #wide = 0;
  #narrow = 0;
  #weights;

  /** @param {Exported} exported  @param {number[]} copies */
  constructor({ scoring, slots, deck }, copies) {
    const sizes = [...copies.map((most) => (most + 1) ** 2), slots + 1, deck.length + 1, LEVELS];
    for (const [n, size] of sizes.entries()) this.#starts.push(this.#starts[n] + size);
    this.#copies = copies;
    [this.#wide, this.#narrow] = scoring.units ?? [1, 0];
    this.#weights = scoring.weights ? halfFloats(scoring.weights) : Float32Array.from(scoring.worth ?? []);
    const features = this.#starts[sizes.length] + LEVELS;
    if (this.#weights.length !== this.#row(features)) throw new Error("this game's weights are damaged; export it again");
  }

  /**
   * The function that scores each move from a view. It redoes only the features that the move changes.
   * @param {View} view
   * @returns {(move: KindMove, after: View, stillLegal: number, ways: number) => number}
   */
  forMovesFrom(view) {
    const weights = this.#weights;
    const [before, sums] = [new Float32Array(this.#wide), new Float32Array(this.#wide)];
    if (this.#narrow) this.#copies.forEach((_, kind) => addRow(before, weights, this.#kindRow(view, kind), 1));
    return (move, after, stillLegal, ways) => {
      sums.set(before);
      for (const kind of move.kinds) {
        const [added, removed] = [this.#kindRow(after, kind), this.#kindRow(view, kind)];
        if (this.#narrow) {
          for (let n = 0; n < sums.length; n++) sums[n] += Math.fround(weights[added + n] - weights[removed + n]);
        } else {
          sums[0] = Math.fround(sums[0] + weights[added]) - weights[removed];
        }
      }
      const bitLength = ways > 0 ? 32 - Math.clz32(ways) : 0;
      [after.shown, after.stock, stillLegal, bitLength].forEach((total, n) => {
        addRow(sums, weights, this.#row(this.#starts[this.#copies.length + n] + total), 1);
      });
      return this.#narrow ? this.#logOdds(sums) : sums[0];
    };
  }

  /** relu(bias + relu(wide) × middle) × last, where relu(x) is max(x, 0). @param {Float32Array} wide */
  #logOdds(wide) {
    const bias = this.#wide * this.#narrow;
    const last = bias + this.#narrow;
    const narrow = this.#weights.slice(bias, last);
    for (let n = 0; n < wide.length; n++) if (wide[n] > 0) addRow(narrow, this.#weights, n * this.#narrow, wide[n]);
    return narrow.reduce((sum, unit, n) => Math.fround(sum + Math.fround(Math.max(unit, 0) * this.#weights[last + n])), 0);
  }

  /** @param {View} view  @param {number} kind */
  #kindRow(view, kind) {
    return this.#row(this.#starts[kind] + view.showing[kind] * (this.#copies[kind] + 1) + view.unseen[kind]);
  }

  /** Where a feature's weights begin. They follow `middle`, `bias` and `last`. @param {number} feature */
  #row(feature) {
    return (this.#wide + 2) * this.#narrow + feature * this.#wide;
  }
}

/** @type {(sums: Float32Array, weights: Float32Array, start: number, factor: number) => void} */
function addRow(sums, weights, start, factor) {
  for (let n = 0; n < sums.length; n++) sums[n] += Math.fround(factor * weights[start + n]);
}

/** Little-endian floats of 16 bits: a sign, 5 bits of exponent, and 10 of fraction. @param {string} base64 */
function halfFloats(base64) {
  const bytes = atob(base64);
  return new Float32Array(bytes.length >> 1).map((_, n) => {
    const bits = bytes.charCodeAt(2 * n) | (bytes.charCodeAt(2 * n + 1) << 8);
    const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
    const size = (exponent ? (1024 + fraction) * (1 << (exponent - 1)) : fraction) / (1 << 24);
    return bits >> 15 ? -size : size;
  });
}

/** A Fisher-Yates shuffle, driven by SplitMix64. @type {(deck: Card[], seed: bigint) => Card[]} */
function shuffled(deck, seed) {
  const cards = [...deck];
  let state = seed;
  for (let i = 0; i < cards.length - 1; i++) {
    state = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n);
    let z = BigInt.asUintN(64, (state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
    z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
    const j = i + Math.floor((Number((z ^ (z >> 31n)) >> 32n) * (cards.length - i)) / 2 ** 32);
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }
  return cards;
}

/** @type {(move: Exported["moves"]["core"][0]) => KindMove} */
function kindMove({ cards, before = -1, after = -1 }) {
  const kinds = [...new Set(cards)];
  return { cards, kinds, needs: kinds.map((kind) => cards.filter((card) => card === kind).length), before, after };
}

/** @type {(counts: number[], move: KindMove) => boolean} */
function hasCardsFor(counts, { kinds, needs }) {
  for (let n = 0; n < kinds.length; n++) if (counts[kinds[n]] < needs[n]) return false;
  return true;
}

/** @type {(view: View, move: KindMove) => boolean} */
function allows(view, move) {
  return hasCardsFor(view.showing, move) && (move.before < 0 || move.before === view.reserve);
}

/** The view after a move, before the refill. @type {(view: View, move: KindMove) => View} */
function taking(view, move) {
  const showing = view.showing.slice();
  for (const kind of move.cards) showing[kind]--;
  const reserve = move.after < 0 ? view.reserve : move.after;
  return { showing, unseen: view.unseen.slice(), shown: view.shown - move.cards.length, stock: view.stock, reserve };
}

/** @type {(view: View, kind: number) => void} */
function turnUp(view, kind) {
  view.showing[kind]++;
  view.unseen[kind]--;
  view.shown++;
  view.stock--;
}

/** @type {(view: View) => number[]} */
function inPlay({ showing, unseen }) {
  return showing.map((count, kind) => count + unseen[kind]);
}

/**
 * A function that gives each list of counts a key of its own. Where a number can hold that, the
 * counts are its digits: with at most 4 of each, [1, 0, 2] is 1 * 25 + 0 * 5 + 2.
 * @type {(most: number[]) => (counts: number[]) => number | string}
 */
function keyMaker(most) {
  if (!Number.isSafeInteger(most.reduce((keys, count) => keys * (count + 1), 1))) return (counts) => counts.join();
  return (counts) => counts.reduce((key, count, n) => key * (most[n] + 1) + count, 0);
}

/**
 * The lowest slots that hold what is wanted, in order; null if some of it does not show.
 * @template Item
 * @param {Item[]} layout
 * @param {Item[]} wanted with equal items side by side
 * @returns {Move | null}
 */
function lowestSlots(layout, wanted) {
  /** @type {Move} */
  const slots = [];
  for (let n = 0; n < wanted.length; n++) {
    slots.push(layout.indexOf(wanted[n], wanted[n] === wanted[n - 1] ? slots[n - 1] + 1 : 0));
    if (slots[n] < 0) return null;
  }
  return ascending(slots);
}

/** @type {(a: Move, b: Move) => number} */
function bySlots(a, b) {
  const at = a.findIndex((slot, n) => slot !== b[n]);
  return at < 0 || at === b.length ? a.length - b.length : a[at] - b[at];
}

/** @type {(a: number[], b: number[]) => boolean} */
function areSame(a, b) {
  return a.length === b.length && a.every((item, n) => item === b[n]);
}

/** @param {number[]} numbers */
function ascending(numbers) {
  return [...numbers].sort((a, b) => a - b);
}
