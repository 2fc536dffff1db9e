// Read what the server drew on the map.

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {import("./geometry.js").Line} Line
 * @typedef {ReturnType<typeof tokenOf>} Token
 */

/** @param {SVGElement} element */
function tokenOf(element) {
  const { token = "", x, y, size } = element.dataset;
  const is = (/** @type {string} */ kind) => element.classList.contains(kind);
  return {
    element,
    id: token,
    x: Number(x),
    y: Number(y),
    size: Number(size),
    movable: is("movable"),
    followed: is("followed"),
    playing: is("playing"),
    hero: !is("foe"),
  };
}

/** @type {(board: Board) => Token[]} */
export const tokensOn = (board) => board.parts("[data-token]").map(tokenOf);

/** @type {(target: Element | undefined) => Token | undefined} */
export function tokenUnder(target) {
  const element = target?.closest("[data-token]");
  return element instanceof SVGElement ? tokenOf(element) : undefined;
}

/** @type {(path: Element | null) => number[][]} The numbers of each of its strokes. */
function strokesOf(path) {
  const strokes = (path?.getAttribute("d") ?? "").split("M").slice(1);
  return strokes.map((stroke) => (stroke.match(/-?[\d.]+/g) ?? []).map(Number));
}

/** @type {(path: Element | null) => Line[]} */
const linesOf = (path) =>
  strokesOf(path).map(([x1, y1, x2, y2]) => [
    { x: x1, y: y1 },
    { x: x2, y: y2 },
  ]);

/** @type {{ d?: string | null, lines: Line[] }} There may be thousands, and each move of a mouse asks for them. */
let walls = { lines: [] };

/** @param {Board} board */
export function wallsOn(board) {
  const path = board.part(".map-walls");
  if (walls.d !== path.getAttribute("d")) walls = { d: path.getAttribute("d"), lines: linesOf(path) };
  return walls.lines;
}

/** @type {(board: Board) => Point[]} */
export const blocksOn = (board) => strokesOf(board.part(".map-blocks")).map(([x, y]) => ({ x, y }));

/** @type {(board: Board) => { id: string, line: Line }[]} */
export const doorsOn = (board) =>
  board
    .parts("[data-door]")
    .map((door) => ({ id: door.dataset.door ?? "", line: linesOf(door.querySelector("path"))[0] }));

/** @type {(board: Board) => (Point & { radius: number })[]} */
export const lightsOn = (board) =>
  board.parts("[data-light]").map((light) => {
    const [x, y, radius] = (light.dataset.light ?? "").split(" ").map(Number);
    return { x, y, radius };
  });
