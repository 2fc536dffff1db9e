// What Scholar's forms need beyond the table's: bounded steps, a draft kept on the server, one-roll choices.

import { collect } from "/static/js/fields.js";
import { send } from "/static/js/send.js";

const DRAFT_DELAY = 900;
let keeping;

const touch = (input) => input.dispatchEvent(new Event("input", { bubbles: true }));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-nudge]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  input.value = Math.min(input.max, Math.max(input.min, Number(input.value) + Number(button.dataset.nudge)));
  touch(input);
});

// A line's subject goes with the entry it was typed for.
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".copied > .field:first-child select")) return;
  for (const detail of target.closest(".copied").querySelectorAll("input.detail, .detail select")) detail.value = "";
});

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.dataset.keep) return;
  clearTimeout(keeping);
  keeping = setTimeout(() => form.isConnected && send({ ...collect(form), action: form.dataset.keep }), DRAFT_DELAY);
});

document.addEventListener("submit", ({ target: form }) => {
  // A draft saved after the character is made would come back.
  if (form.dataset.keep && !form.querySelector(".complaint")) clearTimeout(keeping);
  setTimeout(() => {
    for (const first of form.querySelectorAll("[data-reset] label:first-of-type input:not(:checked)")) {
      first.checked = true;
      touch(first);
    }
  });
});
