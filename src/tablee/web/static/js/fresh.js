// Which cards a push has just brought, or added to.

/**
 * @typedef {object} Fresh
 * @property {HTMLElement} card
 * @property {number} from how many of its notes the page already had
 *
 * @typedef {object} News
 * @property {Fresh[]} fresh newest first
 * @property {boolean} catchingUp whether it happened while the page was not connected
 */

const cards = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#cards > .card"))];

/** @param {HTMLElement} card */
export const rootOf = (card) => Number(card.id.split("-")[1]);

/** @type {Map<number, number>} */
let told = new Map();
let newest = 0;

/** Older cards come when someone reads back, and are no news. */
function lookAgain() {
  const now = cards();
  const fresh = now.flatMap((card) => {
    const from = told.get(rootOf(card)) ?? (rootOf(card) > newest ? 0 : Number.POSITIVE_INFINITY);
    return Number(card.dataset.told) > from && !card.matches(".undone") ? [{ card, from }] : [];
  });
  told = new Map(now.map((card) => [rootOf(card), Number(card.dataset.told)]));
  newest = Math.max(newest, ...told.keys());
  return fresh;
}

/** @type {((news: News) => void)[]} */
const listeners = [];

/** @param {(news: News) => void} listener called after each push */
export function onNews(listener) {
  listeners.push(listener);
}

lookAgain();
document.addEventListener("pushed", (event) => {
  const news = { fresh: lookAgain(), catchingUp: /** @type {CustomEvent} */ (event).detail.catchingUp };
  for (const listener of listeners) listener(news);
});
