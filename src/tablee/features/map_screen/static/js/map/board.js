// One map on screen: what its camera, its gestures and its tools share.

import { Camera } from "./camera.js";
import { clamp, distance, squareAt } from "./geometry.js";

/**
 * @typedef {import("./geometry.js").Point} Point
 *
 * @typedef {Point & { target?: Element, free?: boolean }} Spot
 * Where a finger, a mouse or the keyboard's cursor is. It is `free` while Alt is held.
 *
 * @typedef {{ move: (spot: Spot) => void, drop: (spot: Spot) => void }} Drag
 *
 * @typedef {object} Tool
 * @property {(spot: Spot) => void} tap
 * @property {(spot: Spot) => Drag | undefined} [grab] Without a drag, the map pans.
 * @property {(spot: Spot) => void} [hover]
 * @property {(spot: Spot) => boolean} [hold] A long press, and whether it did anything.
 * @property {() => void} [cancel]
 */

const { lang } = document.documentElement;
const figure = new Intl.NumberFormat(lang, { maximumFractionDigits: 1 });
const plural = new Intl.PluralRules(lang);

export class Board {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.id = root.dataset.map ?? "";
    this.svg = /** @type {SVGSVGElement} */ (root.querySelector(".map-view"));
    /** @type {Record<string, string>} */
    this.words = JSON.parse(root.dataset.words ?? "{}");
    this.camera = new Camera(this.svg, () => this.whole, `${document.body.dataset.table}.camera.${this.id}`);
    this.life = new AbortController();
  }

  get whole() {
    return { x: 0, y: 0, width: Number(this.root.dataset.columns), height: Number(this.root.dataset.rows) };
  }

  /** @param {string} selector of an element that is always drawn */
  part(selector) {
    return /** @type {HTMLElement | SVGElement} */ (this.root.querySelector(selector));
  }

  /** @param {string} selector */
  parts(selector) {
    return [.../** @type {NodeListOf<SVGElement>} */ (this.svg.querySelectorAll(selector))];
  }

  /**
   * @param {string} selector
   * @param {string} name of one of its data attributes
   */
  numbers(selector, name) {
    return (this.part(selector).dataset[name] ?? "").split(" ").map(Number);
  }

  /**
   * Until this map leaves the page.
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => void} listener
   */
  on(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.life.signal, passive: false });
  }

  /** @param {string} name of one of the toolbar's choices */
  option(name) {
    return /** @type {HTMLInputElement | null} */ (this.root.querySelector(`[name="${name}"]:checked`))?.value ?? "";
  }

  /**
   * @param {Point} point of the window
   * @returns {Spot}
   */
  spotAt(point, free = false) {
    const target = document.elementsFromPoint(point.x, point.y).find((each) => this.svg.contains(each));
    return { ...this.camera.toMap(point), target, free };
  }

  /** @param {Point} point */
  within({ x, y }) {
    return { x: clamp(x, 0, this.whole.width), y: clamp(y, 0, this.whole.height) };
  }

  /**
   * The top left square of something of that size, held by its middle.
   * @param {Point} point
   */
  squareFor({ x, y }, size = 1) {
    const square = squareAt({ x: x - (size - 1) / 2, y: y - (size - 1) / 2 });
    return { x: clamp(square.x, 0, this.whole.width - size), y: clamp(square.y, 0, this.whole.height - size) };
  }

  /** @param {...SVGElement} shapes in place of those that were sketched */
  sketch(...shapes) {
    this.part(".map-sketch").replaceChildren(...shapes);
  }

  /**
   * In squares, as the game counts them.
   * @param {Point} one
   * @param {Point} other
   */
  between(one, other) {
    if ("diagonals" in this.root.dataset) return distance(one, other);
    return Math.abs(other.x - one.x) + Math.abs(other.y - one.y);
  }

  /** @param {number} squares */
  measure(squares) {
    const metres = squares * Number(this.root.dataset.scale);
    const far = metres < 1000 ? `${figure.format(metres)} m` : `${figure.format(metres / 1000)} km`;
    return `${this.count(squares)} · ${far}`;
  }

  /** @param {number} squares */
  count(squares) {
    return `${figure.format(squares)} ${plural.select(squares) === "one" ? this.words.square : this.words.squares}`;
  }

  /** @param {string} words for a screen reader */
  announce(words) {
    this.part(".map-status").textContent = words;
  }
}
