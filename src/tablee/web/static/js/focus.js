// Keep the keyboard's place. Pushes take away what has the focus, and questions come up far from it.

import { dialog } from "./dialog.js";
import { unfold } from "./line.js";

const FIELD = "input:not([type=hidden], [readonly]), select, textarea";
const SOON = 10000;
const dock = document.getElementById("dock");
const toast = document.querySelector(".toast");

// A finger or a mouse needs none of this, and focusing a field would bring up a phone's keyboard.
let byKeyboard = false;
// What has the focus and its panel; where it was before a question or a refusal took it; what a hit leads to.
let place, away, sought;
let actedAt = 0;

const shown = (element) => element.getClientRects().length > 0 && !element.closest("details:not([open]) > :not(summary)");
const usable = (element) => element?.isConnected && !element.disabled && shown(element);
const first = (selector, within = document) => [...within.querySelectorAll(selector)].find(usable);
const ownQuestions = () => [...dock.querySelectorAll("#asks > .question")].map((each) => each.getAttribute("id"));
export const isTyping = (element) => element.matches(`:is(${FIELD}):not([type=checkbox], [type=radio])`);

function focus(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus();
}

export function enter(element) {
  if (byKeyboard && element) focus(element);
}

function borrow(element) {
  if (!place?.passing) away = place;
  focus(element);
}

// Never one of its buttons, which a second Enter would press unread.
export function goToQuestion() {
  unfold();
  const box = first("#asks > .question input:not([type=hidden], [type=checkbox], [type=radio])");
  borrow(box ?? dock);
  box?.select();
}

function recover() {
  const active = document.activeElement;
  const answered = active === dock && away && ownQuestions().length === 0;
  if (!byKeyboard || (active !== document.body && usable(active) && !answered)) return;
  if (dialog.open) return focusDialog();
  const nearest = [place?.element, away?.element, away?.panel, place?.panel].filter((each) => each !== dock);
  focus(nearest.find(usable) ?? (place?.panel === dock && first("button", dock) ? dock : first("[data-panel]")));
}

function find() {
  const element = sought && document.querySelector(`main :is(${sought.selector})`);
  if (!element || Date.now() > sought.until) return;
  sought = null;
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  element.scrollIntoView({ block: "center" });
  enter(element.matches(`button, ${FIELD}`) ? element : first(`button, summary, ${FIELD}`, element));
}

// It may be on a page that is yet to be drawn.
export function seek(selector) {
  sought = { selector, until: Date.now() + SOON };
  find();
}

function focusDialog() {
  const field = byKeyboard && first(`.content :is(${FIELD})`, dialog);
  (first("[autofocus]", dialog) ?? (field || first("button", dialog)))?.focus();
}

for (const type of ["keydown", "pointerdown"]) {
  const note = () => {
    byKeyboard = type === "keydown";
    sought = null;
  };
  addEventListener(type, note, { capture: true });
}
document.addEventListener("focusin", ({ target }) => {
  if (target.closest("dialog")) return;
  const passing = dock.contains(target) || toast.contains(target);
  place = { element: target, panel: target.closest("[data-panel], #dock"), passing };
  if (!passing) away = null;
});
document.addEventListener("opened", focusDialog);
dialog.addEventListener("close", recover);

// A question takes the focus only when it follows from what this keyboard has just done.
let known = ownQuestions();
function followQuestion() {
  if (!byKeyboard || dialog.open || Date.now() > actedAt + SOON) return;
  const [before, active] = [known, document.activeElement];
  known = ownQuestions();
  const writing = active.closest(".composer, .notes") && active.value;
  if (!writing && known.some((id) => !before.includes(id))) goToQuestion();
}

document.addEventListener("acting", () => {
  known = ownQuestions();
  actedAt = Date.now();
});
// The question may have come before the reply, while the action's dialog was still open.
document.addEventListener("acted", () => setTimeout(followQuestion));
document.addEventListener("redrawn", () => {
  followQuestion();
  find();
  recover();
});

new MutationObserver(() => {
  if (toast.hidden) recover();
  else if (byKeyboard && usable(toast.querySelector(".retry"))) borrow(toast);
}).observe(toast, { attributeFilter: ["hidden"] });
