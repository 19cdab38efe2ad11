// Small charts. They are laid out in percentages, so their words keep their size on any screen.
import { element, shape } from "../table/dom.js";

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(2)}%`;

/**
 * A share as a label: "12%", "0.43%".
 * @param {number} share
 */
export const shortPercent = (share) => `${Number((100 * share).toPrecision(share < 0.1 ? 2 : 3))}%`;

/**
 * A bar from 0 to `top`, with a whisker for an estimate's interval and a line at what is `expected`.
 * @param {{value: number, interval?: number[] | null}} chance
 * @param {{top?: number, tone?: string, expected?: number}} options
 */
export function bar({ value, interval }, { top = 1, tone = "", expected } = {}) {
  const chart = shape("svg", { class: `bar-chart ${tone}`, "aria-hidden": true },
    shape("rect", { class: "track", width: "100%", height: "100%", rx: 3 }),
    shape("rect", { class: "mark", width: percent(value / top), height: "100%", rx: 3 }));
  if (interval) {
    const [x1, x2] = interval.map((end) => percent(end / top));
    chart.append(shape("line", { class: "whisker", x1, x2, y1: "50%", y2: "50%" }));
  }
  if (expected !== undefined) {
    const x = percent(expected / top);
    chart.append(shape("line", { class: "whisker", x1: x, x2: x, y1: "-25%", y2: "125%" }));
  }
  return chart;
}

/**
 * Named chances, one under another.
 * @param {{name: Node | string, chance: Chance}[]} rows
 */
export function barList(rows) {
  return element("ul", { class: "bars" }, ...rows.map(({ name, chance }) =>
    element("li", {}, element("span", {}, name), bar(chance), element("b", { title: chance.basis }, chance.text))));
}

/**
 * The chance of each count of cards, as columns. That of a win stands out.
 * @param {[number, number][]} shares
 * @param {number} win the count in a win
 * @param {string} verb
 */
export function histogram(shares, win, verb) {
  const tallest = Math.max(...shares.map(([, share]) => share));
  const step = [0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25].find((each) => tallest / each <= 5) ?? 0.25;
  const lines = Math.ceil(tallest / step);
  /** @param {number} share */
  const y = (share) => percent(1 - share / (lines * step));
  const gaps = shares.slice(1).map(([count], at) => count - shares[at][0]);
  const width = Math.min(2, ...gaps); // where cards only leave in pairs, a column is two wide
  /** @param {number} count */
  const x = (count) => (count + width / 2) / (win + width);
  const words = shares.map(([count, share]) => `${count} cards ${verb}: ${shortPercent(share)}`);
  const chart = shape("svg", { class: "histogram", role: "img", "aria-label": words.join("; ") });
  for (let line = 0; line <= lines; line++) {
    const height = y(line * step);
    chart.append(shape("line", { x1: 0, x2: "100%", y1: height, y2: height }),
      shape("text", { x: -6, y: height, dy: 4, "text-anchor": "end" }, shortPercent(line * step)));
  }
  shares.forEach(([count, share], at) => chart.append(shape("rect", {
    class: count === win ? "mark win" : "mark", rx: 1.5, x: percent(x(count - 0.41 * width)), y: y(share),
    width: percent((0.82 * width) / (win + width)), height: percent(share / (lines * step)),
  }, shape("title", {}, words[at]))));
  const every = win > 60 ? 20 : 10;
  for (let count = 0; count <= win - every * 0.6; count += every) {
    chart.append(shape("text", { x: percent(x(count)), y: "100%", dy: 17, "text-anchor": "middle" }, String(count)));
  }
  const isWon = shares.some(([count]) => count === win);
  chart.append(shape("text", { class: isWon && "win", x: percent(x(win)), y: "100%", dy: 17, "text-anchor": "middle" }, isWon ? "Won" : String(win)));
  return element("div", { class: "plot" }, chart);
}
