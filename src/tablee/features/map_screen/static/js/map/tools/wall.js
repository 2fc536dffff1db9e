// Draw walls: one by a drag, a run of them by taps, or the four of a room.

import { cornersOf, same } from "../geometry.js";
import { order, stretchOf } from "../orders.js";
import { line, polygon } from "../sketch.js";
import { snapped } from "../snapping.js";
import { stretchTool } from "./stretch.js";

/** @param {import("../board.js").Board} board */
export function wallTool(board) {
  return stretchTool(board, {
    chains: true,
    snap: (spot) => snapped(board, spot),
    draw: (from, to) => [line([from, to], "wall")],
    finish: (from, to) => order(board, { action: "walls", map: board.id, draw: [stretchOf([from, to])] }),
  });
}

/** @param {import("../board.js").Board} board */
export function roomTool(board) {
  return stretchTool(board, {
    snap: (spot) => snapped(board, spot),
    draw: (from, to) => [polygon(cornersOf(from, to), "wall")],
    finish(from, to) {
      const corners = cornersOf(from, to);
      const sides = corners.flatMap((corner, index) => {
        const next = corners[(index + 1) % corners.length];
        return same(corner, next) ? [] : [stretchOf([corner, next])];
      });
      order(board, { action: "walls", map: board.id, draw: sides });
    },
  });
}
