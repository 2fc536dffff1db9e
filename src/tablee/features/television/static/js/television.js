// The television: it follows the table, and nobody scrolls it.

import "./live.js";
import { resumeLongBoxes } from "./prompter.js";

const SMALLEST = 0.55;
const READABLE = 0.8;

// A handout holds the stage until something other than talk happens at the table.
function showHandout() {
  const handout = document.querySelector(".tv-handout");
  if (handout) handout.hidden = handout.dataset.card !== document.querySelector(".card:not(.speech)")?.id;
}

function fit() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    let zoom = 1;
    do box.firstElementChild.style.zoom = zoom;
    while (box.scrollHeight > box.clientHeight + 1 && (zoom *= 0.94) > SMALLEST);
    // Of an order of play that is still too long, show who plays and who is next.
    const now = box.querySelector("[aria-current]")?.getBoundingClientRect();
    if (now) box.scrollTop += now.top - now.height - box.getBoundingClientRect().top;
    // What scrolls anyway need not be tiny.
    else if (zoom <= SMALLEST) box.firstElementChild.style.zoom = READABLE;
  }
  resumeLongBoxes();
}

function arrange() {
  showHandout();
  fit();
}

// A browser offers this only on the computer that serves the table, or over HTTPS.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});

document.addEventListener("redrawn", arrange);
document.addEventListener("load", fit, { capture: true });
document.addEventListener("visibilitychange", stayAwake);
addEventListener("resize", fit);
document.getElementById("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen());
arrange();
stayAwake();
