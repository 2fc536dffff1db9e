// The dialog that brings a map. A Universal VTT file goes at once; a picture first has its grid lined up.

import { open } from "../dialog.js";
import { upload } from "../files.js";
import { part } from "../parts.js";
import { complain } from "../send.js";
import { pick } from "../table.js";
import { lineUp } from "./lining.js";

/** @param {File} file */
function nameOf(file) {
  const stem = file.name.replace(/\.[^.]*$/, "").replaceAll("_", " ");
  return stem.trim().slice(0, 80) || file.name;
}

/** @type {File | undefined} */
let dropped;

/**
 * @param {File} file that was dropped on the library
 * @param {string} folder
 */
export function openWith(file, folder) {
  dropped = file;
  return open(`new-map?${new URLSearchParams({ folder })}`);
}

/** @param {HTMLFormElement} form */
export function attend(form) {
  const input = /** @type {HTMLInputElement} */ (part("[type=file]", form));
  const lining = /** @type {HTMLFieldSetElement} */ (part(".map-lining", form));
  /** @type {File | undefined} */
  let picture;

  /** @param {File} file */
  async function bring(file) {
    if (input.parentElement?.hasAttribute("aria-busy")) return;
    const query = new URLSearchParams({ name: nameOf(file) });
    new FormData(form).forEach((value, name) => {
      if (name !== "columns") query.set(name, String(value));
    });
    const reply = /** @type {{ map?: string } | undefined} */ (await upload(input, `maps?${query}`, file));
    if (!reply) return;
    form.closest("dialog")?.close();
    pick({ stage: reply.map, "on-map": "" });
  }

  /** @param {File | undefined} file */
  async function take(file) {
    if (!file) return;
    // The policy allows no picture from a blob's address, but a canvas may draw one.
    const bitmap = await createImageBitmap(file).catch(() => null);
    if (!bitmap && file.type.startsWith("image/")) return complain(form.dataset.unreadable);
    [lining.hidden, lining.disabled] = [!bitmap, !bitmap];
    if (!bitmap) return bring(file);
    picture = file;
    /** @type {HTMLInputElement | null} */
    const name = form.querySelector("[name=name]");
    if (name) name.value = nameOf(file);
    lineUp(lining, bitmap, file.name);
  }

  // The field covers its box, so a file that is dropped there is chosen.
  input.addEventListener("change", () => take(input.files?.[0]));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (picture) bring(picture);
  });
  form.dataset.ready = "";
  take(dropped);
  dropped = undefined;
}
