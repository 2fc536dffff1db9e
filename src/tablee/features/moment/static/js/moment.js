// The roll's moment. It is the card itself where the journal is in view, and otherwise a copy over the page, so it
// shows nothing that the card does not.

import { changes, flash } from "./flashes.js";
import { onNews } from "./fresh.js";
import { copyOf, part } from "./parts.js";
import { place } from "./placing.js";
import { landAll, onceLanded, TUMBLE, tumble } from "./tumble.js";

const STAYS = 5000;
const STAYS_ON_TELEVISION = 6000;
const FOR_EACH_EFFECT = 1000;
/** A roll made this soon before the page caught up is still awaited by its roller. */
const RECENT = 10000;
const MANY_DICE = 6;
const DRESS = ["staged", "in-dark", "undergone", "many"];

const seat = document.body.dataset.seat ?? "";
const isPlayer = document.body.matches(".player-screen");
const isTelevision = document.body.matches(".tv");

/** @type {{ card: HTMLElement, told?: string, copy: HTMLElement | null } | null} */
let current = null;
let timer = 0;
let actedAt = Number.NEGATIVE_INFINITY;
/** @type {Element | null} */
let clicked = null;
/** @type {Element | null} */
let tapped = null;

function end() {
  clearTimeout(timer);
  current?.copy?.remove();
  current?.card.classList.remove(...DRESS);
  current = null;
}

const waitsForMe = () => current?.card.dataset.awaits === seat;
const isMyOwn = () => current?.card.dataset.sender === seat;

function endSoon() {
  clearTimeout(timer);
  const copy = current?.copy;
  if (!copy) return;
  const reading = copy.querySelectorAll(".outcome").length * FOR_EACH_EFFECT;
  const isHeld = () => (waitsForMe() && isMyOwn()) || copy.matches(":has([open], :focus-visible)");
  const stays = isTelevision ? STAYS_ON_TELEVISION : STAYS;
  timer = setTimeout(() => (isHeld() ? endSoon() : end()), TUMBLE + stays + reading);
}

/** @param {HTMLElement} slip */
function dress(slip) {
  slip.classList.add("staged", "in-dark");
  slip.classList.toggle("undergone", isPlayer && slip.dataset.sender !== seat);
  slip.classList.toggle("many", slip.querySelectorAll(".obverse .die").length > MANY_DICE);
}

/** @param {HTMLElement} card */
function fitsInTheJournal(card) {
  const [box, journal] = [card, part("#cards")].map((each) => each.getBoundingClientRect());
  return box.height > 0 && box.top >= journal.top && box.bottom <= journal.bottom;
}

function arrange() {
  const copy = current?.copy;
  if (!copy) return;
  if (!isTelevision) place(copy, waitsForMe() ? null : tapped);
  else if (copy.scrollHeight > copy.clientHeight + 1) copy.classList.add("cramped");
}

/** @param {HTMLElement} card */
function copyOverThePage(card) {
  const copy = /** @type {HTMLElement} */ (card.cloneNode(true));
  copy.id = "moment";
  copy.classList.remove("card");
  copy.classList.toggle("mine-to-answer", card.dataset.awaits === seat);
  copy.querySelector("details")?.removeAttribute("open");
  part("header", copy).append(copyOf("end-moment"));
  copy.addEventListener("toggle", arrange, { capture: true });
  document.body.append(copy);
  return copy;
}

/** @param {import("./fresh.js").Fresh} fresh */
function stage({ card, from }) {
  end();
  dress(card);
  const copy = !isTelevision && fitsInTheJournal(card) ? null : copyOverThePage(card);
  if (copy) card.classList.remove(...DRESS);
  current = { card, told: card.dataset.told, copy };
  arrange();
  tumble(copy ?? card, from);
  endSoon();
}

/** A push may have undone it, redrawn it, or pushed it up the journal. */
function follow() {
  if (!current) return;
  const { card, told, copy } = current;
  if (!card.isConnected || card.matches(".undone") || card.dataset.told !== told) end();
  else if (copy && copy.dataset.awaits !== card.dataset.awaits) end();
  else if (copy) arrange();
  else if (card.previousElementSibling) end();
  else dress(card);
}

/**
 * @param {HTMLElement} card
 * @param {import("./flashes.js").Change[]} changed
 */
function concernsMe({ dataset }, changed) {
  if (isTelevision || [dataset.by, dataset.awaits, ...(dataset.rollers ?? "").split(" ")].includes(seat)) return true;
  const sheet = document.querySelector("#sheet [id^=sheet-]")?.id.replace("sheet-", "");
  return isPlayer && sheet !== undefined && changed.some(({ key }) => key.includes(sheet));
}

onNews(({ fresh, catchingUp }) => {
  const changed = changes();
  follow();
  if (catchingUp && Date.now() > actedAt + RECENT) return;
  if (document.querySelector("#sheet [data-own-dice]")?.clientHeight) return end();
  const results = fresh.filter(({ card }) => "rollers" in card.dataset);
  const mine = results.find(({ card }) => concernsMe(card, changed));
  if (mine) {
    if (mine.card.dataset.by !== seat) tapped = null;
    stage(mine);
  } else if (results[0]) {
    const line = document.querySelector(`.latest[data-reveal="${results[0].card.id}"]`);
    for (const box of [results[0].card, line]) if (box instanceof HTMLElement) tumble(box, results[0].from);
  }
  onceLanded(() => flash(changed));
});

// The button answers before the table does.
document.addEventListener("acting", () => {
  actedAt = Date.now();
  tapped = clicked?.closest("dialog, .dock, #moment") ? null : clicked;
  const button = clicked;
  button?.setAttribute("data-tapped", "");
  setTimeout(() => button?.removeAttribute("data-tapped"), TUMBLE);
});

// A first touch anywhere lands the dice. The next one puts the copy away, unless it is for one of its buttons.
let skipped = false;
addEventListener(
  "pointerdown",
  ({ target }) => {
    skipped = landAll();
    if (!skipped && current?.copy && !(/** @type {Element} */ (target).closest("#moment, .dock"))) end();
  },
  { capture: true },
);
addEventListener(
  "click",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    clicked = target.closest("button");
    if (current?.copy && clicked?.matches(".dock [data-pick]")) end();
    if (!target.closest("#moment") || target.closest(".unfold, .working") || (!event.detail && !clicked)) return;
    if (!clicked) event.preventDefault();
    // Its button's own listeners come first.
    if (clicked || !skipped) setTimeout(end);
  },
  { capture: true },
);
addEventListener("keydown", ({ key }) => {
  if (!landAll() && key === "Escape" && current?.copy) end();
});
addEventListener("resize", arrange);
for (const dock of document.querySelectorAll(".dock")) new ResizeObserver(arrange).observe(dock);
