// The map without a pointer: arrows move a cursor from square to square, and Enter taps there.

import { wholeMap } from "./framing.js";
import { middleOf } from "./geometry.js";
import { tokensOn } from "./pieces.js";
import { square } from "./sketch.js";

/** @typedef {import("./geometry.js").Point} Point */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PIXELS = 80;
export const ZOOM_STEP = 1.4;

/**
 * @param {import("./board.js").Board} board
 * @param {() => import("./board.js").Tool} tool the one in hand
 * @returns {(square: Point) => void} what puts the cursor somewhere
 */
export function listenToKeys(board, tool) {
  const { camera } = board;
  /** @type {Point | undefined} */
  let cursor;

  /** @param {Point} to */
  function put(to) {
    cursor = board.squareFor(to);
    board.part(".map-cursor").replaceChildren(square(cursor, 1, ""));
    return cursor;
  }

  const here = () => cursor ?? put(tokensOn(board).find((token) => token.followed) ?? camera.shot);

  /** By its square rather than by its pixels, since the camera may still be on its way there. */
  function spot() {
    const { x, y } = here();
    const token = tokensOn(board).find(
      (each) => x >= each.x && x < each.x + each.size && y >= each.y && y < each.y + each.size,
    );
    return { ...middleOf({ x, y }), target: token?.element };
  }

  /** @param {[number, number]} way */
  function step([across, down]) {
    const { x, y } = put({ x: here().x + across, y: here().y + down });
    camera.held = true;
    camera.reveal(spot());
    board.announce([`${x + 1}, ${y + 1}`, spot().target?.dataset.said].join(" "));
    tool().hover?.(spot());
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    Enter: () => tool().tap(spot()),
    " ": () => tool().tap(spot()),
    "!": () => tool().hold?.({ ...spot(), target: undefined }),
    "+": () => camera.zoomBy(ZOOM_STEP),
    "=": () => camera.zoomBy(ZOOM_STEP),
    "-": () => camera.zoomBy(1 / ZOOM_STEP),
    Home: () => camera.glideTo(wholeMap(board)),
  };

  board.on(board.svg, "focus", here);
  board.on(board.svg, "keydown", (/** @type {KeyboardEvent} */ event) => {
    const way = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(way || keys[event.key])) return;
    event.preventDefault();
    if (!way) keys[event.key]();
    else if (event.shiftKey) camera.panBy(-way[0] * PAN_PIXELS, -way[1] * PAN_PIXELS);
    else step(way);
  });
  return put;
}
