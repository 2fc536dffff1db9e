// Where the moment stands: clear of the bars and of any question, and if it can, of the button that was tapped.

const GAP = 8;
const WIDEST = 420;
const COLUMN = 260;
/** Of the screen's height. Past it, the moment is drawn smaller. */
const FAIR_SHARE = 0.45;

/** @typedef {{ left: number, width: number, floor: number, ceiling: number, high?: boolean }} Place */

/** @param {string} selector */
function boxes(selector) {
  const all = [...document.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
  return all.filter(({ width, height }) => width > 1 && height > 1);
}

/** @returns {Place[]} the best first */
function places() {
  const ceiling = Math.max(0, ...boxes(".bar").map((box) => box.bottom)) + GAP;
  const [stage] = boxes(".dock, main").slice(-1);
  const width = Math.min(WIDEST, stage.width - 2 * GAP);
  const below = boxes(".dock, #unfold[data-purpose=less], .tabs, [data-tab=journal] .composer");
  const floor = Math.min(innerHeight, ...below.map((box) => box.top)) - GAP;
  const low = { left: stage.left + (stage.width - width) / 2, width, floor, ceiling };
  const beside = boxes("#cards")
    .filter((box) => box.width > COLUMN && box.width < innerWidth / 2)
    .map((box) => ({ left: box.left + GAP, width: box.width - 2 * GAP, floor: box.bottom - GAP, ceiling }));
  return [...beside, low, { ...low, high: true }];
}

/**
 * @param {HTMLElement} moment
 * @param {Place} place
 */
function put({ style }, { left, width, floor, ceiling, high }) {
  style.left = `${left}px`;
  style.width = `${width}px`;
  style.top = high ? `${ceiling}px` : "";
  style.bottom = high ? "" : `${innerHeight - floor}px`;
  style.maxHeight = `${Math.max(0, floor - ceiling)}px`;
}

/**
 * @param {HTMLElement} moment
 * @param {DOMRect} button
 */
function covers({ offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height }, button) {
  return left < button.right && button.left < left + width && top < button.bottom && button.top < top + height;
}

/**
 * @param {HTMLElement} moment
 * @param {Element | null} spared
 */
export function place(moment, spared) {
  const button = spared?.getBoundingClientRect();
  const all = places();
  // Unfolded, it stays where it was being read.
  if (moment.querySelector("[open]")) {
    const here = all.find(({ left, high }) => Math.abs(left - moment.offsetLeft) < 1 && !high === !moment.style.top);
    return put(moment, here ?? all[0]);
  }
  for (const cramped of [false, true]) {
    moment.classList.toggle("cramped", cramped);
    for (const each of all) {
      put(moment, each);
      const room = Math.min(each.floor - each.ceiling - 1, innerHeight * FAIR_SHARE);
      if ((cramped || moment.offsetHeight < room) && !(button && covers(moment, button))) return;
    }
  }
  put(moment, all[0]);
}
