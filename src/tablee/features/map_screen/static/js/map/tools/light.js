// Light a place: a tap puts a torch there, and a drag gives a light its reach.

import { clamp, distance, middleOf, nearest, rounded } from "../geometry.js";
import { order } from "../orders.js";
import { lightsOn } from "../pieces.js";
import { circle, label } from "../sketch.js";

/** @typedef {import("../geometry.js").Point} Point */

// In squares.
const TORCH = 4;
const FARTHEST = 60;

/**
 * @param {import("../board.js").Board} board
 * @returns {import("../board.js").Tool}
 */
export function lightTool(board) {
  /** @param {import("../board.js").Spot} spot */
  function placeOf(spot) {
    const lit = nearest(lightsOn(board), (light) => distance(light, spot), 0.5);
    const free = spot.free || !board.option("map-snap");
    return lit ?? (free ? rounded(board.within(spot), 100) : middleOf(board.squareFor(spot)));
  }

  /** @type {(place: Point, radius: number) => void} */
  const light = ({ x, y }, radius) => order(board, { action: "map_light", map: board.id, x, y, radius });

  return {
    cancel: () => board.sketch(),
    tap: (spot) => light(placeOf(spot), TORCH),
    grab(spot) {
      const place = placeOf(spot);
      const reach = (/** @type {Point} */ to) => clamp(Math.round(distance(place, to) * 2) / 2, 1, FARTHEST);
      return {
        move: (now) =>
          board.sketch(circle(place, reach(now), "glow"), label(board.camera, now, board.measure(reach(now)))),
        drop: (end) => light(place, reach(end)),
      };
    },
  };
}
