// Lay a template. Its shape is one of the page's, which the server also draws for everyone else.

import { distance, rounded } from "../geometry.js";
import { order } from "../orders.js";
import { label, svgElement } from "../sketch.js";
import { stretchTool } from "./stretch.js";

/** @typedef {import("../geometry.js").Point} Point */

/** @param {import("../board.js").Board} board */
export function areaTool(board) {
  /** @type {(from: Point, to: Point) => number} */
  function reach(from, to) {
    const square = board.option("map-shape") === "square";
    return square ? Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) : distance(from, to);
  }

  return stretchTool(board, {
    snap: (spot) => rounded(board.within(spot), spot.free ? 100 : 2),
    draw(from, to) {
      const [shape, size] = [board.option("map-shape"), reach(from, to)];
      const angle = shape === "square" ? 0 : (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
      const transform = `translate(${from.x} ${from.y}) rotate(${angle}) scale(${size} ${shape === "line" ? 1 : size})`;
      return [
        svgElement("use", { href: `#map-${shape}`, transform, class: "map-area" }),
        label(board.camera, to, board.measure(shape === "square" ? 2 * size : size)),
      ];
    },
    finish(from, to) {
      order(board, {
        action: "area",
        map: board.id,
        shape: board.option("map-shape"),
        ...from,
        to_x: to.x,
        to_y: to.y,
      });
    },
  });
}
