// Odds: one game's chance and its plots, all the games side by side, and a class's results.
import { Work, ask } from "../parts/ask.js";
import { barList, histogram } from "../parts/charts.js";
import { Refusal, counted, faintLines, gameMenu, gameNamed } from "../parts/fields.js";
import { keep, recall } from "../parts/kept.js";
import { button, element } from "../table/dom.js";
import { ClassPanel } from "./class.js";

const DEALS_TO_COMPARE = 1000;

export class OddsScreen {
  #state = recall("odds", { game: "elevens" });
  #work = new Work();
  #refusal = new Refusal();
  #report = element("div", { class: "columns report" });
  #ranking = element("div");
  /** The best that is known of each game. @type {Map<string, Odds>} */
  #known = new Map();
  #games;
  #menu;

  /** @param {Opening} opening */
  constructor({ games }) {
    this.#games = games;
    this.#menu = gameMenu(games, this.#state.game, (game) => this.#choose(game));
    const all = element("div", { class: "panel padded stack" }, element("h2", { class: "subtitle" }, "All the games"),
      ...faintLines(["The chance to win with perfect play and the stock known. A ~ marks an estimate, and a thin line its 95% interval."]),
      this.#ranking, button({ class: "button" }, () => this.#compare(), `Compare ${counted(games.length, "game")}`));
    this.node = element("section", { class: "odds stack" },
      element("div", { class: "heading" }, element("h1", { class: "title" }, "Odds"), this.#menu),
      this.#refusal.node, this.#report, new ClassPanel(this.#work, () => this.#menu.value).node, all, this.#work.node);
    this.#choose(gameNamed(games, this.#state.game));
  }

  /**
   * Shows a game's odds at once from a small sample, and then from larger ones while that is quick.
   * @param {Game} game
   * @param {boolean} insist takes the next sample even if it is slow
   */
  #choose(game, insist = false) {
    keep("odds", { game: game.name });
    this.#menu.value = game.name;
    this.#refusal.clear();
    let odds = this.#known.get(game.name);
    const more = button({ class: "button small" }, () => this.#choose(game, true), "Play more deals");
    this.#report.replaceChildren(...(odds ? reportOf(odds, more) : [this.#placeholder(game)]));
    this.#work.run("Counting…", async (signal) => {
      for (let must = insist; !odds || (odds.next && (odds.is_quick || must)); must = false) {
        if (odds?.next) this.#work.report(`Playing ${counted(odds.next, "deal")}…`);
        odds = await ask("odds", { game: game.name, deals: odds?.next }, signal);
        this.#known.set(game.name, odds);
        this.#report.replaceChildren(...reportOf(odds, more));
      }
    }, (message) => this.#refusal.show(message));
  }

  /**
   * What shows until the first answer, or if that is cancelled.
   * @param {Game} game
   */
  #placeholder(game) {
    return element("div", { class: "panel padded stack" }, element("h2", { class: "eyebrow" }, `Chance to win ${game.title}`),
      ...faintLines(game.rules), button({ class: "button" }, () => this.#choose(game), "Work it out"));
  }

  #compare() {
    /** @type {{name: Node, chance: Chance}[]} */
    const rows = [];
    this.#work.run("Counting…", async (signal) => {
      for (const game of this.#games) {
        this.#work.report(`${game.title}…`, rows.length / this.#games.length);
        const known = this.#known.get(game.name);
        const { win } = known && (known.deals ?? Infinity) >= DEALS_TO_COMPARE ? known : await ask("odds", { game: game.name, deals: DEALS_TO_COMPARE, brief: true }, signal);
        const name = button({ class: "link" }, () => {
          this.#choose(game);
          this.#menu.focus();
        }, game.title);
        rows.push({ name, chance: win });
        this.#ranking.replaceChildren(barList(rows.sort((a, b) => b.chance.value - a.chance.value)));
      }
    }, (message) => this.#refusal.show(message));
  }
}

/** @type {(odds: Odds, more: HTMLElement) => HTMLElement[]} */
function reportOf(odds, more) {
  const { title, win, rules, players, notes, next } = odds;
  const how = players.length ? " With perfect play and the stock known." : "";
  const basis = win.interval ? `Estimated: ${win.basis}.` : "Exact.";
  const rarity = win.one_in ? `${win.interval ? "About " : ""}1 in ${win.one_in}. ` : "";
  const headline = element("div", { class: "panel padded stack" },
    element("div", {}, element("h2", { class: "eyebrow" }, `Chance to win ${title}`),
      element("p", { class: "figure" }, win.text), element("p", {}, rarity + basis + how)),
    ...(players.length ? [barList(players.map((chance) => ({ name: chance.name, chance })))] : []),
    ...(next ? [element("div", { class: "actions" }, more)] : []),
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
