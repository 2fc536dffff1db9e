// Fingers and the mouse: pan, pinch and wheel move the camera; taps, drags and long presses go to the tool.

import { distance } from "./geometry.js";

/**
 * @typedef {import("./board.js").Tool} Tool
 * @typedef {import("./geometry.js").Point} Point
 *
 * @typedef {object} Press
 * @property {Point} from in the window
 * @property {import("./board.js").Spot} spot
 * @property {boolean} moved
 * @property {boolean} [held]
 * @property {import("./board.js").Drag} [drag]
 */

const LONG_PRESS = 550;
// The pixels that a tap may slip by.
const SLIP = { touch: 10, other: 4 };
const WHEEL = 0.0015;
// A trackpad's pinch comes as a wheel with Ctrl, in small steps.
const TRACKPAD = 0.01;
const LINE_PIXELS = 30;

/** @type {(event: MouseEvent) => Point} */
const pointOf = ({ clientX, clientY }) => ({ x: clientX, y: clientY });

/**
 * @param {import("./board.js").Board} board
 * @param {() => Tool} tool the one in hand
 * @returns {() => void} what gives up a drag under way
 */
export function listenToPointers(board, tool) {
  const { svg, camera } = board;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {Press | null} */
  let press = null;
  let timer = 0;
  const spotOf = (/** @type {MouseEvent} */ event) => board.spotAt(pointOf(event), event.altKey);

  function giveUp() {
    clearTimeout(timer);
    if (press?.drag) tool().cancel?.();
    press = null;
  }

  /** @type {(before: Point, now: Point, other: Point) => void} */
  function pinch(before, now, other) {
    camera.panBy((now.x - before.x) / 2, (now.y - before.y) / 2);
    const middle = camera.toMap({ x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
    camera.zoomBy((distance(now, other) || 1) / (distance(before, other) || 1), middle);
  }

  board.on(svg, "pointerdown", (/** @type {PointerEvent} */ event) => {
    svg.setPointerCapture(event.pointerId);
    // A first finger means that any other has left, even if nothing said so.
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, pointOf(event));
    camera.held = true;
    giveUp();
    if (pointers.size > 1 || event.button !== 0) return;
    const begun = /** @type {Press} */ ({ from: pointOf(event), spot: spotOf(event), moved: false });
    press = begun;
    timer = setTimeout(() => {
      begun.held = Boolean(tool().hold?.(begun.spot));
    }, LONG_PRESS);
  });

  board.on(svg, "pointermove", (/** @type {PointerEvent} */ event) => {
    const [before, now] = [pointers.get(event.pointerId), pointOf(event)];
    if (!before) return tool().hover?.(spotOf(event));
    if (press && !press.moved) {
      if (distance(press.from, now) < (event.pointerType === "touch" ? SLIP.touch : SLIP.other)) return;
      clearTimeout(timer);
      press.moved = true;
      press.drag = tool().grab?.(press.spot);
    }
    pointers.set(event.pointerId, now);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) pinch(before, now, other);
    else if (press?.drag) press.drag.move(spotOf(event));
    else camera.panBy(now.x - before.x, now.y - before.y);
  });

  board.on(svg, "pointerup", (/** @type {PointerEvent} */ event) => {
    pointers.delete(event.pointerId);
    clearTimeout(timer);
    if (press?.drag) press.drag.drop(spotOf(event));
    else if (press && !press.moved && !press.held) tool().tap(press.spot);
    press = null;
  });

  board.on(svg, "pointercancel", (/** @type {PointerEvent} */ event) => {
    pointers.delete(event.pointerId);
    giveUp();
  });

  board.on(svg, "wheel", (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? LINE_PIXELS : 1);
    const speed = event.ctrlKey && Math.abs(pixels) < LINE_PIXELS ? TRACKPAD : WHEEL;
    camera.zoomBy(Math.exp(-pixels * speed), camera.toMap(pointOf(event)));
  });
  // A panel may open under the finger, which would then press what is there.
  board.on(svg, "touchend", (event) => event.cancelable && event.preventDefault());
  board.on(svg, "contextmenu", (event) => event.preventDefault());
  return giveUp;
}
