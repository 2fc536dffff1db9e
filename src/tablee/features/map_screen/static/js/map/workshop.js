// What only the GM has: the tools that draw, and dropping things on the map.

import { holds } from "./geometry.js";
import { order } from "./orders.js";
import { square } from "./sketch.js";
import { adjustTool } from "./tools/adjust.js";
import { blockTool } from "./tools/block.js";
import { doorTool } from "./tools/door.js";
import { eraseTool } from "./tools/erase.js";
import { fogTool } from "./tools/fog.js";
import { lightTool } from "./tools/light.js";
import { roomTool, wallTool } from "./tools/wall.js";

/** @typedef {import("./board.js").Board} Board */

const THINGS = "text/x-tablee-thing";

/**
 * From the library, the cast or the map's own panel.
 * @param {Board} board
 */
function takeDrops(board) {
  const spotOf = (/** @type {DragEvent} */ { clientX, clientY }) => board.spotAt({ x: clientX, y: clientY });
  board.on(board.root, "dragstart", ({ target, dataTransfer }) => {
    if (target.dataset?.things) dataTransfer.setData(THINGS, target.dataset.things);
  });
  board.on(board.svg, "dragover", (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes(THINGS) || !holds(board.whole, spotOf(event))) return;
    event.preventDefault();
    board.sketch(square(board.squareFor(spotOf(event)), 1, "goal"));
  });
  board.on(board.svg, "dragleave", () => board.sketch());
  board.on(board.svg, "drop", (/** @type {DragEvent} */ event) => {
    const ids = event.dataTransfer?.getData(THINGS);
    if (!ids) return;
    event.preventDefault();
    order(board, { action: "put_on_map", map: board.id, documents: ids.split(" "), ...board.squareFor(spotOf(event)) });
  });
}

/**
 * @param {Board} board
 * @returns {Record<string, import("./board.js").Tool>} by their names in the toolbar
 */
export function equip(board) {
  takeDrops(board);
  return {
    fog: fogTool(board),
    wall: wallTool(board),
    room: roomTool(board),
    door: doorTool(board),
    block: blockTool(board),
    light: lightTool(board),
    adjust: adjustTool(board),
    erase: eraseTool(board),
  };
}
