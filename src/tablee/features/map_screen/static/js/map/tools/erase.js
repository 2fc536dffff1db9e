// Delete the light, door, wall or solid square under a tap, or all the walls and solid squares within a drag.

import { boxAround, cornersOf, distance, distanceToLine, holds, middleOf, nearest, same } from "../geometry.js";
import { order, stretchOf } from "../orders.js";
import { blocksOn, doorsOn, lightsOn, wallsOn } from "../pieces.js";
import { circle, line, polygon, square } from "../sketch.js";
import { reachOn } from "../snapping.js";

/** @typedef {import("../geometry.js").Point} Point */

/**
 * @param {import("../board.js").Board} board
 * @returns {import("../board.js").Tool}
 */
export function eraseTool(board) {
  const map = board.id;

  /** @type {(spot: Point) => { shape: SVGElement, action: Record<string, unknown> } | undefined} */
  function under(spot) {
    const reach = reachOn(board);
    const light = nearest(lightsOn(board), (each) => distance(each, spot), reach);
    if (light) {
      return { shape: circle(light, reach, "doomed"), action: { action: "map_light", map, ...light, radius: 0 } };
    }
    const door = nearest(doorsOn(board), (each) => distanceToLine(spot, each.line), reach);
    if (door) return { shape: line(door.line, "doomed"), action: { action: "remove_door", door: door.id } };
    const wall = nearest(wallsOn(board), (each) => distanceToLine(spot, each), reach);
    if (wall) return { shape: line(wall, "doomed"), action: { action: "walls", map, erase: [stretchOf(wall)] } };
    const block = blocksOn(board).find((each) => same(each, board.squareFor(spot)));
    return block && { shape: square(block, 1, "doomed"), action: { action: "walls", map, hollow: [block] } };
  }

  /** @param {Point[]} corners */
  function within(corners) {
    const box = boxAround(corners);
    const walls = wallsOn(board).filter((wall) => wall.every((end) => holds(box, end)));
    return { walls, blocks: blocksOn(board).filter((block) => holds(box, middleOf(block))) };
  }

  return {
    cancel: () => board.sketch(),
    hover: (spot) => board.sketch(...[under(spot)?.shape ?? []].flat()),
    tap(spot) {
      const found = under(spot);
      if (found) order(board, found.action);
    },
    grab: (from) => ({
      move(now) {
        const doomed = within([from, now]).walls.map((wall) => line(wall, "doomed"));
        board.sketch(polygon(cornersOf(from, now), "goal refused"), ...doomed);
      },
      drop(end) {
        const { walls, blocks } = within([from, end]);
        if (!walls.length && !blocks.length) board.sketch();
        else order(board, { action: "walls", map, erase: walls.map(stretchOf), hollow: blocks });
      },
    }),
  };
}
