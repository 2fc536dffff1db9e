// After `[[`, a box marked `data-links` offers the names that its writer could link to.

/**
 * @typedef {HTMLTextAreaElement | HTMLInputElement} Box
 * @typedef {{ name: string, about: string, typed: string }} Offer
 */

const OPEN_LINK = /\[\[([^[\]|#\n/][^[\]|#\n]{0,79})?$/;
const list = Object.assign(document.createElement("ul"), { id: "completions", className: "completions" });
list.setAttribute("role", "listbox");
/** @type {Box | null} */
let current = null;
let asked = 0;

/** @param {Box} box */
const begun = (box) => OPEN_LINK.exec(box.value.slice(0, box.selectionEnd ?? 0).slice(-100));

function close() {
  asked += 1;
  current?.removeAttribute("aria-activedescendant");
  current?.removeAttribute("aria-controls");
  current = null;
  list.remove();
}

/** @param {Element | null | undefined} option */
function select(option) {
  if (!option) return;
  for (const each of list.children) each.setAttribute("aria-selected", String(each === option));
  current?.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

/**
 * Where the caret's line ends on screen: the foot of a copy of the box that holds only what comes before it.
 * @param {Box} box
 */
function caretFoot(box) {
  const { top, bottom } = box.getBoundingClientRect();
  if (box instanceof HTMLInputElement) return bottom;
  const { font, padding, width } = getComputedStyle(box);
  const copy = Object.assign(document.createElement("div"), { textContent: box.value.slice(0, box.selectionEnd) });
  Object.assign(copy.style, { font, padding, width, position: "fixed", whiteSpace: "pre-wrap" });
  document.body.append(copy);
  const foot = top + copy.offsetHeight - box.scrollTop;
  copy.remove();
  return Math.min(foot, bottom);
}

/**
 * @param {Box} box
 * @param {Offer[]} offers
 */
function show(box, offers) {
  list.replaceChildren(
    ...offers.map(({ name, about, typed }, index) => {
      const option = Object.assign(document.createElement("li"), { id: `completion-${index}` });
      option.setAttribute("role", "option");
      option.dataset.typed = typed;
      option.append(name, Object.assign(document.createElement("small"), { textContent: about }));
      return option;
    }),
  );
  current = box;
  box.setAttribute("aria-controls", list.id);
  list.setAttribute("aria-label", box.ariaLabel ?? box.labels?.[0]?.textContent ?? box.placeholder);
  (box.closest("dialog") ?? document.body).append(list);
  const [{ left, width }, foot] = [box.getBoundingClientRect(), caretFoot(box)];
  const floor = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
  const top = foot + list.offsetHeight > floor ? Math.max(0, foot - list.offsetHeight - 40) : foot;
  Object.assign(list.style, { left: `${left}px`, top: `${top}px`, width: `${Math.min(width, 380)}px` });
  select(list.firstElementChild);
}

/** @param {Box} box */
async function offer(box) {
  const link = begun(box);
  if (!link) return close();
  asked += 1;
  const mine = asked;
  const query = new URLSearchParams({ q: link[1] ?? "" });
  const reply = await fetch(`/t/${document.body.dataset.table}/names?${query}`).catch(() => null);
  const offers = reply?.ok ? await reply.json() : [];
  if (mine !== asked) return;
  if (offers.length) show(box, offers);
  else close();
}

/** @param {Element | null} option */
function accept(option) {
  const [box, link] = [current, current && begun(current)];
  close();
  if (!(box && link && option instanceof HTMLElement)) return;
  const caret = box.selectionEnd ?? 0;
  const end = caret + (box.value.startsWith("]]", caret) ? 2 : 0);
  box.setRangeText(`[[${option.dataset.typed}]]`, caret - link[0].length, end, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLElement && "links" in target.dataset) offer(/** @type {Box} */ (target));
});
document.addEventListener(
  "keydown",
  (event) => {
    if (event.target !== current || event.isComposing) return;
    const selected = list.querySelector("[aria-selected=true]");
    if (event.key === "ArrowDown") select(selected?.nextElementSibling ?? list.firstElementChild);
    else if (event.key === "ArrowUp") select(selected?.previousElementSibling ?? list.lastElementChild);
    else if (event.key === "Enter" || event.key === "Tab") accept(selected);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
// The box keeps the focus, and a phone its keyboard.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => accept(/** @type {Element} */ (target).closest("li")));
document.addEventListener("focusout", close);
