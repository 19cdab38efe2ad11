"use strict";
// Draws one step of the game at a time. The words come from the list of moves, as nodes.

const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("data").textContent);
const items = [...byId("moves").children];
const last = game.steps.length - 1;
const losing = game.steps.findIndex((step) => step.mark === "losing");
let current = 0;

// A card is 100 by 140. Its pips stand in three columns, at these heights from 0 to 1.
const SIDE_PIPS = [[], [], [], [0, 1], [0, 1], [0, 0.5, 1], [0, 0.5, 1], [0, 0.5, 1],
  [0, 1 / 3, 2 / 3, 1], [0, 1 / 3, 2 / 3, 1]];
const MIDDLE_PIPS = [[], [0, 1], [0, 0.5, 1], [], [0.5], [], [0.25], [0.25, 0.75], [0.5],
  [1 / 6, 5 / 6]];

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS(document.querySelector("svg").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function stamp(id, x, y, size) {
  return shape("use", { href: `#${id}`, x: x - size / 2, y: y - size / 2, width: size, height: size });
}

function picture({ rank, suit }) {
  if (rank > 10) {
    const frame = shape("rect", { class: "frame", x: 14, y: 46, width: 72, height: 82, rx: 5 });
    const crown = shape("g", { class: "crown" }, stamp(`crown-${rank}`, 50, suit ? 70 : 84, 44));
    return suit ? [frame, crown, stamp(suit, 50, 107, 28)] : [frame, crown];
  }
  const pip = (x, y, size) => suit ? stamp(suit, x, y, size) : shape("circle", { cx: x, cy: y, r: size / 3 });
  if (rank === 1) return [pip(50, 86, 54)];
  const column = (x, heights) => heights.map((height) => pip(x, 56 + 64 * height, rank > 8 ? 19 : 22));
  const sides = SIDE_PIPS[rank - 1];
  return [...column(27, sides), ...column(50, MIDDLE_PIPS[rank - 1]), ...column(73, sides)];
}

function drawCard(code) {
  const card = game.cards[code];
  const index = shape("text", { x: 9, y: 35 }, card.rank === 10 ? "10" : code[0]);
  const colour = ["D", "H"].includes(card.suit) ? "card red" : "card";
  const face = shape("svg", { class: colour, viewBox: "0 0 100 140", "aria-hidden": "true" }, index);
  if (card.suit) face.append(stamp(card.suit, 78, 23, 26));
  face.append(...picture(card));
  return face;
}

// A place for one card, with the words that a screen reader says for it.
function drawPlace(code, words) {
  const place = element("li", "place");
  place.append(code ? drawCard(code) : element("div", "card empty"), element("span", "spoken", words));
  return place;
}

// A slot's top card, which lies on `under` more, with the marks that this step gives it.
function drawMarked(step, slot, { code, under, name, label }) {
  const marks = Object.entries({
    chosen: step.slots.includes(slot) && `to ${step.verb}`,
    instead: step.instead.includes(slot) && "in a move that keeps the win",
    pile: under > 0 && `on ${under} more`,
    covered: code && !(slot in step.open) && "covered",
  }).filter(([, words]) => words);
  const holds = `${name}: ${code ? game.cards[code].name : "empty"}`;
  const place = drawPlace(code, [holds, ...marks.map(([, words]) => words)].join(", "));
  place.classList.add(...marks.map(([mark]) => mark));
  place.append(element("span", "label", label));
  place.lastChild.setAttribute("aria-hidden", "true");
  return place;
}

function drawSlot(step, slot, fresh) {
  const under = step.under[slot] ?? 0;
  const label = under ? `${slot + 1} (+${under})` : slot + 1;
  const place = drawMarked(step, slot, { code: step.layout[slot], under, name: `Slot ${slot + 1}`, label });
  place.classList.toggle("fresh", fresh);
  if (game.places) {
    place.style.setProperty("--x", game.places[slot][0]);
    place.style.setProperty("--y", game.places[slot][1]);
  }
  return place;
}

// The open top of the stock or the waste, in a game that draws from one to the other.
function drawTop(step, pile, name) {
  const slot = game.waste[pile];
  return drawMarked(step, slot, { code: step.open[slot], under: step[pile] - 1, name, label: `${name} ${step[pile]}` });
}

function moveNumbers({ number, times }) {
  return times > 1 ? `Moves ${number}–${number + times - 1}` : `Move ${number}`;
}

function drawTable(step, dealt) {
  byId("layout").replaceChildren(...step.layout.map((_, at) => drawSlot(step, at, dealt.includes(at))));
  byId("reserve").replaceChildren(...Array.from({ length: game.reserve }, (_, at) => {
    const code = step.reserve[at];
    return drawPlace(code, code ? game.cards[code].name : "empty");
  }));
  if (game.waste) byId("tops").replaceChildren(drawTop(step, "stock", "Stock"), drawTop(step, "waste", "Waste"));
  byId("redeals").replaceChildren("Redeals left ", element("b", "", step.redeals));
  byId("stock-count").textContent = step.stock;
  byId("stock").classList.toggle("used", step.stock === 0);
  byId("removed").replaceChildren(
    game.cover ? "Covered " : "Removed ", element("b", "", step.removed), ` of ${game.goal}`);
}

function show(wanted) {
  const number = Math.max(0, Math.min(last, wanted));
  const step = game.steps[number];
  drawTable(step, number === current + 1 ? game.steps[current].slots : []);
  current = number;
  byId("viewer").className = step.mark;
  byId("count").textContent = number < last ? `${moveNumbers(step)} of ${game.moves}` : "End";
  byId("saying").replaceChildren(items[number].querySelector(".words").cloneNode(true));
  // Not `disabled`, which would drop the keyboard's focus at either end.
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", number === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", number === last);
  items.forEach((item, at) => item.firstChild.setAttribute("aria-current", at === number && "step"));
  const list = byId("moves");
  list.scrollTop = items[number].offsetTop - (list.clientHeight - items[number].offsetHeight) / 2;
}

// Rows too long for the screen are folded evenly: 12 becomes 6 and 6, not 7 and 5.
// Cards that cover each other keep their places, and shrink instead.
function arrange() {
  if (game.places) {
    byId("felt").style.setProperty("--columns", game.columns);
    byId("felt").style.setProperty("--rows", Math.max(...game.places.map(([, y]) => y)) + 1);
    return;
  }
  const slots = game.steps[0].layout.length;
  const fit = Math.max(4, Math.floor(byId("layout").clientWidth / 54));
  const columns = Math.ceil(game.columns / Math.ceil(game.columns / fit));
  byId("felt").style.setProperty("--columns", columns);
  byId("felt").style.setProperty("--rows", Math.ceil(slots / columns));
}

const targets = {
  first: () => 0, back: () => current - 1, next: () => current + 1, last: () => last, losing: () => losing,
};
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };

for (const [id, target] of Object.entries(targets)) byId(id).addEventListener("click", () => show(target()));
items.forEach((item, at) => item.firstChild.addEventListener("click", () => {
  show(at);
  byId("viewer").scrollIntoView({ block: "nearest" });
}));
document.addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  show(targets[keys[event.key]]());
});
window.addEventListener("resize", arrange);

byId("losing").hidden = losing < 0;
byId("parking").hidden = game.reserve === 0;
byId("stock").hidden = !game.stock || Boolean(game.waste);
byId("drawing").hidden = !game.waste;
byId("redeals").hidden = game.redeals === 0;
byId("layout").classList.toggle("overlapping", Boolean(game.places));
document.body.classList.toggle("wide", game.columns > 8);
byId("viewer").hidden = false;
arrange();
show(0);
