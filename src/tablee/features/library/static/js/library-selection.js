// Choose several lines of the library: by their boxes, or with Ctrl and Shift.

import { part } from "./parts.js";

export const library = part("#library");
const boxes = () => /** @type {HTMLInputElement[]} */ ([...library.querySelectorAll(".tick input")]);
/** @type {HTMLInputElement | undefined} */
let anchor;

/**
 * @param {EventTarget | null} target
 * @returns {HTMLElement | null}
 */
export const rowOf = (target) => (target instanceof Element ? target.closest("[data-thing]") : null);

export const selected = () => boxes().flatMap((box) => (box.checked ? [box.value] : []));

/**
 * A gesture on a selected line is meant for the whole selection.
 * @param {string} id
 */
export const selectedOr = (id) => (selected().includes(id) ? selected() : [id]);

function count() {
  const said = String(selected().length);
  if (part("#selected").textContent !== said) part("#selected").textContent = said;
}

export function stopSelecting() {
  for (const box of boxes()) box.checked = false;
  library.removeAttribute("data-selecting");
  anchor = undefined;
  count();
}

export function toggleSelecting() {
  if (library.toggleAttribute("data-selecting")) boxes()[0]?.focus();
  else stopSelecting();
}

/** @param {HTMLInputElement} box */
function selectUpTo(box) {
  const all = boxes();
  const ends = [all.indexOf(anchor?.isConnected ? anchor : box), all.indexOf(box)];
  for (const each of all.slice(Math.min(...ends), Math.max(...ends) + 1)) each.checked = true;
}

library.addEventListener("click", (event) => {
  const [target, row] = [/** @type {Element} */ (event.target), rowOf(event.target)];
  if (!row) return;
  const box = /** @type {HTMLInputElement} */ (part(".tick input", row));
  // While selecting, a folder still unfolds, and is chosen by its box.
  const taps = library.hasAttribute("data-selecting") && !row.hasAttribute("data-folder");
  if (target.closest(".entry") && (taps || event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.stopPropagation();
    library.setAttribute("data-selecting", "");
    box.checked = !box.checked;
  } else if (target !== box) {
    anchor = box;
    return;
  }
  if (event.shiftKey) selectUpTo(box);
  anchor = box;
  count();
});

document.addEventListener("redrawn", count);
