// What tools that go from one point to another share. They take a drag, or two taps, which a keyboard can give.

import { same } from "../geometry.js";
import { circle } from "../sketch.js";

/**
 * @typedef {import("../geometry.js").Point} Point
 * @typedef {import("../board.js").Spot} Spot
 *
 * @typedef {object} Stretch
 * @property {(spot: Spot) => Point} snap
 * @property {(from: Point, to: Point) => SVGElement[]} draw
 * @property {(from: Point, to: Point) => void} finish
 * @property {boolean} [chains] Each further tap goes on from the last.
 */

const DOT_PIXELS = 5;

/**
 * @param {import("../board.js").Board} board
 * @param {Stretch} stretch
 * @returns {Required<Omit<import("../board.js").Tool, "hold">>}
 */
export function stretchTool(board, { snap, draw, finish, chains }) {
  /** @type {Point | null} */
  let anchor = null;
  const dot = (/** @type {Point} */ point) => circle(point, DOT_PIXELS / board.camera.shot.zoom, "dot");

  /** @type {(from: Point, to: Point) => void} */
  const show = (from, to) => board.sketch(...(same(from, to) ? [] : draw(from, to)), dot(from), dot(to));

  function cancel() {
    anchor = null;
    board.sketch();
  }

  /** @type {(from: Point, to: Point) => void} */
  function end(from, to) {
    if (same(from, to)) return cancel();
    show(from, to);
    finish(from, to);
  }

  return {
    cancel,
    tap(spot) {
      const [from, to] = [anchor, snap(spot)];
      anchor = !from || chains ? to : null;
      if (from) end(from, to);
      if (anchor) board.part(".map-sketch").append(dot(anchor));
      if (!from) show(to, to);
    },
    hover(spot) {
      if (anchor) show(anchor, snap(spot));
    },
    grab(spot) {
      const from = snap(spot);
      anchor = null;
      return { move: (now) => show(from, snap(now)), drop: (last) => end(from, snap(last)) };
    },
  };
}
