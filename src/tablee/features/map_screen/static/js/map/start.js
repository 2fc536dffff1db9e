// Bring a map to life once it is in view, and keep it so through the pushes.

import { Board } from "./board.js";
import { firstShot, shotWith, televisionShot } from "./framing.js";
import { middleOf, same } from "./geometry.js";
import { tokensOn } from "./pieces.js";
import { showPings } from "./pings.js";
import { Tiles } from "./tiles.js";

/**
 * When a player's token nears the edge of their view, the view goes with it.
 * @param {Board} board
 */
function followOwnToken(board) {
  const own = () => tokensOn(board).find((token) => token.followed);
  let before = own();
  board.on(document, "redrawn", () => {
    const now = own();
    if (now && !(before && same(before, now))) {
      if (!before) board.camera.cutTo(firstShot(board));
      else board.camera.reveal(middleOf(now, now.size));
    }
    before = now;
  });
}

/**
 * A phone shows a few squares only, so a foe who comes into sight would do so unnoticed.
 * @param {Board} board
 */
function turnToNewcomers(board) {
  let known = new Set(tokensOn(board).map((token) => token.id));
  board.on(document, "redrawn", () => {
    const tokens = tokensOn(board);
    const [own, foes] = [tokens.find((token) => token.followed), tokens.filter((token) => !token.hero)];
    const newcomers = foes.filter((token) => !known.has(token.id));
    known = new Set(tokens.map((token) => token.id));
    // The map must not slide under a token that is being dragged.
    const shot = own && !board.part(".map-ghost").hasChildNodes() && shotWith(board, own, newcomers);
    if (shot) board.camera.glideTo(shot);
  });
}

/** @param {HTMLElement} root */
export async function start(root) {
  const board = new Board(root);
  const { camera } = board;
  const tiles = new Tiles(board);
  const television = "television" in root.dataset;

  function frame() {
    if (!board.svg.clientWidth) return;
    const shot = television ? televisionShot(board) : !camera.held && firstShot(board);
    camera.cutTo(shot || camera.shot);
  }

  const resizing = new ResizeObserver(frame);
  resizing.observe(board.svg);
  camera.onMove = () => tiles.soon();
  board.on(document, "redrawn", () => {
    if (!root.isConnected) {
      resizing.disconnect();
      return board.life.abort();
    }
    // A push takes the camera's attributes off the picture.
    camera.draw();
    tiles.draw();
    const shot = television && televisionShot(board);
    if (shot) camera.glideTo(shot);
  });
  frame();
  showPings(board);
  if (!television) {
    followOwnToken(board);
    turnToNewcomers(board);
    const { control } = await import("./controls.js");
    await control(board);
  }
  board.part(".map-sketch").dataset.ready = "";
}
