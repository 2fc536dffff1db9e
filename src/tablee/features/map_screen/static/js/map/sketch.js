// What a tool draws while it is in use. Only this screen sees it.

import { pathThrough } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */

// Type is set in hundredths of a square, since browsers mis-space letters of a fraction of a pixel.
const LABEL_SIZE = 100;
const LABEL_PIXELS = 15;
// Above the finger, which hides what is under it.
const LABEL_LIFT = 46;

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
export function svgElement(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** @type {(points: Point[], kind: string) => SVGElement} */
export const line = (points, kind) => svgElement("path", { d: pathThrough(points), class: kind });

/** @type {(corners: Point[], kind: string) => SVGElement} */
export const polygon = (corners, kind) => svgElement("path", { d: `${pathThrough(corners)}z`, class: kind });

/** @type {(middle: Point, r: number, kind: string) => SVGElement} */
export const circle = ({ x, y }, r, kind) => svgElement("circle", { cx: x, cy: y, r, class: kind });

/** @type {(corner: Point, size: number, kind: string) => SVGElement} */
export const square = ({ x, y }, size, kind) => svgElement("rect", { x, y, width: size, height: size, class: kind });

/**
 * Words of a fixed size on screen, kept within the view.
 * @param {import("./camera.js").Camera} camera
 * @param {Point} point
 * @param {string} words
 */
export function label({ view, shot: { zoom } }, point, words, kind = "") {
  const half = (words.length * LABEL_PIXELS * 0.3) / zoom;
  const x = Math.max(view.x + half, Math.min(point.x, view.x + view.width - half));
  const y = Math.max(view.y + (2 * LABEL_PIXELS) / zoom, point.y - LABEL_LIFT / zoom);
  const transform = `translate(${x} ${y}) scale(${LABEL_PIXELS / LABEL_SIZE / zoom})`;
  const text = svgElement("text", { transform, class: `map-measure ${kind}` });
  text.textContent = words;
  return text;
}
