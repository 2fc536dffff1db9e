// What the tools ask of the table.

import { look } from "../live.js";
import { send } from "../send.js";

/**
 * What was sketched stays until the table has answered, so that nothing jumps back meanwhile.
 * @param {import("./board.js").Board} board
 * @param {Record<string, unknown>} action
 */
export async function order(board, action) {
  const sketched = [...board.part(".map-sketch").children];
  await send(action, undefined, board.root.dataset.name);
  for (const shape of sketched) shape.remove();
}

/**
 * @param {string} what the panel is about, such as "token:ID", or nothing to close it
 * @param {Record<string, string>} [more] other picks
 */
export function openPanel(what, more) {
  look({ picks: { "on-map": what, ...more } });
}

/** @param {import("./geometry.js").Line} line as an action takes it */
export const stretchOf = ([from, to]) => ({ x1: from.x, y1: from.y, x2: to.x, y2: to.y });
