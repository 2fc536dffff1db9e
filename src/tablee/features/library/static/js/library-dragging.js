// Drag lines of the library into a folder, between two others, or to the bin.

import { library, rowOf, selectedOr } from "./library-selection.js";
import { part } from "./parts.js";
import { send } from "./send.js";

// The map takes it too.
const TYPE = "text/x-tablee-thing";
const LINGERING = 700;

/** @typedef {{element: HTMLElement, where: string, action: object}} Landing */

/** @type {string[]} */
let dragged = [];
/** @type {Element | undefined} */
let marked;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let lingering;

/** @param {string} id */
const isFolder = (id) => document.getElementById(`filed-${id}`)?.hasAttribute("data-folder");

/**
 * @param {HTMLElement} row
 * @param {number} height how far down the row the pointer is, from 0 to 1
 * @returns {Landing}
 */
function onRow(row, height) {
  const [id, things] = [row.dataset.thing ?? "", dragged];
  const amongItsLike = things.every((each) => isFolder(each) === isFolder(id));
  const atAnEdge = !isFolder(id) || height < 0.25 || height > 0.75;
  if (part("#shelves").hasAttribute("data-by-hand") && amongItsLike && atAnEdge) {
    const where = height < 0.5 ? "before" : "after";
    return { element: row, where, action: { action: "file", things, [where]: id } };
  }
  const folder = isFolder(id) ? id : row.dataset.within;
  const element = document.getElementById(`filed-${folder}`) ?? row;
  return { element, where: "into", action: { action: "file", things, folder } };
}

/**
 * @param {DragEvent} event
 * @returns {Landing | undefined}
 */
function landing({ target, clientY }) {
  if (!dragged.length || !(target instanceof Element)) return;
  const row = rowOf(target);
  if (row) {
    const { top, height } = row.getBoundingClientRect();
    return dragged.includes(row.dataset.thing ?? "") ? undefined : onRow(row, (clientY - top) / height);
  }
  /** @type {HTMLElement | null} */
  const element = target.closest(".to-bin, [data-tool=bin], #shelves");
  if (!element) return;
  return { element, where: "into", action: { action: element.id === "shelves" ? "file" : "bin", things: dragged } };
}

/** @param {Landing} [place] */
function mark(place) {
  if (place?.element !== marked) {
    marked?.removeAttribute("data-drop");
    clearTimeout(lingering);
    /** @type {HTMLElement | null | undefined} */
    const folded = place?.element.querySelector(":scope > [aria-expanded=false]");
    if (folded) lingering = setTimeout(() => folded.click(), LINGERING);
  }
  marked = place?.element;
  place?.element.setAttribute("data-drop", place.where);
}

library.addEventListener("dragstart", ({ target, dataTransfer }) => {
  const id = rowOf(target)?.dataset.thing;
  if (!id) return;
  dragged = selectedOr(id);
  dataTransfer?.setData(TYPE, dragged.join(" "));
});

for (const type of /** @type {const} */ (["dragenter", "dragover"])) {
  library.addEventListener(type, (event) => {
    const place = landing(event);
    if (place) event.preventDefault();
    mark(place);
  });
}

library.addEventListener("dragleave", ({ relatedTarget }) => {
  if (relatedTarget instanceof Node && !library.contains(relatedTarget)) mark();
});

library.addEventListener("drop", (event) => {
  const place = landing(event);
  if (!place) return;
  event.preventDefault();
  send(place.action);
});

document.addEventListener("dragend", () => {
  dragged = [];
  mark();
});
