// The search box: hits as one types, arrows to choose, Enter for the best.

import { dialog, fetchPart } from "./dialog.js";

const PAUSE = 80;
const part = (id) => dialog.querySelector(`#${id}`);
let typed = "";
let shown, timer;

// Whether the list is now that of what is typed.
async function list() {
  clearTimeout(timer);
  const [box, asked] = [part("query"), typed];
  const { character = "", picks = {} } = JSON.parse(sessionStorage.getItem(document.body.dataset.table) ?? "{}");
  const query = { q: asked, character, secrecy: picks.secrecy ?? "", real_dice: picks.real_dice ?? "" };
  const html = await fetchPart(`dialog/hits?${new URLSearchParams(query)}`);
  if (html === undefined || asked !== typed || !box?.isConnected) return false;
  if (shown === asked) return true;
  shown = asked;
  part("hits").innerHTML = html;
  part("hits").scrollTop = 0;
  part("hit-count").textContent = dialog.querySelector("[data-count]")?.dataset.count ?? "";
  return true;
}

document.addEventListener("opened", ({ detail: name }) => {
  if (name !== "search") return;
  shown = null;
  part("query").value = typed;
  part("query").select();
  list();
});
// Coming back from a rule finds the same hits; a new search starts empty.
dialog.addEventListener("close", () => dialog.open || (typed = ""));

dialog.addEventListener("input", ({ target }) => {
  if (target.id !== "query") return;
  typed = target.value;
  clearTimeout(timer);
  timer = setTimeout(list, PAUSE);
});

dialog.addEventListener("keydown", async (event) => {
  const box = part("query");
  if (!box || event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") {
    // A search field would only empty itself.
    event.preventDefault();
    dialog.close();
  } else if (step) {
    event.preventDefault();
    const stops = [box, ...dialog.querySelectorAll(".hit, .line:enabled")];
    const row = event.target.closest("li")?.firstElementChild ?? event.target;
    stops.at((stops.indexOf(row) + step) % stops.length).focus();
  } else if (event.key === "Enter" && event.target === box) {
    event.preventDefault();
    // Fast fingers must not roll the best hit of half a word.
    if (!event.repeat && (shown === typed || (await list()))) dialog.querySelector(".hit")?.click();
  }
});
