// Points and lines, in squares from the map's top left corner.

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {[Point, Point]} Line
 * @typedef {{ x: number, y: number, width: number, height: number }} Box
 */

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(one: Point, other: Point) => number} */
export const distance = (one, other) => Math.hypot(other.x - one.x, other.y - one.y);

/** @type {(one: Point, other: Point) => boolean} */
export const same = (one, other) => one.x === other.x && one.y === other.y;

/** @type {(point: Point) => Point} */
export const squareAt = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });

/** @type {(square: Point, size?: number) => Point} */
export const middleOf = ({ x, y }, size = 1) => ({ x: x + size / 2, y: y + size / 2 });

/** @type {(point: Point, parts: number) => Point} To the nearest of so many parts of a square. */
export const rounded = ({ x, y }, parts) => ({ x: Math.round(x * parts) / parts, y: Math.round(y * parts) / parts });

/** @type {(point: Point, line: Line) => number} */
export function distanceToLine(point, [from, to]) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const along = clamp(((point.x - from.x) * across + (point.y - from.y) * down) / (across ** 2 + down ** 2 || 1), 0, 1);
  return distance(point, { x: from.x + across * along, y: from.y + down * along });
}

/** @type {(points: Point[], margin?: number) => Box} */
export function boxAround(points, margin = 0) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

/** @type {(box: Box, point: Point) => boolean} */
export const holds = (box, { x, y }) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

/** @type {(one: Point, opposite: Point) => Point[]} */
export const cornersOf = (one, opposite) => [one, { x: opposite.x, y: one.y }, opposite, { x: one.x, y: opposite.y }];

/** @type {(points: Point[]) => string} */
export const pathThrough = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join(" ")}`;

/**
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => number} distanceOf
 * @param {number} reach
 * @returns {T | undefined}
 */
export function nearest(things, distanceOf, reach) {
  let [found, least] = [/** @type {T | undefined} */ (undefined), reach];
  for (const thing of things) {
    const away = distanceOf(thing);
    if (away < least) [found, least] = [thing, away];
  }
  return found;
}
