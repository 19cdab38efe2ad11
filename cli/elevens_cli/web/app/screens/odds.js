// Odds: one game's chance and its plot, and all the games side by side.
// The address has the game, and whether they are being compared, so the work goes on after a reload.
import { Work, ask } from "../parts/ask.js";
import { barList, histogram } from "../parts/charts.js";
import { Refusal, counted, faintLines } from "../parts/fields.js";
import { GameChooser, choiceIn, gameOf } from "../parts/game-chooser.js";
import { addressOf, note } from "../state/address.js";
import { read, write } from "../state/storage.js";
import { button, element } from "../table/dom.js";

const DEALS_TO_COMPARE = 1600; // a game's own page goes on from there

/**
 * The best that is known of each game, by its address. Every figure shown comes from here, so a game has just one.
 * @type {Map<string, Odds>}
 */
const known = new Map();
/** @param {Game} game */
const keyOf = (game) => addressOf("odds", game.choice);

/** @param {Context} context */
export async function open(context) {
  const { opening, params, signal } = context;
  const choice = choiceIn(params.game ? params : read("odds") ?? {}, opening);
  return new OddsScreen(context, await gameOf(choice, opening, signal), Boolean(params.compare));
}

class OddsScreen {
  #refusal = new Refusal();
  #report = element("div", { class: "columns report" });
  #ranking = element("div", { class: "stack ranking" });
  #compareButton = button({ class: "button" }, () => this.#compare());
  #work;
  #comparing;
  #games;
  #game;
  #chooser;
  #isCompared;

  /**
   * @param {Context} context
   * @param {Game} game
   * @param {boolean} isCompared
   */
  constructor(context, game, isCompared) {
    this.#games = context.opening.games;
    this.#game = game;
    this.#isCompared = isCompared;
    this.#work = new Work(context.signal, () => this.#comparing.cancel());
    this.#comparing = new Work(context.signal, () => this.#work.cancel());
    this.#chooser = new GameChooser(context, game, (chosen) => this.#choose(chosen));
    const all = element("div", { class: "panel padded stack" }, element("h2", { class: "subtitle" }, "All the games"),
      ...faintLines(["The chance to win with perfect play, which knows every card. A ~, < or > marks an estimate, and a thin line its 95% interval."]),
      this.#ranking, this.#compareButton);
    const teaching = element("div", { class: "panel padded stack" }, element("h2", { class: "subtitle" }, "For teachers"),
      ...faintLines(["One verdict for each student’s program in the AP Elevens Lab, from its count of wins and its log."]),
      element("a", { class: "button", href: "#class" }, "Check a class"));
    this.node = element("section", { class: "odds stack" },
      element("div", { class: "heading" }, element("h1", { class: "title", tabindex: -1 }, "Odds"), this.#chooser.node),
      this.#refusal.node, this.#report, teaching, all, this.#work.node, this.#comparing.node);
    this.#choose(game);
    if (isCompared) this.#compare();
  }

  /**
   * Shows a game's odds at once from a small sample, and then from larger ones while that is quick.
   * @param {Game} game
   * @param {boolean} insist takes the next sample even if it is slow
   */
  async #choose(game, insist = false) {
    this.#game = game;
    write("odds", game.choice);
    this.#noteAddress();
    this.#refusal.clear();
    await this.#work.run("Counting…", async (signal) => {
      this.#draw();
      for (let must = insist; ; must = false) {
        const odds = known.get(keyOf(game));
        if (odds && !odds.is_brief && !(odds.next && (odds.is_quick || must))) return;
        const deals = odds?.is_brief ? odds.deals : odds?.next;
        if (deals) this.#work.report(`Playing ${counted(deals, "deal")}…`);
        known.set(keyOf(game), await ask("odds", { game: game.choice, deals }, signal));
        this.#draw();
      }
    }, (message) => this.#refusal.show(message));
    this.#draw();
  }

  async #compare() {
    this.#isCompared = true;
    this.#noteAddress();
    await this.#comparing.run("Counting…", async (signal) => {
      for (const [done, game] of this.#games.entries()) {
        this.#drawRanking();
        if (known.has(keyOf(game))) continue;
        this.#comparing.report(`${game.title}…`, done / this.#games.length);
        const odds = await ask("odds", { game: game.choice, deals: DEALS_TO_COMPARE, brief: true }, signal);
        if (!known.has(keyOf(game))) known.set(keyOf(game), odds);
      }
    }, (message) => this.#refusal.show(message));
    this.#draw();
  }

  #noteAddress() {
    note(addressOf("odds", { ...this.#game.choice, compare: this.#isCompared ? "all" : "" }));
  }

  #draw() {
    const game = this.#game;
    const odds = known.get(keyOf(game));
    const more = this.#work.isRunning ? element("p", { class: "faint" }, "Still working: an estimate may yet change.")
      : button({ class: "button small" }, () => this.#choose(game, true), odds ? "Play more deals" : "Work it out");
    this.#report.replaceChildren(...(odds ? reportOf(odds, more) : [element("div", { class: "panel padded stack" },
      element("h2", { class: "eyebrow" }, `Chance to win ${game.title}`), ...faintLines(game.rules), more)]));
    this.#drawRanking();
  }

  #drawRanking() {
    const games = this.#games.includes(this.#game) ? this.#games : [...this.#games, this.#game];
    const rows = games.flatMap((game) => {
      const chance = this.#isCompared && known.get(keyOf(game))?.win;
      const choose = () => {
        this.#chooser.show(game);
        this.#choose(game);
        this.node.querySelector("h1")?.focus();
      };
      return chance ? [{ name: button({ class: "link" }, choose, game.title), chance }] : [];
    }).sort((a, b) => b.chance.value - a.chance.value);
    const isPartial = this.#isCompared && this.#games.some((game) => !known.has(keyOf(game)));
    const partial = element("p", { class: "warning partial" }, `Partial: ${rows.length} of ${counted(games.length, "game")}.`);
    this.#ranking.replaceChildren(...(isPartial ? [partial] : []), ...(rows.length ? [barList(rows)] : []));
    this.#compareButton.textContent = isPartial ? "Go on" : `Compare ${counted(games.length, "game")}`;
    this.#compareButton.hidden = this.#comparing.isRunning || (this.#isCompared && !isPartial);
  }
}

