// The GM's list of those who are waited for: who has no page open, and the nudge.

import { complain } from "./send.js";

const ASK_EVERY = 15000;
const SENT_FOR = 3000;

const page = document.body.dataset;
const buttons = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-awaited-seat]"))];

/** @type {Set<string>} */
let away = new Set();
/** @type {Set<string>} */
const sent = new Set();
let listed = "";

function showStates() {
  for (const { dataset } of buttons()) {
    const seat = dataset.awaitedSeat ?? "";
    if (sent.has(seat)) dataset.state = "sent";
    else dataset.state = away.has(seat) ? "away" : "";
  }
}

async function askWhoIsAway() {
  const seats = buttons().map(({ dataset }) => dataset.awaitedSeat ?? "");
  if (seats.length === 0 || document.hidden) return;
  try {
    /** @type {string[]} */
    const present = await (await fetch(`/t/${page.table}/present`)).json();
    away = new Set(seats.filter((seat) => !present.includes(seat)));
  } catch {
    // The page already says that it is cut off.
    away.clear();
  }
  showStates();
}

/** @param {string} seat */
async function nudge(seat) {
  const response = await fetch(`/t/${page.table}/nudge?seat=${seat}`, {
    method: "POST",
    headers: { Accept: "application/json" },
  });
  const { screens, detail } = await response.json();
  if (!response.ok) return complain(detail);
  if (screens > 0) {
    away.delete(seat);
    sent.add(seat);
  } else away.add(seat);
  showStates();
  setTimeout(() => sent.delete(seat) && showStates(), SENT_FOR);
}

document.addEventListener("click", ({ target }) => {
  const seat = /** @type {Element} */ (target).closest("button")?.dataset.awaitedSeat;
  if (seat) nudge(seat).catch(() => complain(page.unreachable));
});
document.addEventListener("redrawn", () => {
  const before = listed;
  listed = String(buttons().map(({ id }) => id));
  showStates();
  if (listed !== before || away.size > 0) askWhoIsAway();
});
setInterval(askWhoIsAway, ASK_EVERY);
