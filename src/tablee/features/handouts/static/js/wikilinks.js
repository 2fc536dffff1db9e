// Follow the links of a text, and open its editor. That comes with the page, or the first keys struck would miss it.

import { dialog, fetchPart, open } from "./dialog.js";
import { press } from "./editor.js";
import { pick } from "./table.js";

const PATIENCE = 10000;
/** @type {{ thing: string, heading: string, until: number } | null} */
let sought = null;

/** @param {string} id */
function openThing(id) {
  dialog?.close();
  pick({ open: id });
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
  if (!sought || Date.now() > sought.until) return;
  const id = CSS.escape(sought.thing);
  const box = sought.heading ? null : document.querySelector(`.editor[data-document="${id}"] .typing textarea`);
  if (box instanceof HTMLElement) box.focus();
  if (box || scrollTo(document.querySelector(`[data-text-of="${id}"]`), sought.heading)) sought = null;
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

document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest(".editor :is([data-toggle], [data-publish])");
  if (button) press(button);
});

// A page that has just been named opens, ready to be written.
document.addEventListener("acted", async (event) => {
  const { action, handout } = /** @type {CustomEvent} */ (event).detail;
  const newest = action === "handout" && !handout && (await fetchPart("newest-page"));
  if (!newest) return;
  sought = { thing: JSON.parse(newest).id, heading: "", until: Date.now() + PATIENCE };
  openThing(sought.thing);
  afterDrawing();
});

for (const type of ["redrawn", "opened"]) document.addEventListener(type, afterDrawing);
afterDrawing();
