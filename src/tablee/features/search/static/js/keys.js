// Keyboard shortcuts. Most press a button of the page, so they can do nothing that the seat could not.

import { dialog, open, opened } from "./dialog.js";
import { enter, goToQuestion, isTyping } from "./focus.js";

const OFF = "single-keys-off";
const press = (selector) => document.querySelector(selector)?.click();
const show = (tab) => press(`.tabs [data-show="${tab}"]`);

function write(tab, selector) {
  show(tab);
  document.querySelector(selector).focus();
}

const KEYS = {
  "/": () => open("search"),
  "?": () => open("shortcuts"),
  p: () => open("favourites"),
  q: goToQuestion,
  t: () => press("#turn .next"),
  w: () => press(".card .why"),
  c: () => write("journal", ".composer [name=text]"),
  n: () => write("notes", ".notes form textarea"),
  f: () => show("sheet"),
  j: () => show("journal"),
  s: () => show("scene"),
};
const WITH_CONTROL = {
  k: KEYS["/"],
  z: () => press("#cards:not(:has([data-past])) .card:not(.undone) button.undo"),
};

function shortcut({ target, key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  const letter = key?.toLowerCase();
  if (altKey || document.querySelector("dialog[open]")) return;
  // These keys are meant for the dialog that is on its way.
  if (opened.coming) return key === "Escape" && (() => (opened.coming = null));
  if (ctrlKey || metaKey) return !shiftKey && (letter === "k" || !isTyping(target)) && WITH_CONTROL[letter];
  if (key === "Escape" && !document.querySelector(".toast")?.hidden) return () => press(".toast .dismiss");
  if (key === "Escape" && isTyping(target)) return () => enter(target.closest("[data-panel], #dock"));
  if (isTyping(target) || target.closest(".composer") || localStorage.getItem(OFF)) return;
  // By the key's place, since an AZERTY keyboard gives digits only with Shift.
  const digit = /^[1-9]$/.test(key) ? key : code?.match(/^Digit([1-9])$/)?.[1];
  return KEYS[letter] ?? (digit && (() => press(`#favourites [data-favourite="${digit}"]`)));
}

document.addEventListener("keydown", (event) => {
  const run = !event.defaultPrevented && !event.isComposing && shortcut(event);
  if (!run) return;
  event.preventDefault();
  if (!event.repeat) run();
});

document.addEventListener("opened", ({ detail: name }) => {
  if (name !== "shortcuts") return;
  const box = dialog.querySelector("#single-keys");
  box.checked = !localStorage.getItem(OFF);
  box.onchange = () => (box.checked ? localStorage.removeItem(OFF) : localStorage.setItem(OFF, "1"));
});
