// The tab remembers each character's last attack, from wherever it was made, so that the sheet offers it again.

import { look, picked } from "/static/js/live.js";

const MOST_CHARACTERS = 12;

document.addEventListener("replied", (event) => {
  const { action: sent } = /** @type {CustomEvent} */ (event).detail;
  if (sent.action !== "ttgc.use") return;
  // A modifier and a situation are for one roll.
  const { character, technique, targets, stats, amount, elements } = sent;
  const others = Object.entries(JSON.parse(picked("attacks") ?? "{}")).filter(([id]) => id !== character);
  const latest = [...others, [character, { technique, targets, stats, amount, elements }]].slice(-MOST_CHARACTERS);
  look({ picks: { attacks: JSON.stringify(Object.fromEntries(latest)) } });
});
