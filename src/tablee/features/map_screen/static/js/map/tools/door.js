// Draw a door: a tap puts one on the nearest side of a square, a drag gives it any length. A tap on one sets it up.

import { distanceToLine, nearest } from "../geometry.js";
import { openPanel, order, stretchOf } from "../orders.js";
import { doorsOn } from "../pieces.js";
import { line } from "../sketch.js";
import { reachOn, snapped } from "../snapping.js";
import { stretchTool } from "./stretch.js";

/**
 * @typedef {import("../geometry.js").Point} Point
 * @typedef {import("../geometry.js").Line} Line
 */

/**
 * @param {import("../board.js").Board} board
 * @returns {import("../board.js").Tool}
 */
export function doorTool(board) {
  /** @type {(from: Point, to: Point) => void} */
  const finish = (from, to) => order(board, { action: "draw_door", map: board.id, line: stretchOf([from, to]) });
  /** @type {(from: Point, to: Point) => SVGElement[]} */
  const draw = (from, to) => [line([from, to], "door")];
  const { grab, cancel } = stretchTool(board, { snap: (spot) => snapped(board, spot), draw, finish });

  /** @type {(spot: Point) => Line} */
  function nearestSide(spot) {
    const { x, y } = board.squareFor(spot);
    const [across, down] = [spot.x - x - 0.5, spot.y - y - 0.5];
    const upright = Math.abs(across) > Math.abs(down);
    const from = { x: x + Number(upright && across > 0), y: y + Number(!upright && down > 0) };
    return [from, { x: from.x + Number(!upright), y: from.y + Number(upright) }];
  }

  /** @param {Point} spot */
  function doorAt(spot) {
    const [from, to] = nearestSide(spot);
    const side = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    const away = (/** @type {{ line: Line }} */ door) =>
      Math.min(distanceToLine(spot, door.line), distanceToLine(side, door.line));
    return nearest(doorsOn(board), away, Math.min(reachOn(board), 0.4));
  }

  return {
    grab,
    cancel,
    hover: (spot) => board.sketch(...(doorAt(spot) ? [] : draw(...nearestSide(spot)))),
    tap(spot) {
      const door = doorAt(spot);
      openPanel(door ? `door:${door.id}` : "");
      if (!door) finish(...nearestSide(spot));
    },
  };
}
