// The picture: only the tiles in view, at the level that suits the zoom.

import { svgElement } from "./sketch.js";

const TILE_PIXELS = 256;
// Tiles overlap by this many of their pixels, or a hairline would show between them.
const OVERLAP = 2;
// A level may be stretched this much before the next is worth its bytes.
const STRETCH = 1.4;
const PAUSE = 120;

export class Tiles {
  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
    this.layer = board.part(".map-tiles");
    /** @type {Map<string, SVGElement>} By address. */
    this.images = new Map();
    /** @type {Set<string>} */
    this.wanted = new Set();
    this.timer = 0;
  }

  /** A pinch passes through levels and places that nobody stops at. */
  soon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.draw(), PAUSE);
  }

  draw() {
    const { view, shot } = this.board.camera;
    const { tiles = "{}", address } = this.board.part(".map-fog").dataset;
    /** @type {Record<string, [number, number, string][]>} By level: each one's column, row and version. */
    const known = JSON.parse(tiles);
    const levels = Object.keys(known).map(Number);
    const sharp = shot.zoom * Math.min(devicePixelRatio, 1.5);
    const level = levels.find((each) => each * STRETCH >= sharp) ?? levels.at(-1);
    if (!view.width) return;
    this.wanted = new Set();
    for (const [column, row, version] of level ? known[level] : []) {
      const side = TILE_PIXELS / Number(level);
      const [x, y] = [column * side, row * side];
      if (x > view.x + view.width || x + side < view.x || y > view.y + view.height || y + side < view.y) continue;
      this.want(`${address}/${level}/${column}/${row}.webp?v=${version}`, { x, y }, side * (1 + OVERLAP / TILE_PIXELS));
    }
    this.sweep();
  }

  /**
   * @param {string} href
   * @param {import("./geometry.js").Point} corner
   * @param {number} side
   */
  want(href, corner, side) {
    this.wanted.add(href);
    if (this.images.has(href)) return;
    const image = svgElement("image", { ...corner, width: side, height: side, href, class: "coming" });
    image.addEventListener("load", () => {
      image.classList.remove("coming");
      this.sweep();
    });
    // It is asked for again at the next push or move, as after a cut.
    image.addEventListener("error", () => this.drop(href));
    this.images.set(href, image);
    this.layer.append(image);
  }

  /** The old ones stay underneath until all the new ones have come, so that nothing blinks. */
  sweep() {
    if ([...this.wanted].some((href) => this.images.get(href)?.classList.contains("coming"))) return;
    for (const href of this.images.keys()) if (!this.wanted.has(href)) this.drop(href);
  }

  /** @param {string} href */
  drop(href) {
    this.images.get(href)?.remove();
    this.images.delete(href);
  }
}
