// Measure from one square to another, over any wall.

import { middleOf } from "../geometry.js";
import { label, line } from "../sketch.js";
import { stretchTool } from "./stretch.js";

/** @param {import("../board.js").Board} board */
export function rulerTool(board) {
  return stretchTool(board, {
    snap: (spot) => (spot.free ? board.within(spot) : middleOf(board.squareFor(spot))),
    draw: (from, to) => [
      line([from, to], "casing"),
      line([from, to], "way lifted"),
      label(board.camera, to, board.measure(board.between(from, to))),
    ],
    finish: (from, to) => board.announce(board.measure(board.between(from, to))),
  });
}
