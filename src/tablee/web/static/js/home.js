// A form that is on its way shows it, and a second click does not send it again.

const IMPATIENCE = 3000;

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  // A later click is meant: the first request may have been stopped. Its key still makes one table.
  if (event.timeStamp - Number(form.dataset.sent) < IMPATIENCE) {
    event.preventDefault();
    return;
  }
  form.dataset.sent = String(event.timeStamp);
  form.setAttribute("aria-busy", "true");
});

// Coming back to a page that the browser kept would show old tables, and send a key that has been used.
window.addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
