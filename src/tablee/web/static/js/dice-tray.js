// The dialog of free dice: taps write its notation, and the latest rolls come back as buttons.

import { picked } from "./live.js";
import { part } from "./parts.js";

const dialog = part("dialog");
const KEY = `${document.body.dataset.table}.dice`;
const REMEMBERED = 4;
const BONUS = /[+-]\d+$/;

/** @returns {string[]} */
const recent = () => JSON.parse(localStorage.getItem(KEY) ?? "[]");
/** @param {string} selector */
const input = (selector) => /** @type {HTMLInputElement | null} */ (dialog.querySelector(`.dice-tray ${selector}`));

/**
 * @param {string} dice
 * @param {string} sides
 */
function withDie(dice, sides) {
  const same = new RegExp(`(^|\\+)(\\d*)d${sides}(?=$|[+-])`, "i");
  if (!same.test(dice)) return `${dice}${dice && "+"}1d${sides}`;
  return dice.replace(same, (_, sign, count) => `${sign}${Number(count || 1) + 1}d${sides}`);
}

/**
 * @param {string} notation
 * @param {DOMStringMap} added
 */
function grown(notation, { addDie, addBonus }) {
  const dice = notation.replace(BONUS, "");
  const bonus = Number(notation.match(BONUS)?.[0] ?? 0) + Number(addBonus ?? 0);
  return `${addDie ? withDie(dice, addDie) : dice}${bonus > 0 ? "+" : ""}${bonus || ""}`;
}

dialog.addEventListener("click", (/** @type {Event} */ { target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  const box = input("[name=expression]");
  if (!button || !box) return;
  if (button.matches("[data-empty-tray]")) box.value = "";
  if (button.matches("[data-add-die], [data-add-bonus]")) box.value = grown(box.value.trim(), button.dataset);
});

document.addEventListener("opened", () => {
  if (!input("[name=expression]")) return;
  // A secret must not lapse by leaving the sheet.
  input(`[name=secrecy][value="${picked("secrecy") ?? ""}"]`)?.click();
  if (picked("real_dice")) input("[name=real_dice]")?.click();
  for (const expression of recent()) {
    const button = document.createElement("button");
    Object.assign(button, { className: "soft", textContent: expression, formNoValidate: true });
    button.dataset.fields = JSON.stringify({ expression });
    part(".again", dialog).append(button);
  }
});

document.addEventListener("acted", (event) => {
  const { action, expression } = /** @type {CustomEvent} */ (event).detail;
  if (action !== "roll") return;
  const others = recent().filter((each) => each !== expression);
  localStorage.setItem(KEY, JSON.stringify([expression, ...others].slice(0, REMEMBERED)));
});
