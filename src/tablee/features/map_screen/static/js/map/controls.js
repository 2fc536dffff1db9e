// Hand the gestures and the keys to the tool that the toolbar shows.

import { picked } from "../live.js";
import { firstShot, wholeMap } from "./framing.js";
import { toggleFull } from "./fullscreen.js";
import { middleOf } from "./geometry.js";
import { listenToPointers } from "./gestures.js";
import { listenToKeys, ZOOM_STEP } from "./keyboard.js";
import { openPanel } from "./orders.js";
import { tokensOn } from "./pieces.js";
import { aimTool } from "./tools/aim.js";
import { areaTool } from "./tools/area.js";
import { moveTool } from "./tools/move.js";
import { rulerTool } from "./tools/ruler.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./board.js").Tool} Tool
 */

/**
 * A panel that opens over its own token pushes the map aside.
 * @param {Board} board
 */
function keepSelectionInView(board) {
  let shown = "";
  board.on(document, "redrawn", () => {
    const panel = /** @type {HTMLElement | null} */ (board.root.querySelector(".map-panel"));
    const token = tokensOn(board).find(({ element }) => element.classList.contains("selected"));
    if (panel && token && token.id !== shown) {
      const [{ left, top, bottom }, view] = [panel.getBoundingClientRect(), board.svg.getBoundingClientRect()];
      const [middle, wide] = [middleOf(token, token.size), panel.offsetWidth > view.width * 0.8];
      const beside = board.camera.toWindow(token).y < bottom;
      board.camera.reveal(middle, wide ? { bottom: view.bottom - top } : { right: beside ? view.right - left : 0 });
    }
    shown = token?.id ?? "";
  });
}

/** @param {Board} board */
export async function control(board) {
  const { camera, root } = board;
  const [move, aim] = [moveTool(board), aimTool(board)];
  /** @type {Record<string, Tool>} */
  const tools = { move, ruler: rulerTool(board), area: areaTool(board) };
  if ("gm" in root.dataset) Object.assign(tools, (await import("./workshop.js")).equip(board));

  const chosen = () => (board.option("map-tool") === "draw" ? board.option("map-draw") : board.option("map-tool"));
  const inHand = () => (aim.active() ? aim : (tools[chosen()] ?? move));
  const giveUpDrag = listenToPointers(board, inHand);
  const putCursor = listenToKeys(board, inHand);

  function putDown() {
    giveUpDrag();
    for (const tool of [aim, ...Object.values(tools)]) tool.cancel?.();
  }

  /** @type {Record<string, (value: string) => void>} */
  const buttons = {
    zoom: (way) => camera.zoomBy(ZOOM_STEP ** Number(way)),
    frame() {
      const [first, { shot }] = [firstShot(board), camera];
      const there = Math.hypot(first.x - shot.x, first.y - shot.y, first.zoom - shot.zoom) < 0.1;
      camera.glideTo(there ? wholeMap(board) : first);
    },
    mapPanel(what) {
      putDown();
      openPanel(picked("on-map") === what ? "" : what);
      if (!what) board.svg.focus();
    },
    find(id) {
      const token = tokensOn(board).find((each) => each.id === id);
      if (!token) return;
      /** @type {HTMLInputElement} */ (board.part("[name=map-tool][value=move]")).checked = true;
      putDown();
      putCursor(token);
      move.tap({ ...middleOf(token, token.size), target: token.element });
      board.svg.focus();
    },
    full: toggleFull,
    putDown,
  };

  board.on(root, "click", ({ target }) => {
    for (const [name, value] of Object.entries(target.closest("button")?.dataset ?? {})) buttons[name]?.(value);
  });
  board.on(root, "change", ({ target }) => {
    if (!target.matches("[name=map-tool], [name=map-draw]")) return;
    putDown();
    openPanel("");
  });
  board.on(root, "keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") buttons.mapPanel("");
  });
  keepSelectionInView(board);
}
