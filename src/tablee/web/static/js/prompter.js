// Nobody scrolls a television, so a box that is too long scrolls by itself at a reader's pace, then starts again.

const TICK = 2000;
const TICKS_AT_EACH_END = 4;
const LETTERS_A_TICK = 60;
// A list of names has few letters for its height.
const LARGEST_STEP = 1 / 8;

/** @type {WeakMap<Element, { top: number, rest: number }>} */
const places = new WeakMap();

/** @param {Element} box */
function isScrolled(box) {
  // An order of play stays on whoever plays.
  return box.scrollHeight > box.clientHeight + 1 && !box.querySelector("[aria-current]");
}

/** @param {Element} box */
function advance(box) {
  const place = places.get(box) ?? { top: 0, rest: TICKS_AT_EACH_END };
  const end = box.scrollHeight - box.clientHeight;
  places.set(box, place);
  if (place.rest > 0) {
    place.rest -= 1;
    return;
  }
  const pace = (box.scrollHeight * LETTERS_A_TICK) / Number(box.textContent?.length);
  const step = Math.min(pace, box.clientHeight * LARGEST_STEP);
  place.top = place.top < end ? Math.min(end, place.top + step) : 0;
  if (place.top === end) place.rest = 2 * TICKS_AT_EACH_END;
  if (place.top === 0) place.rest = TICKS_AT_EACH_END;
  box.scrollTo({ top: place.top, behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" });
}

/** Shows which boxes have more below. */
function markLongBoxes() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    if (!isScrolled(box)) places.delete(box);
    const atEnd = (places.get(box)?.top ?? 0) >= box.scrollHeight - box.clientHeight;
    box.toggleAttribute("data-more", isScrolled(box) && !atEnd);
  }
}

/** A redraw wipes the marks, and fitting a box again can move it. */
export function resumeLongBoxes() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    const place = places.get(box);
    if (place && isScrolled(box)) box.scrollTop = place.top;
  }
  markLongBoxes();
}

setInterval(() => {
  [...document.querySelectorAll("[data-fit]")].filter(isScrolled).forEach(advance);
  markLongBoxes();
}, TICK);
