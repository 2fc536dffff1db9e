// Keep what has just happened in sight: one's own action brings the journal to its newest card, and another's is flagged.

import { look } from "./live.js";
import { part } from "./parts.js";

const NEAR = 40;
// These are tapped on an old card, where the reader wants to stay.
const ABOUT_A_CARD = ["undo", "reveal"];

const cards = part("#cards");
const flag = part("#newest");
let unseen = false;
let returning = false;

// The newest card is at scroll position 0, and older ones at negative positions.
const isAway = () => cards.scrollTop < -NEAR;
const isInThePast = () => cards.querySelector("#edge[data-past]") !== null;
const latestId = () => part("#latest").firstElementChild?.id;

function showFlag() {
  // A hidden panel cannot be scrolled, so on a phone this waits for its tab.
  if (returning && cards.clientHeight) {
    cards.scrollTop = 0;
    returning = false;
  }
  unseen &&= isAway() || !cards.clientHeight;
  flag.hidden = !(unseen || isInThePast());
}

/** @param {number | null} start the card to read back from; null is the newest */
function readFrom(start) {
  if (start || isInThePast()) look({ start, cards: undefined });
  returning = true;
  showFlag();
}

cards.addEventListener("click", (event) => {
  const start = /** @type {Element} */ (event.target).closest("button")?.dataset.start;
  if (start) readFrom(Number(start));
});
flag.addEventListener("click", () => readFrom(null));
document.addEventListener("acted", (event) => {
  if (!ABOUT_A_CARD.includes(/** @type {CustomEvent} */ (event).detail.action)) readFrom(null);
});

let latest = latestId();
document.addEventListener("redrawn", () => {
  const now = latestId();
  unseen ||= now !== latest;
  latest = now;
  showFlag();
});
cards.addEventListener("scroll", showFlag);
new ResizeObserver(showFlag).observe(cards);
