// What Scholar's forms need beyond the table's: bounded steps, a guided builder, a draft kept on the server, one-roll choices.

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

// The builder's steps open one after the other, and an example sets all its counters.
document.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-next-step]")?.closest(".step");
  if (step) {
    step.open = false;
    step.nextElementSibling.open = true;
    step.nextElementSibling.querySelector("summary").focus({ preventScroll: true });
    step.nextElementSibling.scrollIntoView();
  }
  const starter = target.closest("[data-starter]");
  if (!starter) return;
  const { form, dataset } = starter;
  const levels = JSON.parse(dataset.starter);
  for (const input of form.querySelectorAll("[data-counter]")) input.value = levels[input.dataset.counter] ?? 0;
  form.elements.archetype.value = dataset.archetype;
  touch(form.elements.concept);
});

// A turn opens on its actions, wherever the sheet was left.
let playing = false;
document.addEventListener("redrawn", () => {
  const attack = document.querySelector("#attack.mine");
  if (attack && !playing && !document.activeElement.matches("#sheet :is(input, textarea)")) attack.closest("#sheet").scrollTop = 0;
  playing = Boolean(attack);
});

// The GM's list of other tests counts only while it shows.
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".picked-skills input")) return;
  for (const select of target.form.querySelectorAll(".another-test select")) select.value = "";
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
