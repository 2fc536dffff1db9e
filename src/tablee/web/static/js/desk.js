// Which panes of the GM's screen are open. What they hold comes from the server.

import { look, picked } from "./live.js";
import { pick, showTab } from "./table.js";

const TYPED_IN = "#sheet :is(textarea, input:not([type=hidden], [type=checkbox], [type=radio]))";
const { body } = document;
const drawer = matchMedia("(max-width: 1199px)");
const roomy = matchMedia("(min-width: 2100px)");
const stage = () => document.querySelector("[data-stage]")?.getAttribute("data-stage");

/** @param {string} pane */
const isOpen = (pane) => body.hasAttribute(`data-with-${pane}`);

/**
 * @param {string} pane "library", "beside" or "wide"
 * @param {boolean} open
 */
function setPane(pane, open) {
  body.toggleAttribute(`data-with-${pane}`, open);
  sessionStorage.setItem(`pane.${pane}`, open ? "open" : "shut");
  if (pane === "beside" && !open) look({ picks: { open: "" } });
  markButtons();
}

function markButtons() {
  for (const button of document.querySelectorAll("[data-pane]")) {
    button.setAttribute("aria-pressed", String(isOpen(button.getAttribute("data-pane") ?? "")));
  }
}

function shutDrawer() {
  if (drawer.matches) setPane("library", false);
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const pane = target.closest("[data-pane]")?.getAttribute("data-pane");
  if (pane) setPane(pane, !isOpen(pane));
  else if (target.closest("[data-shut]")) setPane("beside", false);
  else if (target.closest(".middle, .beside, .journal")) shutDrawer();
});

document.addEventListener("went", (event) => {
  const tab = /** @type {CustomEvent<string>} */ (event).detail;
  if (tab === "library" || tab === "notes") return setPane("library", true);
  shutDrawer();
  if (tab === "sheet") setPane("beside", true);
  if (tab === "scene" && stage() !== "both") look({ picks: { stage: "scene" } });
  if (tab === "map" && stage() !== "map") look({ picks: { stage: "map" } });
});

document.addEventListener("picked", (event) => {
  const picks = /** @type {CustomEvent<Record<string, string>>} */ (event).detail;
  if ("stage" in picks) shutDrawer();
  if (picks.stage && picks.open === "") setPane("beside", false);
});

// The GM who puts a scene on every screen sees it too.
document.addEventListener("replied", (event) => {
  const { action } = /** @type {CustomEvent} */ (event).detail;
  if (action.action === "open_scene") pick({ stage: "" });
});

/** A page or a thing is open in place of the sheet, or something is being typed or set on it. */
function isBusyBeside() {
  if (!isOpen("beside") && body.dataset.tab !== "sheet") return false;
  if (document.querySelector("#sheet [data-for-one-turn]")) return false;
  if (document.querySelector("#sheet > :is(.thing, [id^='page-']), #sheet .roll-menu[open]")) return true;
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(TYPED_IN));
  return [...fields].some((field) => field === document.activeElement || field.value !== field.defaultValue);
}

/** Once a turn, the sheet of the NPC who plays comes beside the stage. A phone stays on its tab. */
function bringToHand() {
  const { moment = "", toHand } = document.getElementById("order")?.dataset ?? {};
  if (moment === sessionStorage.getItem("moment")) return;
  sessionStorage.setItem("moment", moment);
  if (!toHand || isBusyBeside()) return;
  look({ character: toHand, picks: { page: "", open: "" } });
  setPane("beside", true);
}

document.addEventListener("redrawn", (event) => {
  const regions = /** @type {CustomEvent<Record<string, string>>} */ (event).detail;
  markButtons();
  bringToHand();
  // Only the server knows that what was put on the stage is a map, which a phone has a tab for.
  const staged = "views" in regions && stage() === "map" && picked("stage") !== "map";
  if (staged && body.dataset.tab === "scene") showTab("map");
});

/** @param {string} pane @param {boolean} atFirst */
function restore(pane, atFirst) {
  const kept = sessionStorage.getItem(`pane.${pane}`);
  body.toggleAttribute(`data-with-${pane}`, kept ? kept === "open" : atFirst);
}

// A table in play gives the library's room to the stage.
const inPlay = document.querySelector("#order, .map-board, .aloud .markdown");
restore("library", !drawer.matches && (!inPlay || roomy.matches));
// One without a character has its first steps there.
restore("beside", !document.querySelector("#scene .person"));
restore("wide", false);
markButtons();
// A window that narrows would have the drawer over its stage. Once it is wide again, the library is as it was left.
drawer.addEventListener("change", () => {
  if (drawer.matches) body.removeAttribute("data-with-library");
  else restore("library", false);
  markButtons();
});
bringToHand();
