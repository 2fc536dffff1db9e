// A bubble that says what a word means, or why a button is off.
//
// `data-explain` answers a tap. `data-hint` is for what a tap already uses: it answers a long press, a right click, or
// the tap that follows the question mark's.

const HELD = 500;
const MARGIN = 8;

const bubble = document.createElement("p");
bubble.className = "bubble in-dark";
bubble.setAttribute("aria-live", "polite");
document.body.append(bubble);

/** @type {HTMLElement | null} */
let explained = null;
let timer = 0;
let wasHeld = false;

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
const nearest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @param {HTMLElement} element */
function placeBy(element) {
  const { left, width, top, bottom } = element.getBoundingClientRect();
  const centred = left + (width - bubble.offsetWidth) / 2;
  const above = top - bubble.offsetHeight - MARGIN;
  bubble.style.left = `${Math.max(MARGIN, Math.min(centred, innerWidth - bubble.offsetWidth - MARGIN))}px`;
  bubble.style.top = `${above >= MARGIN ? above : bottom + MARGIN}px`;
}

/**
 * @param {HTMLElement} element
 * @param {string} words
 */
export function explain(element, words) {
  // A modal dialog covers all that is outside it.
  const layer = element.closest("dialog") ?? document.body;
  if (bubble.parentNode !== layer) layer.append(bubble);
  const title = document.createElement("b");
  title.textContent = element.dataset.about ?? "";
  bubble.replaceChildren(...(title.textContent ? [title] : []), words);
  placeBy(element);
  explained = element;
}

function hide() {
  explained = null;
  bubble.replaceChildren();
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function onTap(event) {
  if (wasHeld) {
    wasHeld = false;
    return swallow(event);
  }
  const asking = document.body.hasAttribute("data-explaining");
  const element = nearest(event, `[data-explain], [data-explain-next]${asking ? ", [data-hint]" : ""}`);
  const { explain: words, hint, explainNext } = element?.dataset ?? {};
  const again = element === explained;
  hide();
  document.body.toggleAttribute("data-explaining", !asking && explainNext !== undefined);
  // Someone who asked what a button means must not set it off.
  if (element || asking) swallow(event);
  if (element && !again) explain(element, (asking && hint) || words || explainNext || "");
}

// On the window and capturing, so before any other script hears of the tap.
addEventListener("click", onTap, { capture: true });

addEventListener("pointerdown", (event) => {
  wasHeld = false;
  const element = nearest(event, "[data-hint]");
  if (!element || event.pointerType === "mouse") return;
  timer = setTimeout(() => {
    wasHeld = true;
    explain(element, element.dataset.hint ?? "");
  }, HELD);
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => clearTimeout(timer));

addEventListener("contextmenu", (event) => {
  const element = nearest(event, "[data-hint]");
  if (!element || event.defaultPrevented) return;
  event.preventDefault();
  explain(element, element.dataset.hint ?? "");
});

addEventListener("keydown", (event) => {
  wasHeld = false;
  if (event.key !== "Escape" || !explained) return;
  swallow(event);
  hide();
  document.body.removeAttribute("data-explaining");
});
addEventListener("scroll", () => explained && (explained.isConnected ? placeBy(explained) : hide()), { capture: true });
