// Dice that tumble. They hold their real faces all along: `data-spin` only masks them until they land.

/** moment.css declares the same. */
export const TUMBLE = 750;
const FLICKER = 80;
const FUDGE = ["−", "0", "+"];

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Set<() => void>} */
const landings = new Set();

// The facets are fetched now, so that the first die is not thrown flat.
new Image().src = "/static/dice.svg";

/** @param {HTMLElement} die */
function anyFace(die) {
  const sides = Number(die.className.match(/\bd(\d+)/)?.[1] ?? 6);
  const index = Math.floor(Math.random() * sides);
  return die.matches(".fudge") ? FUDGE[index % FUDGE.length] : String(index + 1);
}

/**
 * @param {HTMLElement} box it keeps its verdict back meanwhile
 * @param {number} from the dice of earlier notes have already landed
 */
export function tumble(box, from) {
  const throws = [.../** @type {NodeListOf<HTMLElement>} */ (box.querySelectorAll("[data-place]"))];
  const dice = throws
    .filter((each) => Number(each.dataset.place) >= from)
    .flatMap((each) => [.../** @type {NodeListOf<HTMLElement>} */ (each.querySelectorAll(".die"))]);
  if (stillness.matches || document.hidden || dice.length === 0) return;
  const spin = () => {
    for (const die of dice) die.dataset.spin = anyFace(die);
  };
  const land = () => {
    clearInterval(flicker);
    clearTimeout(timer);
    landings.delete(land);
    for (const die of dice) delete die.dataset.spin;
    delete box.dataset.tumbling;
    if (landings.size === 0) document.dispatchEvent(new Event("landed"));
  };
  const flicker = setInterval(spin, FLICKER);
  const timer = setTimeout(land, TUMBLE);
  landings.add(land);
  box.dataset.tumbling = "";
  spin();
}

/** @returns {boolean} whether any die was in the air */
export function landAll() {
  const any = landings.size > 0;
  for (const land of landings) land();
  return any;
}

/** @param {() => void} then */
export function onceLanded(then) {
  if (landings.size === 0) then();
  else document.addEventListener("landed", then, { once: true });
}
