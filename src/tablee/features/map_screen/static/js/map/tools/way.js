// Show where a token would go, by which squares and at what cost.

import { middleOf, same } from "../geometry.js";
import { label, line, square } from "../sketch.js";

/**
 * @typedef {import("../geometry.js").Point} Point
 * @typedef {import("../pieces.js").Token} Token
 * @typedef {{ squares: [number, number][], length: number, allowance: number | null }} Way
 */

// The table rounds a length to hundredths.
const ROUNDING = 0.005;

export class WayPreview {
  /** @param {import("../board.js").Board} board */
  constructor(board) {
    this.board = board;
    /** @type {{ token: Token, to: Point, walks: boolean } | null} */
    this.wanted = null;
    this.asking = false;
  }

  forget() {
    this.wanted = null;
  }

  /**
   * @param {Token} token
   * @param {Point} to
   * @param {boolean} walks or else it is lifted over everything
   */
  show(token, to, walks) {
    if (this.wanted && same(this.wanted.to, to) && this.wanted.walks === walks) return;
    this.wanted = { token, to, walks };
    if (same(token, to)) this.board.sketch();
    else if (walks) this.ask();
    else this.draw([token, to], this.board.measure(this.board.between(token, to)), "lifted");
  }

  /** One request at a time: a drag crosses squares faster than a phone hears back. */
  async ask() {
    const { wanted } = this;
    if (this.asking || !wanted?.walks || same(wanted.token, wanted.to)) return;
    this.asking = true;
    const query = new URLSearchParams({ character: wanted.token.id, x: `${wanted.to.x}`, y: `${wanted.to.y}` });
    /** @type {Way | null} */
    const way = await fetch(`/api/v1/tables/${document.body.dataset.table}/way?${query}`)
      .then((reply) => (reply.ok ? reply.json() : null))
      .catch(() => null);
    this.asking = false;
    if (wanted !== this.wanted) this.ask();
    else if (way) this.drawWay(way, wanted.token, wanted.to);
  }

  /**
   * @param {Way} way
   * @param {Token} token
   * @param {Point} to
   */
  drawWay({ squares, length, allowance }, token, to) {
    const { board } = this;
    if (!squares.length) return this.draw([token, to], board.words.no_way, "lifted refused");
    const path = squares.map(([x, y]) => ({ x, y }));
    if (allowance === null) return this.draw(path, board.measure(length), "");
    const tooFar = length > allowance + ROUNDING;
    const limit = `${tooFar ? board.words.too_far : board.words.out_of} ${board.count(allowance)}`;
    this.draw(path, `${board.measure(length)} (${limit})`, tooFar ? "refused" : "");
  }

  /**
   * @param {Point[]} squares
   * @param {string} words
   * @param {string} kind
   */
  draw(squares, words, kind) {
    if (!this.wanted) return;
    const { token, to } = this.wanted;
    const middles = squares.map((each) => middleOf(each, token.size));
    this.board.sketch(
      square(to, token.size, `goal ${kind}`),
      line(middles, "casing"),
      line(middles, `way ${kind}`),
      label(this.board.camera, { x: to.x + token.size / 2, y: to.y + 0.4 }, words, kind),
    );
    this.board.announce(`${to.x + 1}, ${to.y + 1}. ${words}`);
  }
}
