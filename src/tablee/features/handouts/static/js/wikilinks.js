// Follow the links of a text. The editor is fetched only by a screen that shows one.

import { open } from "./dialog.js";

const PATIENCE = 3000;
/** @type {{ thing: string, heading: string, until: number } | null} */
let sought = null;

/**
 * As a tap on one of the page's own buttons would.
 * @param {string} id
 */
export function openThing(id) {
  const button = Object.assign(document.createElement("button"), { type: "button", hidden: true });
  button.dataset.pick = JSON.stringify({ open: id });
  (document.querySelector("dialog[open]") ?? document.body).append(button);
  button.click();
  button.remove();
}

/**
 * @param {ParentNode | null} text
 * @param {string} heading
 */
function scrollTo(text, heading) {
  const found = text?.querySelector(`[data-anchor="${CSS.escape(heading)}"]`);
  found?.scrollIntoView({ block: "start" });
  return Boolean(found);
}

function afterDrawing() {
  if (document.querySelector("[data-links]")) import("./editor.js");
  if (!sought || Date.now() > sought.until) return;
  if (scrollTo(document.querySelector(`[data-text-of="${CSS.escape(sought.thing)}"]`), sought.heading)) sought = null;
}

document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a.wikilink");
  if (!(link instanceof HTMLElement)) return;
  event.preventDefault();
  const { thing, heading, missing } = link.dataset;
  if (!thing) return open(`write?${new URLSearchParams({ name: missing ?? "" })}`);
  if (heading && scrollTo(link.closest(`[data-text-of="${CSS.escape(thing)}"]`), heading)) return;
  sought = heading ? { thing, heading, until: Date.now() + PATIENCE } : null;
  openThing(thing);
});

for (const type of ["redrawn", "opened"]) document.addEventListener(type, afterDrawing);
afterDrawing();
