// Call this seat once for each thing that needs it. A turn or a question stays in the tab's title while it waits; a
// whisper, a handout or a nudge, until the page is touched or looked at again.

import { onNews } from "./fresh.js";
import { copyOf, part } from "./parts.js";
import { ring } from "./ringing.js";

const NUDGE_STAYS = 5000;

const seat = document.body.dataset.seat ?? "";
const standing = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-call]"))];
const handout = () => /** @type {HTMLElement | null} */ (document.querySelector("[data-shown-at]"))?.dataset ?? {};

const heard = new Set(standing().map(({ dataset }) => dataset.call));
let shownAt = Number(handout().shownAt ?? 0);
let passing = "";

function showTitle() {
  const words = passing || standing()[0]?.dataset.callWords;
  const { title } = part("[data-title]").dataset;
  document.title = words ? `● ${words} · ${title}` : (title ?? "");
}

function newHandout() {
  const { shownAt: entry, callWords } = handout();
  if (!(Number(entry) > shownAt)) return undefined;
  shownAt = Number(entry);
  return callWords;
}

onNews(({ fresh }) => {
  const unheard = standing().filter(({ dataset }) => !heard.has(dataset.call));
  for (const { dataset } of unheard) heard.add(dataset.call);
  const whisper = fresh.find(({ card }) => card.dataset.addressed?.split(" ").includes(seat))?.card.dataset.whispered;
  const words = newHandout() ?? whisper;
  // Whoever has just acted is already looking.
  const isMyDoing = fresh.length > 0 && fresh.every(({ card }) => card.dataset.by === seat);
  if (unheard.length > 0) passing = "";
  if (words) passing = words;
  if (words || (unheard.length > 0 && !isMyDoing)) ring();
  showTitle();
});

document.addEventListener("signal", (event) => {
  if (!(/** @type {CustomEvent} */ (event).detail.nudge)) return;
  const banner = copyOf("nudge");
  document.querySelector(".nudged")?.remove();
  (document.querySelector("dialog[open]") ?? document.body).append(banner);
  setTimeout(() => banner.remove(), NUDGE_STAYS);
  passing = banner.textContent ?? "";
  ring();
  showTitle();
  document.dispatchEvent(new Event("nudged"));
});

document.addEventListener("acting", () => document.querySelector(".nudged")?.remove());

function noticed() {
  if (document.hidden || !passing) return;
  passing = "";
  showTitle();
}

for (const type of ["pointerdown", "keydown", "visibilitychange"]) document.addEventListener(type, noticed, true);
showTitle();
