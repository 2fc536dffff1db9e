// A form with `data-seen` rewrites one thing, and says from which values, so that another's change is not overwritten.

/**
 * A push may bring a form newer values while it is being filled, and those have not been read.
 * @type {WeakMap<HTMLFormElement, string>}
 */
const begunFrom = new WeakMap();

document.addEventListener("input", ({ target }) => {
  const { form } = /** @type {HTMLInputElement} */ (target);
  if (form?.dataset.seen && !begunFrom.has(form)) begunFrom.set(form, form.dataset.seen);
});

/**
 * @param {HTMLFormElement} form
 * @returns {{ seen?: unknown }}
 */
export function valuesSeen(form) {
  const seen = begunFrom.get(form) ?? form.dataset.seen;
  return seen ? { seen: JSON.parse(seen) } : {};
}

/**
 * Once saved, its fields follow the table again.
 * @param {HTMLFormElement} form
 */
export function rewritten(form) {
  if (begunFrom.delete(form)) form.reset();
}
