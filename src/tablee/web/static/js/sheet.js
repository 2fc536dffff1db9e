// The sheet's own manners: the bar that jumps to its sections, and the hint of a first visit.

import { enter } from "./focus.js";
import { part } from "./parts.js";

const HINTED = "sheet-hint-understood";
const sheet = part("#sheet");

/** @param {HTMLElement} button */
const sectionOf = (button) => document.getElementById(button.dataset.jump ?? "");
/** The last sections may be too short to reach the top, so the one that was asked for stays marked until a scroll. */
let jumped = { to: "", at: -1 };

function markSection() {
  const buttons = [.../** @type {NodeListOf<HTMLElement>} */ (sheet.querySelectorAll("[data-jump]"))];
  if (buttons.length === 0) return;
  const edge = buttons[0].getBoundingClientRect().bottom + sheet.clientHeight / 4;
  const reached = buttons.filter((button) => (sectionOf(button)?.getBoundingClientRect().top ?? edge) < edge);
  const asked = buttons.find((button) => jumped.at === sheet.scrollTop && button.dataset.jump === jumped.to);
  const current = asked ?? reached.at(-1) ?? buttons[0];
  for (const button of buttons) button.setAttribute("aria-current", String(button === current));
}

/** @param {HTMLElement} button */
function jump(button) {
  const section = sectionOf(button);
  if (!section) return;
  if (section instanceof HTMLDetailsElement) section.open = true;
  sheet.scrollTop += section.getBoundingClientRect().top - sheet.getBoundingClientRect().top - button.offsetHeight - 8;
  jumped = { to: button.dataset.jump ?? "", at: sheet.scrollTop };
  markSection();
  enter(section);
}

sheet.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (button?.dataset.jump) jump(button);
  if (!button?.hasAttribute("data-understood")) return;
  localStorage.setItem(HINTED, "1");
  document.body.removeAttribute("data-first-run");
});
sheet.addEventListener("scroll", markSection, { passive: true });
document.addEventListener("redrawn", markSection);
document.addEventListener("went", markSection);
document.body.toggleAttribute("data-first-run", !localStorage.getItem(HINTED));
markSection();
