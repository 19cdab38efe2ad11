// The kit's answers about a deal, for tools/agree_kit.py. That has the same two functions, for the engine.

/** @typedef {import("./elevens.js").Game} Game */

/**
 * The cards, the verdict, and the blind player's whole game.
 * @param {Game} game
 * @param {string} number
 */
export function outline(game, number) {
  const start = game.deal(number);
  const moves = [];
  let position = start;
  for (let move; (move = game.quickMove(position)); position = game.play(position, move)) moves.push(move);
  const cards = [...start.layout, ...start.stock].join(" ");
  return { cards, winnable: game.winnable(start), moves, won: game.isWon(position) };
}

/**
 * Every answer at every turn of a careless game, which meets what the blind player avoids.
 * @param {Game} game
 * @param {string} number
 */
export function walk(game, number) {
  const turns = [];
  for (let position = game.deal(number); ; ) {
    const legal = game.legalMoves(position);
    const { layout, reserve } = position;
    turns.push({ layout, reserve, legal, winnable: game.winnable(position), blind: game.quickMove(position) });
    if (!legal.length) return turns;
    position = game.play(position, legal[Number(BigInt(number) % BigInt(legal.length))]);
  }
}
