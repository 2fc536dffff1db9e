// The strip of favourite rolls, and the tab's latest actions, among which the dialog finds rolls to pin.

import { bodies } from "./dialog.js";
import { morphChildren, parse } from "./morph.js";

const REMEMBERED = 30;
const PAUSE = 400;
const TYPED_DICE = /^(?:\/(?:roll|jet|r))?\s*(\d*d[\d%f].*)/i;
const { table } = document.body.dataset;
const strip = document.getElementById("favourites");
let timer;

const recent = () => JSON.parse(sessionStorage.getItem(`${table}.recent`) ?? "[]");
bodies.favourites = recent;

// Nobody asked for it, so a failure says nothing: the next push tries again.
async function refresh() {
  timer = null;
  const response = await fetch(`/t/${table}/favourites`).catch(() => null);
  if (response?.ok) morphChildren(strip, parse(await response.text()));
}

function remember(action) {
  const others = recent().filter((each) => JSON.stringify(each) !== JSON.stringify(action));
  sessionStorage.setItem(`${table}.recent`, JSON.stringify([action, ...others].slice(0, REMEMBERED)));
}

document.addEventListener("acted", ({ detail: action }) => {
  if (action.action === "pin" || action.action === "unpin") return refresh();
  if (action.action !== "chat") return remember(action);
  const [, expression] = action.text.match(TYPED_DICE) ?? [];
  if (expression) remember({ action: "roll", expression, secret: action.secret || action.secret_dice, blind: action.blind_dice });
});
// Chances follow the sheets.
document.addEventListener("redrawn", () => {
  if (strip.firstElementChild) timer ??= setTimeout(refresh, PAUSE);
});
// Another device may have pinned one.
document.addEventListener("opened", ({ detail: name }) => name === "favourites" && refresh());
if ("pinned" in strip.dataset) refresh();
