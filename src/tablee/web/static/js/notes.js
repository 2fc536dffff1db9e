// A seat's notes. What is typed stays on the device until the server has it, and never overwrites another device's.

import { chooseText } from "./clashes.js";
import { attempt, newKey } from "./requests.js";
import { complain } from "./send.js";

const PAUSE = 1200;
const box = document.querySelector(".notes form textarea");
const [unsaved, choose] = ["notes-unsaved", "notes-clash"].map((id) => document.getElementById(id));
const key = `${document.body.dataset.table}.notes`;
const stored = () => document.querySelector("#notebook textarea").defaultValue;

const unsent = JSON.parse(localStorage.getItem(key));
// What the server held when this text was begun.
let seen = unsent?.seen ?? stored();
// A text that got no answer is sent again first, or the next would clash with it.
let unanswered = unsent?.unanswered;
let typed = Boolean(unsent);
let timer, saving;
box.value = unsent?.text ?? seen;

const keep = () => localStorage.setItem(key, JSON.stringify({ text: box.value, seen, unanswered }));

function saveSoon() {
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE);
}

async function settle(clash) {
  const text = await chooseText(clash, box.value);
  choose.hidden = text !== undefined;
  if (text === undefined) return false;
  [box.value, seen] = [text, clash.current];
  keep();
  return true;
}

async function save() {
  clearTimeout(timer);
  if (saving || !typed || !choose.hidden) return;
  const text = (unanswered ??= box.value);
  saving = true;
  keep();
  const reply = await attempt("actions", JSON.stringify({ action: "notes", text, seen }), newKey());
  unsaved.hidden = reply.ok || Boolean(reply.clash);
  if (!reply.unsettled) unanswered = undefined;
  if (reply.ok) [seen, typed] = [text, box.value !== text];
  if (typed) keep();
  else localStorage.removeItem(key);
  const again = reply.ok || (reply.clash && (await settle(reply.clash)));
  saving = false;
  if (again) save();
  else if (reply.unsettled) saveSoon();
  else if (!reply.clash) complain(reply.detail);
}

box.addEventListener("input", () => {
  typed = true;
  keep();
  saveSoon();
});
choose.addEventListener("click", () => {
  choose.hidden = true;
  save();
});
box.addEventListener("blur", save);
document.addEventListener("visibilitychange", save);
document.addEventListener("redrawn", ({ detail: regions }) => {
  if (!("notebook" in regions)) return;
  if (typed) save();
  else if (stored() !== box.value.trim()) box.value = seen = stored();
});
