// What was typed in a dialog and not sent stays on the device, and never comes back unannounced.
// `data-draft` fills the form again. A form that changes something saved shows what is saved, and offers the draft.

import { collect, fill } from "./fields.js";
import { copyOf, part } from "./parts.js";

/** @typedef {Record<string, unknown>} Fields */

/** @type {WeakMap<HTMLFormElement, { key: string, saved: Fields }>} */
const known = new WeakMap();

/**
 * Of a sheet's form, only the texts that were changed: its figures move on as the game is played.
 * @param {HTMLFormElement} form
 */
function textsOf(form) {
  const boxes = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("textarea, input:not([type])"));
  return [...boxes].filter((box) => !box.closest("[data-group], [data-row]"));
}

/**
 * @param {HTMLFormElement} form
 * @param {Fields} saved
 * @returns {Fields | null}
 */
function typedIn(form, saved) {
  if (form.dataset.edits) {
    const changed = textsOf(form).filter((box) => box.value !== box.defaultValue);
    return changed.length ? Object.fromEntries(changed.map((box) => [box.name, box.value])) : null;
  }
  const fields = collect(form);
  return JSON.stringify(fields) === JSON.stringify(saved) ? null : fields;
}

/**
 * @param {HTMLFormElement} form
 * @param {Fields} draft
 */
function restore(form, draft) {
  if (!form.dataset.edits) return fill(form, draft);
  for (const box of textsOf(form)) box.value = String(draft[box.name] ?? box.value);
}

/** @param {HTMLFormElement | null} form */
export function keepDraft(form) {
  const state = form && known.get(form);
  if (!state) return;
  const draft = typedIn(form, state.saved);
  if (draft) localStorage.setItem(state.key, JSON.stringify(draft));
  else localStorage.removeItem(state.key);
}

/** @param {HTMLFormElement | null} form */
export function dropDraft(form) {
  const state = form && known.get(form);
  if (state) localStorage.removeItem(state.key);
}

/**
 * The notice switches between the draft and the form as it came, so neither tap loses anything.
 * @param {HTMLFormElement} form
 * @param {Fields} draft
 */
function announce(form, draft) {
  const pristine = form.cloneNode(true);
  /** @param {boolean} restored */
  const show = (restored) => {
    const notice = copyOf(restored ? "draft-restored" : "draft-offered");
    if (restored) restore(form, draft);
    form.prepend(notice);
    part("button", notice).onclick = () => {
      if (restored) draft = typedIn(form, known.get(form)?.saved ?? {}) ?? draft;
      form.replaceChildren(...pristine.cloneNode(true).childNodes);
      show(!restored);
      part(".draft-notice button", form).focus();
      part("[name]", form).dispatchEvent(new Event("input", { bubbles: true }));
    };
  };
  show(form.dataset.draft === "");
}

/**
 * @param {HTMLFormElement | null} form
 * @param {string} name its dialog's
 */
export function watchDraft(form, name) {
  if (!form?.matches("[data-draft], [data-edits]")) return;
  const key = `${document.body.dataset.table}.draft.${name}`;
  const draft = localStorage.getItem(key);
  known.set(form, { key, saved: collect(form) });
  if (draft) announce(form, JSON.parse(draft));
}
