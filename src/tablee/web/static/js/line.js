// The one line above a phone's tabs. Folded, it shows the most urgent thing and counts the others.
//
// Its state is on `.dock`, which no push redraws, and line.css does the showing and hiding.

import { part } from "./parts.js";

const QUESTIONS = "#asks > .question:not(.later)";
const TIDINGS = "#tidings > :not([hidden])";
/** Most urgent first. */
const RANKS = [
  ["question", QUESTIONS],
  ["tidings", "#new-whisper:not([hidden])"],
  ["turn", "#turn.mine"],
  ["tidings", TIDINGS],
  ["turn", "#turn"],
  ["later", "#asks > *"],
  ["latest", "#latest > *"],
];
const WAITING = `#asks > *, #turn.mine, ${TIDINGS}`;
/** What comes this soon after an action, or its reply, follows from that action. */
const FOLLOWS = 1500;
/** A finger that lands this soon after the line has changed was aimed at what stood there before. */
const TOO_SOON = 350;

const dock = part(".dock");
const toggle = part("#unfold");
let unfolded = false;
let mineUntil = 0;
let known = idsOfAsks();
/** @type {{ top: Element | null, since: number }} */
let shown = { top: null, since: 0 };
let misaimed = false;

function idsOfAsks() {
  return [...dock.querySelectorAll("#asks > *")].map((each) => each.getAttribute("id"));
}

// Someone who is choosing or making a character has no use for the fight or the journal.
const isArriving = () => document.body.dataset.tab === "sheet" && document.getElementById("no-character");

/** @returns {[string, Element | null]} */
function mostUrgent() {
  const arriving = isArriving();
  for (const [kind, selector] of RANKS) {
    const element = dock.querySelector(selector);
    if (element && !(arriving && (kind === "turn" || kind === "latest"))) return [kind, element];
  }
  return ["nothing", null];
}

/** @param {Element} question as it is drawn on the folded line */
function answersFit(question) {
  const row = question.querySelector(":scope > .offers");
  const buttons = [...(row?.children ?? [])].filter((each) => each.clientWidth > 0);
  const overflows = (/** @type {Element} */ box) =>
    box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
  return row !== null && buttons.length > 0 && ![row, ...buttons].some(overflows);
}

/**
 * @param {"answer" | "more" | "less"} purpose
 * @param {number} others
 */
function labelToggle(purpose, others) {
  toggle.dataset.purpose = purpose;
  toggle.setAttribute("aria-expanded", String(purpose === "less"));
  part(".words", toggle).textContent = toggle.dataset[purpose] ?? "";
  part(".count", toggle).textContent = others ? `+${others}` : "";
}

function layOut() {
  const [kind, top] = mostUrgent();
  const waiting = kind === "tidings" && !isArriving() ? `${WAITING}, #turn` : WAITING;
  const others = [...dock.querySelectorAll(waiting)].filter((each) => each !== top).length;
  const hasMore = kind === "question" || kind === "later" || others > 0 || Boolean(top?.querySelector(".rare"));
  const wide = part(".tabs").clientHeight === 0;
  if (top !== shown.top) shown = { top, since: Date.now() };
  unfolded &&= hasMore;
  dock.dataset.shows = kind;
  dock.dataset.state = wide ? "wide" : unfolded ? "unfolded" : "folded";
  toggle.hidden = wide || !hasMore;
  if (wide || unfolded) return labelToggle("less", 0);
  labelToggle("more", others);
  if (kind === "question" && top && !answersFit(top)) labelToggle("answer", others);
}

/**
 * @param {boolean} wanted
 * @param {boolean} alone whether to leave out what is no question
 */
export function unfold(wanted = true, alone = false) {
  dock.toggleAttribute("data-alone", alone);
  unfolded = wanted;
  layOut();
}

// What I have just brought on myself unfolds if it must. What others send never takes my tab away.
function follow() {
  const before = known;
  known = idsOfAsks();
  const fresh = [...dock.querySelectorAll("#asks > .question")].filter(
    (each) => !before.includes(each.getAttribute("id")),
  );
  if (before.some((id) => !known.includes(id))) unfolded = false;
  layOut();
  if (Date.now() > mineUntil) return;
  const [, top] = mostUrgent();
  const tooLong = toggle.dataset.purpose === "answer";
  if (fresh.some((each) => each.matches(".later") || (each === top && tooLong))) unfold(true, true);
}

dock.addEventListener("pointerdown", ({ pointerType }) => {
  misaimed = pointerType === "touch" && Date.now() < shown.since + TOO_SOON;
});
dock.addEventListener(
  "click",
  (event) => {
    if (!misaimed) return;
    misaimed = false;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
toggle.addEventListener("click", () => unfold(!unfolded));
dock.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("summary")) unfold();
});
dock.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !unfolded) return;
  unfold(false);
  toggle.focus();
});

for (const type of ["acting", "replied"]) {
  document.addEventListener(type, () => {
    mineUntil = Date.now() + FOLLOWS;
  });
}
document.addEventListener("went", () => unfold(false));
document.addEventListener("redrawn", follow);
addEventListener("resize", layOut);
document.fonts.addEventListener("loadingdone", layOut);
const changes = new MutationObserver(layOut);
changes.observe(document.body, { attributeFilter: ["data-tab"] });
changes.observe(part("#tidings"), { attributeFilter: ["hidden"], subtree: true });
layOut();
