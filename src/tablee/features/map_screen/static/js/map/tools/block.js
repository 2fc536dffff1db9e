// Fill squares with rock. Starting on a solid one hollows them instead.

import { same } from "../geometry.js";
import { order } from "../orders.js";
import { blocksOn } from "../pieces.js";
import { svgElement } from "../sketch.js";

/** @typedef {import("../geometry.js").Point} Point */

/**
 * @param {import("../board.js").Board} board
 * @returns {import("../board.js").Tool}
 */
export function blockTool(board) {
  /** @type {(from: Point, to: Point) => import("../geometry.js").Box} */
  function between(from, to) {
    const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
    return { x, y, width: Math.abs(to.x - from.x) + 1, height: Math.abs(to.y - from.y) + 1 };
  }

  /** @type {(from: Point, to: Point) => void} */
  function finish(from, to) {
    const { x, y, width, height } = between(from, to);
    const squares = Array.from({ length: width * height }, (_, index) => ({
      x: x + (index % width),
      y: y + Math.floor(index / width),
    }));
    const solid = blocksOn(board).some((block) => same(block, from));
    order(board, { action: "walls", map: board.id, [solid ? "hollow" : "fill"]: squares });
  }

  return {
    cancel: () => board.sketch(),
    tap: (spot) => finish(board.squareFor(spot), board.squareFor(spot)),
    grab(spot) {
      const from = board.squareFor(spot);
      return {
        move: (now) => board.sketch(svgElement("rect", { ...between(from, board.squareFor(now)), class: "goal" })),
        drop: (end) => finish(from, board.squareFor(end)),
      };
    },
  };
}
