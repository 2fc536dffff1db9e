// The library's search box, keys and tools. Its lines come from the server.

import { open } from "./dialog.js";
import "./library-dragging.js";
import { read } from "./library-making.js";
import { library, rowOf, selected, selectedOr, stopSelecting, toggleSelecting } from "./library-selection.js";
import { look } from "./live.js";
import { part } from "./parts.js";
import { send } from "./send.js";

const TOLD_FOR = 6000;
const TIDYING = ["rename", "new_folder", "file", "duplicate", "bin", "restore", "empty_bin", "redo"];
const box = () => /** @type {HTMLInputElement} */ (part("[name=find]", library));
const entries = () => /** @type {HTMLElement[]} */ ([...library.querySelectorAll(".entry")]);

/** @type {Record<string, () => unknown>} */
const TOOLS = {
  undo: () => send({ action: "undo", preparation: true }),
  redo: () => send({ action: "redo" }),
  select: toggleSelecting,
  done: stopSelecting,
  move: () => selected().length && open(`library/move?things=${selected().join("+")}`),
  duplicate: () => selected().length && send({ action: "duplicate", things: selected() }),
  bin: () => selected().length && send({ action: "bin", things: selected() }),
};

function endSearch() {
  box().value = "";
  /** @type {HTMLSelectElement} */ (part("[name=family]", library)).value = "";
  look();
}

library.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  TOOLS[button?.dataset.tool ?? ""]?.();
  if (button?.hasAttribute("data-ends-search")) endSearch();
});

library.addEventListener("contextmenu", (event) => {
  const row = rowOf(event.target);
  // A long press starts a drag.
  if (!row || !matchMedia("(hover: hover)").matches) return;
  event.preventDefault();
  open(`library/thing/${row.dataset.thing}`);
});

library.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.id === "sorting") look({ picks: { sorting: target.value } });
});

// Enter may come before the results of what was typed.
let awaited = false;
function openFirstResult() {
  if (!awaited || part("#shelves").dataset.found !== box().value.trim()) return;
  awaited = false;
  if (box().value.trim()) entries()[0]?.click();
}
library.addEventListener("submit", (event) => {
  event.preventDefault();
  awaited = true;
  openFirstResult();
});
document.addEventListener("redrawn", openFirstResult);

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function shortcut({ target, key, ctrlKey, metaKey, shiftKey }) {
  if (target === box()) {
    return { ArrowDown: () => entries()[0]?.focus(), Escape: box().value ? endSearch : undefined }[key];
  }
  if ((ctrlKey || metaKey) && key.toLowerCase() === "z") return shiftKey ? TOOLS.redo : TOOLS.undo;
  const line = /** @type {Element} */ (target).closest("#shelves li");
  if (!line) return;
  const entry = part(".entry", line);
  const [place, id] = [entries().indexOf(entry), rowOf(line)?.dataset.thing];
  return {
    ArrowDown: () => entries()[place + 1]?.focus(),
    ArrowUp: () => (entries()[place - 1] ?? box()).focus(),
    ArrowRight: () => entry.matches("[aria-expanded=false]") && entry.click(),
    ArrowLeft: () => entry.matches("[aria-expanded=true]") && entry.click(),
    F2: () => id && open(`library/thing/${id}`),
    Delete: () => id && send({ action: "bin", things: selectedOr(id) }),
    Escape: library.hasAttribute("data-selecting") ? stopSelecting : undefined,
  }[key];
}

library.addEventListener("keydown", (event) => {
  const run = shortcut(event);
  if (!run) return;
  event.preventDefault();
  run();
});

// Preparation has no card in the journal, so the library says what was done.
/** @type {ReturnType<typeof setTimeout> | undefined} */
let fading;
document.addEventListener("replied", async (event) => {
  const { action, reply } = /** @type {CustomEvent} */ (event).detail;
  if (!TIDYING.includes(action.action) && !action.preparation) return;
  if (action.things) stopSelecting();
  const told = reply.seq && (await read(`told/${reply.seq}`));
  const status = part("#tidied");
  status.textContent = told ?? "";
  clearTimeout(fading);
  fading = setTimeout(() => status.replaceChildren(), TOLD_FOR);
});
