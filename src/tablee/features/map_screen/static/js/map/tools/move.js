// The hand: drag a token, or tap it and then a square; tap a door, a pin or a template; hold to ping.

import { fetchPart } from "../../dialog.js";
import { picked } from "../../live.js";
import { holds, same } from "../geometry.js";
import { openPanel, order } from "../orders.js";
import { tokensOn, tokenUnder } from "../pieces.js";
import { svgElement } from "../sketch.js";
import { WayPreview } from "./way.js";

/**
 * @typedef {import("../board.js").Spot} Spot
 * @typedef {import("../pieces.js").Token} Token
 */

/**
 * @param {import("../board.js").Board} board
 * @returns {import("../board.js").Tool}
 */
export function moveTool(board) {
  const preview = new WayPreview(board);
  const ghost = board.part(".map-ghost");
  // The token that the next tap on a square moves, and the last of this seat's to have been touched.
  let [armed, last] = ["", ""];
  const armedToken = () => tokensOn(board).find((token) => token.id === armed && token.movable);

  /** @type {(token: Token, spot: Spot) => boolean} The GM lifts anyone, but walks whoever's turn it is. */
  const walks = (token, spot) => !("gm" in board.root.dataset) || (token.playing && !spot.free);

  /** @type {(token: Token, spot: Spot) => void} */
  const aim = (token, spot) => preview.show(token, board.squareFor(spot, token.size), walks(token, spot));

  function cancel() {
    armed = "";
    preview.forget();
    ghost.replaceChildren();
    board.sketch();
  }

  /** @type {(token: Token, spot: Spot) => Promise<void>} */
  async function go(token, spot) {
    const to = board.squareFor(spot, token.size);
    last = token.id;
    if (same(token, to) || !holds(board.whole, spot)) return cancel();
    armed = "";
    preview.forget();
    ghost.replaceChildren();
    if (picked("on-map")) openPanel("");
    await order(board, { action: "token", character: token.id, map: board.id, ...to, walk: walks(token, spot) });
  }

  /** @param {Token} token */
  function select(token) {
    const again = picked("on-map") === `token:${token.id}` && (armed === token.id || !token.movable);
    cancel();
    openPanel(again ? "" : `token:${token.id}`, last && last !== token.id ? { actor: last } : {});
    if (token.movable && !again) [armed, last] = [token.id, token.id];
  }

  // After an attack from the panel, a tap beside it is meant to close it.
  board.on(document, "acting", cancel);

  return {
    cancel,
    tap(spot) {
      const [token, walker] = [tokenUnder(spot.target), armedToken()];
      const { opens, toggles } = /** @type {SVGElement | null} */ (spot.target?.closest("[data-opens]"))?.dataset ?? {};
      if (token) return select(token);
      if (walker && !opens?.startsWith("door:")) return go(walker, spot);
      cancel();
      openPanel(toggles ? "" : (opens ?? ""));
      if (toggles) order(board, JSON.parse(toggles));
    },
    hover(spot) {
      const walker = armedToken();
      if (walker) aim(walker, spot);
    },
    grab(spot) {
      const token = tokenUnder(spot.target);
      if (!token?.movable) return;
      cancel();
      const copy = svgElement("g", { class: token.element.getAttribute("class") ?? "" });
      copy.append(token.element.children[0].cloneNode(true));
      ghost.append(copy);
      return {
        move(now) {
          copy.setAttribute("transform", `translate(${now.x - token.size / 2} ${now.y - token.size / 2})`);
          aim(token, now);
        },
        drop: (end) => go(token, end),
      };
    },
    hold({ x, y, target }) {
      // A pause before a drag must not point everyone to a hidden token.
      if ("looking" in board.root.dataset || tokenUnder(target)?.movable || !holds(board.whole, { x, y })) return false;
      fetchPart("ping", { map: board.id, x, y });
      return true;
    },
  };
}
