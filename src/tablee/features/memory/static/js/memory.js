// The whole journal: fetch the page that the filters ask for, date it, and light up the words sought.

import { fetchPart } from "./dialog.js";
import { part } from "./parts.js";

/** @typedef {{ after?: number, before?: number, around?: number, back?: boolean }} Place */

const PAUSE = 200;
const { lang } = document.documentElement;
const day = new Intl.DateTimeFormat(lang, { dateStyle: "full" });
const shortDay = new Intl.DateTimeFormat(lang, { dateStyle: "medium" });
const clock = new Intl.DateTimeFormat(lang, { timeStyle: "short" });

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace("œ", "oe");
const WORD = /[\p{L}\p{N}]+/gu;

/** @param {HTMLElement} list */
function showDates(list) {
  let last = "";
  for (const time of list.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    time.textContent = clock.format(date);
    if (day.format(date) === last) continue;
    last = day.format(date);
    time.closest(".past")?.before(Object.assign(document.createElement("h3"), { className: "day", textContent: last }));
  }
}

/**
 * @param {HTMLElement} list
 * @param {string} typed
 */
function lightUp(list, typed) {
  const sought = (folded(typed).match(WORD) ?? []).map((word) => word.replace(/(...)s$/, "$1"));
  const ranges = [];
  const texts = document.createTreeWalker(list, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    if (!text.parentElement?.closest(".card")) continue;
    for (const { 0: word, index } of (text.textContent ?? "").matchAll(WORD)) {
      if (!sought.some((start) => (start.length < 3 ? folded(word) === start : folded(word).startsWith(start))))
        continue;
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      ranges.push(range);
      text.parentElement.closest(".working")?.closest("details")?.setAttribute("open", "");
    }
  }
  CSS.highlights?.set("sought", new Highlight(...ranges));
}

/** @param {HTMLFormElement} form */
function start(form) {
  const list = part(".memory-cards");
  const box = /** @type {HTMLInputElement} */ (part("input", form));
  /** @type {Place} Where the results were, while the journal is read around one of them. */
  let results = {};
  let inContext = false;
  let asked = 0;
  let timer = 0;

  /** @param {Place} place */
  async function show(place) {
    clearTimeout(timer);
    inContext = Boolean(place.around) || (inContext && Boolean(place.after ?? place.before));
    if (!inContext && !place.back) results = place;
    const where = inContext ? place : { ...Object.fromEntries(new FormData(form)), ...results };
    const request = ++asked;
    const query = new URLSearchParams({
      .../** @type {Record<string, string>} */ (where),
      ...(inContext && { context: "true" }),
    });
    const html = await fetchPart(`dialog/memory/cards?${query}`);
    if (request !== asked || !html || !list.isConnected) return;
    list.innerHTML = html;
    showDates(list);
    lightUp(list, box.value);
    part(".memory-count").textContent = part("[data-count]", list).dataset.count ?? "";
    list.scrollTop = list.querySelector("[data-from-top]") ? 0 : list.scrollHeight;
    list.querySelector(".sought")?.scrollIntoView({ block: "center" });
  }

  for (const option of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-date]"))) {
    option.textContent += ` · ${shortDay.format(new Date(option.dataset.date ?? ""))}`;
  }
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => show({}), PAUSE);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    show({});
  });
  list.addEventListener("click", async ({ target }) => {
    const place = /** @type {Element} */ (target).closest("button")?.dataset.memory;
    if (!place) return;
    await show(JSON.parse(place));
    list.focus({ preventScroll: true });
  });
  show(form.dataset.around ? { around: Number(form.dataset.around) } : {});
}

document.addEventListener("opened", () => {
  const form = document.querySelector("form.memory-filters");
  if (form instanceof HTMLFormElement) start(form);
});
