// Where the end of a wall or of a door lands.

import { distance, nearest, rounded } from "./geometry.js";
import { doorsOn, wallsOn } from "./pieces.js";

/** @typedef {import("./board.js").Board} Board */

const REACH_PIXELS = 12;
const CORNER_PULL = 0.36;

/** @param {Board} board How near a thing must be to be meant, in squares. */
export const reachOn = (board) => REACH_PIXELS / board.camera.shot.zoom;

/**
 * On another's end first, since light passes through the least gap. Then on the grid, unless that is turned off.
 * @param {Board} board
 * @param {import("./board.js").Spot} spot
 * @param {import("./geometry.js").Point} [but] an end that is being moved
 */
export function snapped(board, spot, but) {
  const point = board.within(spot);
  const ends = [...wallsOn(board), ...doorsOn(board).map((door) => door.line)].flat();
  const others = ends.filter((end) => !but || distance(end, but));
  const end = nearest(others, (each) => distance(each, point), Math.min(reachOn(board), CORNER_PULL));
  if (end) return end;
  if (spot.free || !board.option("map-snap")) return rounded(point, 100);
  // The keyboard's cursor is always in the middle of a square, and means its top left corner.
  if (spot.x % 1 === 0.5 && spot.y % 1 === 0.5) return { x: spot.x - 0.5, y: spot.y - 0.5 };
  const corner = rounded(point, 1);
  return distance(corner, point) < CORNER_PULL ? corner : rounded(point, 2);
}
