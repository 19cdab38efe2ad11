// Where cards stand when the library's layout is too wide for the screen.

const GAP_BETWEEN_BANDS = 0.3; // in heights of a card

/**
 * Each spot's x and y in at most so many columns, and the size of the whole.
 *
 * Rows are folded evenly: 12 becomes 6 and 6, not 7 and 5. Piles move whole, to a band below.
 * A pyramid, whose cards lie across columns, keeps its shape and shrinks.
 * @param {Table} table
 * @param {number} most
 */
export function folded({ spots, overlapping }, most) {
  const whole = extent(spots);
  const columns = Math.ceil(whole.columns / Math.ceil(whole.columns / most));
  const liesAcrossColumns = spots.some(({ x }) => !Number.isInteger(x));
  if (columns === whole.columns || liesAcrossColumns) return { places: spots, ...whole };
  const places = spots.map(({ x, y }, at) => (overlapping
    ? { x: x % columns, y: y + Math.floor(x / columns) * (whole.rows + GAP_BETWEEN_BANDS) }
    : { x: at % columns, y: Math.floor(at / columns) }));
  return { places, ...extent(places) };
}

/** @param {{x: number, y: number}[]} places */
function extent(places) {
  return {
    columns: Math.ceil(Math.max(...places.map(({ x }) => x)) + 1),
    rows: Math.max(...places.map(({ y }) => y)) + 1,
  };
}

/**
 * Of some elements, the nearest to `from` in a direction, if there is any.
 * @param {Element} from
 * @param {HTMLElement[]} others
 * @param {number[]} direction such as [1, 0] for right
 */
export function nearest(from, others, [dx, dy]) {
  const origin = from.getBoundingClientRect();
  const ahead = others.map((node) => {
    const box = node.getBoundingClientRect();
    const [x, y] = [box.left - origin.left, box.top - origin.top];
    return { node, along: x * dx + y * dy, aside: Math.abs(x * dy + y * dx) };
  }).filter(({ along }) => along > origin.width / 4);
  ahead.sort((a, b) => a.along + 2 * a.aside - (b.along + 2 * b.aside));
  return ahead.at(0)?.node;
}
