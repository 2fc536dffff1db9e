// A form marked `data-saves` has no button: each change to it is sent at once.

import { collect } from "./fields.js";
import { send } from "./send.js";

const VALUE = "values.";

/**
 * An edit names each of the form's values, so that one that was emptied goes back to its default.
 * @param {HTMLFormElement} form
 */
function asEdit(form) {
  /** @type {Record<string, unknown>} */
  const fields = collect(form);
  const names = [...form.querySelectorAll(`[name^="${VALUE}"]`)].map((input) =>
    (input.getAttribute("name") ?? "").replace(/\[\]$|#.*/, ""),
  );
  const values = Object.fromEntries(names.map((name) => [name.slice(VALUE.length), fields[name] ?? null]));
  // With `seen`, an edit that changes nothing is no error.
  return { document: fields.document, values, seen: {} };
}

/** @param {HTMLFormElement} form */
function save(form) {
  const { action } = form.dataset;
  if (form.reportValidity()) send({ action, ...(action === "edit" ? asEdit(form) : collect(form)) });
}

document.addEventListener("change", ({ target }) => {
  const form = target instanceof Element && target.closest("form[data-saves]");
  if (form instanceof HTMLFormElement) save(form);
});

// Enter has already made a change of what was typed.
document.addEventListener(
  "submit",
  (event) => {
    if (!(event.target instanceof Element && event.target.matches("[data-saves]"))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
