// A half-filled split is kept until it is sent, like a dialog. Its rows appear one push after another.

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */
/** @typedef {{form: string, action: string, values: Record<string, string | boolean>}} Draft */

const KEY = `${document.body.dataset.table}.draft.split`;
/** @type {WeakSet<Field>} */
const restored = new WeakSet();

/** @returns {Draft | null} */
const stored = () => JSON.parse(localStorage.getItem(KEY) ?? "null");

/** @returns {HTMLFormElement | null} */
const split = () => document.querySelector("#sheet form.split");

/** @param {HTMLFormElement} form */
const fieldsOf = (form) => /** @type {Field[]} */ ([...form.querySelectorAll("input:not([type=hidden]), select")]);

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
const ticks = (field) => field.type === "checkbox" || field.type === "radio";

/** @param {Field} field */
const placeOf = (field) => [field.closest("[id]")?.getAttribute("id"), field.name, ticks(field) && field.value].join();

/** @param {Event} event */
function keep({ target }) {
  const form = split();
  if (!form || !(target instanceof Node) || !form.contains(target)) return;
  const [id, earlier] = [form.getAttribute("id"), stored()];
  const values = earlier?.form === id ? earlier.values : {};
  for (const field of fieldsOf(form)) {
    restored.add(field);
    values[placeOf(field)] = ticks(field) ? field.checked : field.value;
  }
  localStorage.setItem(KEY, JSON.stringify({ form: id, action: form.dataset.action, values }));
}

function restore() {
  const [form, draft] = [split(), stored()];
  if (!form || draft?.form !== form.getAttribute("id")) return;
  let changed = null;
  for (const field of fieldsOf(form).filter((each) => !restored.has(each))) {
    restored.add(field);
    const value = draft.values[placeOf(field)];
    if (value === undefined || value === (ticks(field) ? field.checked : field.value)) continue;
    if (ticks(field)) field.checked = value === true;
    else field.value = String(value);
    for (const fold of form.querySelectorAll("details")) fold.open ||= fold.contains(field);
    changed = field;
  }
  changed?.dispatchEvent(new Event("input", { bubbles: true }));
}

// On the window, so that a counter's button has already done its work.
addEventListener("click", keep);
addEventListener("input", keep);
document.addEventListener("redrawn", restore);
document.addEventListener("acted", (event) => {
  if (/** @type {CustomEvent<{action: string}>} */ (event).detail.action === stored()?.action) {
    localStorage.removeItem(KEY);
  }
});
