// Show where someone points.

import { circle, label, svgElement } from "./sketch.js";

/** @typedef {{ ping?: string, x: number, y: number, name: string, leads: boolean }} Signal */

const SHOWN_FOR = 3000;
const RING_PIXELS = 34;

/** @param {import("./board.js").Board} board */
export function showPings(board) {
  board.on(document, "signal", (/** @type {CustomEvent<Signal>} */ { detail: signal }) => {
    if (signal.ping !== board.id) return;
    const { camera } = board;
    const name = signal.leads ? board.words.gm : signal.name;
    const ping = svgElement("g", { class: "map-ping" });
    const radius = RING_PIXELS / camera.shot.zoom;
    ping.append(circle(signal, radius, "ring"), circle(signal, radius / 5, "dot"), label(camera, signal, name));
    board.part(".map-pings").append(ping);
    setTimeout(() => ping.remove(), SHOWN_FOR);
    board.announce(`${name} ${board.words.points} ${Math.floor(signal.x) + 1}, ${Math.floor(signal.y) + 1}`);
    if (signal.leads || "television" in board.root.dataset) {
      camera.reveal(signal);
      // The label was kept within the view as it was.
      setTimeout(() => ping.lastChild?.replaceWith(label(camera, signal, name)), SHOWN_FOR / 6);
    }
  });
}
