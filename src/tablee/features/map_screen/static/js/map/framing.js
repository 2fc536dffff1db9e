// Where the camera goes when nobody moves it.

import { boxAround, clamp, distance, holds, middleOf } from "./geometry.js";
import { tokensOn } from "./pieces.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./geometry.js").Box} Box
 * @typedef {import("./pieces.js").Token} Token
 */

// Pixels a square: the least that a mouse or a finger can aim at, and the most that is any use.
const MOUSE = 28;
const FINGER = 44;
const ROOMY = 96;
const AROUND_THE_PARTY = 6;
// A television's tokens stay readable with this many rows in view.
const MOST_ROWS = 22;
const FEWEST_ROWS = 9;

/** @type {(box: Box) => import("./geometry.js").Point} */
const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @param {Board} board */
function inSight(board) {
  const [x, y, width, height] = board.numbers(".map-fog", "inSight");
  return width ? { x, y, width, height } : board.whole;
}

/** @param {Board} board */
export function wholeMap({ camera, whole }) {
  return camera.shotOf(centreOf(whole), Math.min(ROOMY, camera.zoomToFit(whole)));
}

/** @type {(board: Board) => Box | undefined} */
function aroundTheParty(board) {
  const heroes = tokensOn(board).filter((token) => token.hero || token.playing);
  return heroes.length ? boxAround(heroes, AROUND_THE_PARTY) : undefined;
}

/**
 * A player starts with their character. The GM starts with the whole map or, playing on a large one, with the party.
 * @param {Board} board
 */
export function firstShot(board) {
  const { camera } = board;
  const [own, party, box] = [tokensOn(board).find((token) => token.followed), aroundTheParty(board), inSight(board)];
  const zoom = Math.min(ROOMY, camera.zoomToFit(box));
  if (own) return camera.shotOf(middleOf(own, own.size), clamp(zoom, FINGER, ROOMY));
  if (!party || zoom > MOUSE || !("shown" in board.root.dataset)) return camera.shotOf(centreOf(box), zoom);
  return camera.shotOf(centreOf(party), clamp(camera.zoomToFit(party), zoom, FINGER));
}

/**
 * A player's token and the nearest of some others. Null if that one is in view, or too far for both to be.
 * @param {Board} board
 * @param {Token} own
 * @param {Token[]} others
 */
export function shotWith({ camera, svg }, own, others) {
  const here = middleOf(own, own.size);
  const middles = others.map((token) => middleOf(token, token.size));
  const [nearest] = middles.sort((one, other) => distance(here, one) - distance(here, other));
  if (!nearest || !svg.clientWidth || holds(camera.view, nearest)) return null;
  const box = boxAround([here, nearest], 1);
  const zoom = Math.min(camera.shot.zoom, camera.zoomToFit(box));
  return zoom < Math.min(MOUSE, camera.shot.zoom) ? null : { ...centreOf(box), zoom };
}

/**
 * All that the party sees or, if that is too much, the party. Null while the present shot will do.
 * @param {Board} board
 */
export function televisionShot(board) {
  const { camera, svg } = board;
  const seen = inSight(board);
  const box = (camera.zoomToFit(seen) < svg.clientHeight / MOST_ROWS && aroundTheParty(board)) || seen;
  const shot = camera.shotOf(centreOf(box), Math.min(camera.zoomToFit(box), svg.clientHeight / FEWEST_ROWS));
  const drift = Math.hypot(shot.x - camera.shot.x, shot.y - camera.shot.y);
  const cutOff = !holds(camera.view, box) || !holds(camera.view, { x: box.x + box.width, y: box.y + box.height });
  return cutOff || drift > 1 || Math.abs(shot.zoom / camera.shot.zoom - 1) > 0.1 ? shot : null;
}
