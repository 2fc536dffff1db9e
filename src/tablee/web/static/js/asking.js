// Ask before destroying: a button with `data-confirm` acts only once its question is answered.

import { copyOf, part } from "./parts.js";

/**
 * Shows a dialog over any other.
 * @param {HTMLElement} question a copy of one of the page's `ask-` templates
 * @returns {Promise<string>} the value of the button that closed it, or "" for Esc
 */
export function ask(question) {
  const dialog = /** @type {HTMLDialogElement} */ (question);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** @type {HTMLElement | null} */
let confirmed = null;

/** @param {HTMLElement} button */
async function confirmThenPress(button) {
  const meaning = JSON.stringify(button.dataset);
  const question = copyOf("ask-confirm");
  part("p", question).textContent = button.dataset.confirm ?? "";
  if (button.textContent?.trim()) part("[value=yes]", question).textContent = button.textContent;
  if ((await ask(question)) !== "yes") return;
  // A push may have given the button to another line meanwhile, which gets its own question.
  confirmed = JSON.stringify(button.dataset) === meaning ? button : null;
  button.click();
  confirmed = null;
}

document.addEventListener(
  "click",
  (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button?.dataset.confirm || button === confirmed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    confirmThenPress(button);
  },
  { capture: true },
);
