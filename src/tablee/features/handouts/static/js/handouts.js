// A player's handouts: a new one opens by itself, or waits in a banner while they are busy.

import { dialog, open } from "./dialog.js";

const key = `${document.body.dataset.table}.read`;
const read = new Set(JSON.parse(localStorage.getItem(key)));
const banner = document.getElementById("new-handout");
const putOff = `${document.body.dataset.table}.put-off`;

// Newest first.
const handouts = () => [...document.querySelectorAll("[data-handout]")];
// Showing one again makes it unread again.
const showing = ({ dataset }) => `${dataset.handout}:${dataset.entry}`;
const reading = () => dialog.querySelector("[data-reading]")?.dataset.reading;
const busy = () => (dialog.open && !reading()) || document.activeElement.matches("textarea, input:not([type])");
let known = new Map(handouts().map((each) => [each.dataset.handout, { ...each.dataset }]));

function markUnread() {
  const all = handouts();
  const current = all.find((each) => each.dataset.handout === reading());
  const opened = all.filter((each) => document.getElementById(`thing-${each.dataset.handout}`));
  for (const each of opened) localStorage.setItem(key, JSON.stringify([...read.add(showing(each))]));
  if (current) localStorage.setItem(key, JSON.stringify([...read.add(showing(current))]));
  for (const each of all) each.classList.toggle("unread", !read.has(showing(each)));
  document.body.classList.toggle("unread", all.some((each) => each.matches(".unread")));
  banner.hidden = !all[0]?.matches(".unread") || localStorage.getItem(putOff) === showing(all[0]);
  banner.querySelector("b").textContent = all[0]?.dataset.news ?? "";
  banner.querySelector(".gist").dataset.open = `handout/${all[0]?.dataset.handout}`;
}

document.addEventListener("redrawn", ({ detail: regions }) => {
  if (!("notebook" in regions)) return markUnread();
  const before = known;
  known = new Map(handouts().map((each) => [each.dataset.handout, { ...each.dataset }]));
  const [id, current] = [reading(), known.get(reading())];
  const fresh = [...known.values()].find(({ handout, entry }) => before.get(handout)?.entry !== entry);
  if (id && !current) dialog.close();
  // Only the GM's pages open by themselves.
  if (fresh && !fresh.author && !busy()) open(`handout/${fresh.handout}`);
  else if (current && current.edition !== before.get(id)?.edition) open(`handout/${id}`);
  markUnread();
});

// It stays unread, and marked so on the tab of notes.
banner.querySelector("[data-dismiss]").addEventListener("click", () => {
  localStorage.setItem(putOff, showing(handouts()[0]));
  markUnread();
});

new MutationObserver(markUnread).observe(dialog, { childList: true });
markUnread();
