// Cards as pictures and as words. A card's code is the library's: "TC", "T" without a suit, or "??".
import { element, shape } from "./dom.js";

export const RANK_LETTERS = "A23456789TJQK";
/** @type {Record<string, string>} */
export const SUIT_SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
const WORDS = {
  A: "ace", T: "10", J: "jack", Q: "queen", K: "king", C: "clubs", D: "diamonds", H: "hearts", S: "spades",
};

/** Each is drawn in a square of 20. @type {Record<string, string>} */
const OUTLINES = {
  C: "M10 .6a4.6 4.6 0 0 0-4.1 6.7a4.6 4.6 0 1 0 3.4 6.3q-.4 4-2.8 5.9h7q-2.4-1.9-2.8-5.9a4.6 4.6 0 1 0 3.4-6.3A4.6 4.6 0 0 0 10 .6z",
  D: "M10 0q3.4 5.6 8 10q-4.6 4.4-8 10q-3.4-5.6-8-10q4.6-4.4 8-10z",
  H: "M10 19.5C7 14.5.8 11 .8 5.8C.8 0 8.5-.7 10 5c1.5-5.7 9.2-5 9.2.8c0 5.2-6.2 8.7-9.2 13.7z",
  S: "M10 0C7 4.5 1.2 7.5 1.2 12c0 4.5 6 5.3 8.1 1.6q-.3 4-2.8 6h7q-2.5-2-2.8-6c2.1 3.7 8.1 2.9 8.1-1.6C18.8 7.5 13 4.5 10 0z",
  J: "M3 15q0-8 8-7q2-4 7-4q0 4-3.5 5.5q2.5 2 2.5 5.5zM3 16h14v2H3z",
  Q: "M3 15L1 7l4 4l.5-6l3 5.5L10 4l1.5 6.5l3-5.5l.5 6l4-4l-2 8zM3 16h14v2H3z",
  K: "M3 15L1 6l5.5 4.5L9.3 6V4.4H8V3h1.3V1.6h1.4V3H12v1.4h-1.3V6l2.8 4.5L19 6l-2 9zM3 16h14v2H3z",
};

// A card is 100 by 140. From the ace up, its pips stand in three columns at these heights from 0 to 1.
const THIRDS = [0, 1 / 3, 2 / 3, 1];
const SIDE_PIPS = [[], [], [], [0, 1], [0, 1], [0, 0.5, 1], [0, 0.5, 1], [0, 0.5, 1], THIRDS, THIRDS];
const MIDDLE_PIPS = [[], [0, 1], [0, 0.5, 1], [], [0.5], [], [0.25], [0.25, 0.75], [0.5], [1 / 6, 5 / 6]];

/** @param {string} code */
export const rankName = (code) => (code[0] === "T" ? "10" : code[0]);

/** @param {string} code */
export const isRed = (code) => code[1] === "D" || code[1] === "H";

/**
 * What a screen reader says: "10 of clubs".
 * @param {string | null} code
 */
export function spoken(code) {
  if (!code) return "empty";
  if (code === "??") return "not known";
  const rank = WORDS[code[0]] ?? code[0];
  return code[1] ? `${rank} of ${WORDS[code[1]]}` : rank;
}

/**
 * A card's face; its back if it is not known; or the outline of an empty place.
 * @param {string | null} code
 */
export function drawCard(code) {
  if (!code || code === "??") return element("span", { class: code ? "card back" : "card empty" });
  const colour = isRed(code) ? "card red" : "card";
  return shape("svg", { class: colour, viewBox: "0 0 100 140", preserveAspectRatio: "xMidYMin slice", "aria-hidden": true },
    ...(code[1] ? suitedFace(code) : plainFace(code)));
}

/**
 * One of our sentences, with each card in it, such as 10♣, as a small picture.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function withChips(text) {
  return text.split(/(\b(?:10|[2-9AJQK])[♣♦♥♠])/).map((part, at) => {
    if (at % 2 === 0) return part;
    const suit = Object.keys(SUIT_SYMBOLS).find((letter) => part.endsWith(SUIT_SYMBOLS[letter]));
    const code = `${part.startsWith("10") ? "T" : part[0]}${suit}`;
    return element("span", { class: isRed(code) ? "chip red" : "chip", role: "img", "aria-label": spoken(code) }, part);
  });
}

/** @param {string} code */
function suitedFace(code) {
  const [letter, suit] = code;
  const corners = [shape("text", { x: 8, y: 36 }, rankName(code)), stamp(suit, 78, 23, 27)];
  if ("JQK".includes(letter)) {
    const frame = shape("rect", { class: "frame", x: 13, y: 47, width: 74, height: 82, rx: 6 });
    return [...corners, frame, stamp(letter, 50, 71, 44, "crown"), stamp(suit, 50, 108, 28)];
  }
  if (letter === "A") return [...corners, stamp(suit, 50, 86, 54)];
  const index = RANK_LETTERS.indexOf(letter);
  /** @type {(x: number, heights: number[]) => SVGElement[]} */
  const column = (x, heights) => heights.map((height) => stamp(suit, x, 57 + 64 * height, index > 7 ? 19 : 22));
  return [...corners, ...column(27, SIDE_PIPS[index]), ...column(50, MIDDLE_PIPS[index]), ...column(73, SIDE_PIPS[index])];
}

/**
 * A card whose suit was not given shows none, only its rank.
 * @param {string} code
 */
function plainFace(code) {
  const corner = shape("text", { x: 8, y: 36 }, rankName(code));
  if ("JQK".includes(code)) return [corner, stamp(code, 50, 86, 62, "crown")];
  return [corner, shape("text", { class: "large", x: 50, y: 112 }, rankName(code))];
}

/**
 * One of the OUTLINES, centred on x and y.
 * @type {(name: string, x: number, y: number, size: number, className?: string) => SVGElement}
 */
function stamp(name, x, y, size, className) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 20})`;
  return shape("path", { d: OUTLINES[name], transform, class: className });
}
