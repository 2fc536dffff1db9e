// A whisper to me stays on the line until I have seen the journal, or put it off.

import { part } from "./parts.js";

const key = `${document.body.dataset.table}.whisper-seen`;
const banner = part("#new-whisper");
const cards = part("#cards");

// Only a whisper from someone else can be answered, and the newest card comes first.
const whispers = () => [
  .../** @type {NodeListOf<HTMLElement>} */ (cards.querySelectorAll(".card:has([data-whisper])")),
];
const newest = () => whispers()[0] ?? null;
const numberOf = (/** @type {HTMLElement | null} */ card) => Number(card?.id.replace("card-", "") ?? 0);
const isNew = (/** @type {HTMLElement | null} */ card) => numberOf(card) > Number(localStorage.getItem(key));

function markSeen() {
  if (isNew(newest())) localStorage.setItem(key, String(numberOf(newest())));
}

function show() {
  if (cards.clientHeight > 0) markSeen();
  const card = newest();
  banner.hidden = !isNew(card);
  if (!card || banner.hidden) return;
  const from = part("small", banner);
  const more = whispers().filter(isNew).length - 1;
  from.textContent = `${from.dataset.from} · ${part("h3", card).textContent?.trim()}${more ? ` · +${more}` : ""}`;
  part("b", banner).textContent = part(".said", card).textContent;
  part(".soft", banner).dataset.whisper = part("[data-whisper]", card).dataset.whisper;
}

part("[data-dismiss]", banner).addEventListener("click", () => {
  markSeen();
  show();
});
document.addEventListener("redrawn", show);
document.addEventListener("went", show);
show();
