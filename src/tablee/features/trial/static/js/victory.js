// Fill in each prepared fight's chance of victory, as it appears on the page.

// Adding five foes one tap at a time should start one trial, not five.
const SETTLING = 600;
const asked = new WeakSet();

/** @param {HTMLElement} figure */
async function fill(figure) {
  const words = figure.querySelector("span");
  if (!figure.isConnected || !words) return;
  const address = `/t/${document.body.dataset.table}/victory/${figure.dataset.victory}`;
  try {
    const response = await fetch(address);
    const reply = await response.json();
    words.textContent = reply.summary ?? reply.detail;
    figure.classList.toggle("known", reply.over === true);
    if (reply.over === false) setTimeout(fill, SETTLING, figure);
  } catch {
    words.textContent = document.body.dataset.unreachable ?? "";
  }
}

function fillNew() {
  for (const figure of document.querySelectorAll("[data-victory]")) {
    if (asked.has(figure) || !(figure instanceof HTMLElement)) continue;
    asked.add(figure);
    setTimeout(fill, SETTLING, figure);
  }
}

new MutationObserver(fillNew).observe(document.body, { childList: true, subtree: true });
fillNew();
