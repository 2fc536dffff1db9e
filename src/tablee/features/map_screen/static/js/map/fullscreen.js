// The map over the whole window, with the dock under it. Where the browser allows, over the whole screen too.

const { body } = document;
const isFull = () => body.hasAttribute("data-map-full");

/** @param {boolean} full */
function setFull(full) {
  if (full === isFull()) return;
  body.toggleAttribute("data-map-full", full);
  // An iPhone has no such thing, and the window's worth is enough there.
  if (full) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

export const toggleFull = () => setFull(!isFull());

document.addEventListener("fullscreenchange", () => document.fullscreenElement || setFull(false));
// What was asked for is on another part of the screen.
document.addEventListener("went", (event) => /** @type {CustomEvent} */ (event).detail === "map" || setFull(false));
document.addEventListener("redrawn", () => document.querySelector(".map-board") || setFull(false));
addEventListener(
  "keydown",
  ({ key }) => key === "Escape" && !document.querySelector("dialog[open], .map-panel") && setFull(false),
  { capture: true },
);