/** @type {(odds: Odds, more: HTMLElement) => HTMLElement[]} */
function reportOf(odds, more) {
  const { title, win, rules, players, notes, next } = odds;
  const how = players.length ? " That is with perfect play, which knows every card; the blind player cannot see the stock." : "";
  const basis = win.interval ? `Estimated: ${win.basis}.` : "Exact.";
  const rarity = win.one_in ? `${win.interval ? "About " : ""}1 in ${win.one_in}. ` : "";
  const headline = element("div", { class: "panel padded stack" },
    element("div", {}, element("h2", { class: "eyebrow" }, `Chance to win ${title}`),
      element("p", { class: "figure" }, win.text), element("p", {}, rarity + basis + how)),
    ...(players.length ? [barList(players.map((chance) => ({ name: chance.name, chance })))] : []),
    ...(next || odds.is_brief ? [element("div", { class: "actions" }, more)] : []),
    ...faintLines(rules),
    element("details", {}, element("summary", {}, "The figures in full"), element("div", { class: "stack" }, ...faintLines(notes))));
  return odds.distribution.length ? [headline, plotOf(odds)] : [headline];
}

/** @param {Odds} odds */
function plotOf({ win, distribution, win_count: winCount, verb, deals, counted: isExact }) {
  const losses = distribution.filter(([count]) => count !== winCount);
  const winsDwarfTheRest = win.value > 0.5 && losses.length > 0;
  const source = isExact ? "counted exactly" : `among ${counted(deals ?? 0, "deal")}`;
  const leftOut = winsDwarfTheRest ? ` The ${win.text} that are won are left out.` : "";
  return element("div", { class: "panel padded stack" },
    element("div", {}, element("h2", { class: "subtitle" }, "How far a game gets"),
      ...faintLines([`The share of deals by the most cards that can be ${verb}, ${source}.${leftOut}`])),
    histogram(winsDwarfTheRest ? losses : distribution, winCount, verb));
}
