// A button with `data-aim` holds an action that lacks a square: the next tap on the map gives it.

import { pick } from "../../table.js";
import { holds, middleOf } from "../geometry.js";
import { order } from "../orders.js";
import { circle, square } from "../sketch.js";

/** @type {{ action: Record<string, unknown>, fields: string[], radius: number, name: string } | null} */
let aimed = null;

/** @param {HTMLElement} button */
export function aimWith(button) {
  const { aim = "{}", aimFields = "x y", aimRadius = "0", aimMap = "map" } = button.dataset;
  const name = (button.querySelector("b") ?? button).textContent?.trim() ?? "";
  aimed = { action: JSON.parse(aim), fields: aimFields.split(" "), radius: Number(aimRadius), name };
  button.closest("dialog")?.close();
  if (!button.closest(".map-board")) pick({ stage: aimMap });
  document.dispatchEvent(new Event("aiming"));
}

/**
 * @param {import("../board.js").Board} board
 * @returns {import("../board.js").Tool & { active: () => boolean }}
 */
export function aimTool(board) {
  const banner = /** @type {HTMLElement} */ (board.part(".map-aiming"));

  function prompt() {
    banner.hidden = !aimed;
    board.part(".map-aiming b").textContent = aimed?.name ?? "";
    if (aimed) board.svg.focus();
  }

  /** @param {import("../board.js").Spot} spot */
  function hover(spot) {
    const at = board.squareFor(spot);
    board.sketch(square(at, 1, "goal"), circle(middleOf(at), aimed?.radius ? aimed.radius + 0.5 : 0, "map-area"));
  }

  board.on(document, "aiming", prompt);
  prompt();
  return {
    active: () => Boolean(aimed),
    hover,
    tap(spot) {
      if (!aimed || !holds(board.whole, spot)) return;
      const [{ action, fields }, { x, y }] = [aimed, board.squareFor(spot)];
      hover(spot);
      aimed = null;
      prompt();
      document.dispatchEvent(new Event("acting"));
      order(board, { ...action, [fields[0]]: x, [fields[1]]: y });
    },
    cancel() {
      aimed = null;
      prompt();
      board.sketch();
    },
  };
}
