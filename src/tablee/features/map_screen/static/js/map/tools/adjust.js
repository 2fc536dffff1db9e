// Move what was drawn: a light, a corner with all its walls, or a whole wall or door.

import { distance, distanceToLine, nearest, same } from "../geometry.js";
import { openPanel, order, stretchOf } from "../orders.js";
import { doorsOn, lightsOn, wallsOn } from "../pieces.js";
import { circle, line } from "../sketch.js";
import { reachOn, snapped } from "../snapping.js";

/**
 * @typedef {import("../board.js").Board} Board
 * @typedef {import("../board.js").Spot} Spot
 * @typedef {import("../board.js").Drag} Drag
 * @typedef {import("../geometry.js").Line} Line
 */

/**
 * Where some lines go as the pointer moves: by the end that was grabbed or, with none, all of a piece.
 * @param {Board} board
 * @param {Line} held
 * @param {Spot} from
 * @returns {{ end?: import("../geometry.js").Point, moved: (lines: Line[], to: Spot) => Line[] }}
 */
function grip(board, held, from) {
  const end = nearest(held, (each) => distance(each, from), Math.min(reachOn(board), distance(...held) / 3));
  return {
    end,
    moved(lines, to) {
      const lead = end ?? held[0];
      const pulled = end ? to : { ...to, x: lead.x + to.x - from.x, y: lead.y + to.y - from.y };
      const goal = snapped(board, pulled, lead);
      const shifted = (/** @type {Line[0]} */ point) =>
        end && !same(point, end) ? point : { x: point.x + goal.x - lead.x, y: point.y + goal.y - lead.y };
      return lines.map(([one, other]) => [shifted(one), shifted(other)]);
    },
  };
}

/** @type {(board: Board, spot: Spot) => Drag | undefined} */
function grabLight(board, spot) {
  const light = nearest(lightsOn(board), (each) => distance(each, spot), reachOn(board));
  return (
    light && {
      move: (now) => board.sketch(circle(board.within(now), light.radius, "glow")),
      drop(end) {
        const to = board.within(end);
        order(board, { action: "map_light", map: board.id, ...light, to_x: to.x, to_y: to.y });
      },
    }
  );
}

/** @type {(board: Board, spot: Spot) => Drag | undefined} */
function grabDoor(board, spot) {
  const door = nearest(doorsOn(board), (each) => distanceToLine(spot, each.line), reachOn(board));
  if (!door) return;
  const { moved } = grip(board, door.line, spot);
  return {
    move: (now) => board.sketch(line(moved([door.line], now)[0], "door")),
    drop: (end) => order(board, { action: "draw_door", door: door.id, line: stretchOf(moved([door.line], end)[0]) }),
  };
}

/** @type {(board: Board, spot: Spot) => Drag | undefined} */
function grabWall(board, spot) {
  const wall = nearest(wallsOn(board), (each) => distanceToLine(spot, each), reachOn(board));
  if (!wall) return;
  const { end, moved } = grip(board, wall, spot);
  const walls = end ? wallsOn(board).filter((each) => each.some((point) => same(point, end))) : [wall];
  return {
    move: (now) => board.sketch(...moved(walls, now).map((each) => line(each, "wall"))),
    drop(last) {
      const draw = moved(walls, last).filter((each) => !same(...each));
      order(board, { action: "walls", map: board.id, erase: walls.map(stretchOf), draw: draw.map(stretchOf) });
    },
  };
}

/**
 * @param {Board} board
 * @returns {import("../board.js").Tool}
 */
export function adjustTool(board) {
  return {
    cancel: () => board.sketch(),
    grab: (spot) => grabLight(board, spot) ?? grabDoor(board, spot) ?? grabWall(board, spot),
    tap(spot) {
      const door = nearest(doorsOn(board), (each) => distanceToLine(spot, each.line), reachOn(board));
      openPanel(door ? `door:${door.id}` : "");
    },
  };
}
