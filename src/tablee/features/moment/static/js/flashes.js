// A value marked `data-changing` flashes when it changes, and a number floats its difference.

const SHOWN_FOR = 2200;
const MARGIN = 30;

/** @typedef {{ key: string, by: number }} Change `by` is NaN for a word. */

const marked = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-changing]"))];
const read = () => new Map(marked().map(({ dataset }) => [dataset.changing ?? "", dataset.now ?? ""]));

/** @param {string} value */
const asNumber = (value) => Number(value.replace("−", "-").trim() || Number.NaN);

let known = read();

/** @returns {Change[]} since the last call */
export function changes() {
  const before = known;
  known = read();
  return [...known].flatMap(([key, now]) => {
    const then = before.get(key);
    return then === undefined || then === now ? [] : [{ key, by: asNumber(now) - asNumber(then) }];
  });
}

/**
 * Beside the value, unless that is scrolled away or covered.
 * @param {HTMLElement} value
 * @param {number} by
 * @param {string} mood
 */
function float(value, by, mood) {
  const { left, top, width, height } = value.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  const over = document.getElementById("moment")?.getBoundingClientRect();
  if (over && x > over.left && x < over.right && y > over.top && y < over.bottom) return;
  if (!width || !document.elementsFromPoint(x, y).includes(value) || document.querySelector("dialog[open]")) return;
  const figure = Object.assign(document.createElement("span"), { className: `difference ${mood}` });
  figure.setAttribute("aria-hidden", "true");
  figure.dataset.by = `${by < 0 ? "−" : "+"}${Math.abs(by).toLocaleString(document.documentElement.lang)}`;
  // In the bar, it would cover the figure next to its own.
  const under = value.closest(".bar") !== null;
  figure.style.left = `${Math.max(under ? x + MARGIN : left, 2 * MARGIN)}px`;
  figure.style.top = `${under ? y + 1.5 * MARGIN : Math.max(y, MARGIN)}px`;
  document.body.append(figure);
  setTimeout(() => figure.remove(), SHOWN_FOR);
}

/** @param {Change[]} changed */
export function flash(changed) {
  for (const value of changed.length ? marked() : []) {
    const change = changed.find(({ key }) => key === value.dataset.changing);
    if (!change) continue;
    const isWorse = "harm" in value.dataset ? change.by > 0 : change.by < 0;
    const mood = change.by ? (isWorse ? "worse" : "better") : "other";
    value.dataset.flash = mood;
    setTimeout(() => delete value.dataset.flash, SHOWN_FOR);
    if (change.by) float(value, change.by, mood);
  }
}
