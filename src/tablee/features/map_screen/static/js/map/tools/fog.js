// Reveal or hide by hand: a rectangle of whole squares, or a brush stroke.

import { boxAround, cornersOf, distance, rounded } from "../geometry.js";
import { order } from "../orders.js";
import { line, polygon } from "../sketch.js";

/** @typedef {import("../geometry.js").Point} Point */

// A brush keeps its size on screen, so zooming in makes it finer.
const BRUSH_PIXELS = 26;
const WIDEST_BRUSH = 10;
const MOST_POINTS = 1000;

/**
 * @param {import("../board.js").Board} board
 * @returns {import("../board.js").Tool}
 */
export function fogTool(board) {
  /** @type {(points: Point[], radius: number) => void} */
  function paint(points, radius) {
    order(board, { action: "paint_fog", map: board.id, brush: board.option("map-brush"), points, radius });
  }

  /** @param {Point} from */
  function rectangle(from) {
    /** @param {Point} to */
    function corners(to) {
      const { x, y, width, height } = boxAround([board.squareFor(from), board.squareFor(to)]);
      return cornersOf({ x, y }, { x: x + width + 1, y: y + height + 1 });
    }
    return {
      move: (/** @type {Point} */ to) => board.sketch(polygon(corners(to), "goal")),
      drop: (/** @type {Point} */ to) => paint(corners(to), 0),
    };
  }

  /** @param {Point} from */
  function stroke(from) {
    const radius = Math.min(WIDEST_BRUSH, BRUSH_PIXELS / board.camera.shot.zoom);
    const points = [rounded(board.within(from), 100)];
    return {
      /** @param {Point} to */
      move(to) {
        const far = distance(to, points[points.length - 1]) > radius / 3;
        if (far && points.length < MOST_POINTS) points.push(rounded(board.within(to), 100));
        const trail = line(points, "stroke");
        trail.setAttribute("stroke-width", `${2 * radius}`);
        board.sketch(trail);
      },
      drop: () => paint(points, radius),
    };
  }

  /** @param {Point} from */
  const grab = (from) => (board.option("map-nib") === "brush" ? stroke(from) : rectangle(from));
  return { grab, tap: (spot) => grab(spot).drop(spot), cancel: () => board.sketch() };
}
