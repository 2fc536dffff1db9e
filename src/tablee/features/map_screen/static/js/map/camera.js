// Which part of the map is in view. It belongs to the tab, so no push moves it.

import { clamp } from "./geometry.js";

/**
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {import("./geometry.js").Box} Box
 * @typedef {Point & { zoom: number }} Shot The middle of the view, and the pixels of a square.
 */

const CLOSEST = 220;
const GLIDE = 450;
// The squares left in view around a point that is revealed.
const MARGIN = 2;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Camera {
  /**
   * @param {SVGSVGElement} svg
   * @param {() => Box} whole
   * @param {string} key under which the tab remembers it
   */
  constructor(svg, whole, key) {
    this.svg = svg;
    this.whole = whole;
    this.key = key;
    /** @type {Shot | null} */
    const kept = JSON.parse(sessionStorage.getItem(key) ?? "null");
    /** Whether someone has moved it by hand. */
    this.held = Boolean(kept);
    this.shot = kept ?? { x: 0, y: 0, zoom: 48 };
    this.gliding = 0;
    this.onMove = () => {};
  }

  /** @returns {Box} */
  get view() {
    const { x, y, zoom } = this.shot;
    const [width, height] = [this.svg.clientWidth / zoom, this.svg.clientHeight / zoom];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** @param {Box} box */
  zoomToFit({ width, height }) {
    return Math.min(this.svg.clientWidth / (width + 1), this.svg.clientHeight / (height + 1));
  }

  /** @param {Point} point of the window */
  toMap({ x, y }) {
    const [{ left, top }, { view }] = [this.svg.getBoundingClientRect(), this];
    return { x: view.x + (x - left) / this.shot.zoom, y: view.y + (y - top) / this.shot.zoom };
  }

  /** @param {Point} point of the map */
  toWindow({ x, y }) {
    const [{ left, top }, { view }] = [this.svg.getBoundingClientRect(), this];
    return { x: left + (x - view.x) * this.shot.zoom, y: top + (y - view.y) * this.shot.zoom };
  }

  draw() {
    const { x, y, width, height } = this.view;
    if (!width || !height) return;
    this.svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.svg.style.setProperty("--pixel", `${1 / this.shot.zoom}px`);
    this.svg.dataset.zoom = this.shot.zoom < 22 ? "far" : this.shot.zoom < 40 ? "middling" : "near";
    this.onMove();
  }

  /** @param {Shot} shot */
  cutTo({ x, y, zoom }) {
    cancelAnimationFrame(this.gliding);
    const { width, height } = this.whole();
    this.shot = { x: clamp(x, 0, width), y: clamp(y, 0, height), zoom };
    if (this.held) sessionStorage.setItem(this.key, JSON.stringify(this.shot));
    this.draw();
  }

  /** @param {Shot} to */
  glideTo(to) {
    const [from, began] = [this.shot, performance.now()];
    const step = () => {
      const left = stillness.matches ? 0 : Math.max(0, 1 - (performance.now() - began) / GLIDE) ** 3;
      const along = (/** @type {keyof Shot} */ name) => to[name] + (from[name] - to[name]) * left;
      this.cutTo({ x: along("x"), y: along("y"), zoom: along("zoom") });
      if (left) this.gliding = requestAnimationFrame(step);
    };
    step();
  }

  /**
   * @param {number} across in pixels
   * @param {number} down
   */
  panBy(across, down) {
    const { x, y, zoom } = this.shot;
    this.held = true;
    this.cutTo({ x: x - across / zoom, y: y - down / zoom, zoom });
  }

  /**
   * @param {number} factor
   * @param {Point} fixed the point of the map that stays where it is
   */
  zoomBy(factor, fixed = this.shot) {
    const { x, y, zoom: before } = this.shot;
    const zoom = clamp(before * factor, Math.min(16, this.zoomToFit(this.whole()) / 1.5), CLOSEST);
    const ratio = before / zoom;
    this.held = true;
    this.cutTo({ x: fixed.x + (x - fixed.x) * ratio, y: fixed.y + (y - fixed.y) * ratio, zoom });
  }

  /**
   * As near a point as it can be without showing more than a margin past the map's edges.
   * @param {Point} point
   * @param {number} zoom
   * @returns {Shot}
   */
  shotOf({ x, y }, zoom) {
    /** @type {(at: number, pixels: number, side: number) => number} */
    const within = (at, pixels, side) => {
      const half = Math.min(pixels / zoom / 2 - 1, side / 2);
      return clamp(at, half, side - half);
    };
    const { width, height } = this.whole();
    return { x: within(x, this.svg.clientWidth, width), y: within(y, this.svg.clientHeight, height), zoom };
  }

  /**
   * Moves no more than it must to show a point.
   * @param {Point} point
   * @param {{ right?: number, bottom?: number }} covered the pixels of the view that something hides
   */
  reveal(point, { right = 0, bottom = 0 } = {}) {
    const [{ view }, { x, y, zoom }] = [this, this.shot];
    /** @type {(at: number, start: number, side: number) => number} */
    const lack = (at, start, side) => {
      const margin = Math.min(MARGIN, side / 2);
      return at - clamp(at, start + margin, start + side - margin);
    };
    const across = lack(point.x, view.x, view.width - right / zoom);
    const down = lack(point.y, view.y, view.height - bottom / zoom);
    if (view.width && (across || down)) this.glideTo({ x: x + across, y: y + down, zoom });
  }
}
