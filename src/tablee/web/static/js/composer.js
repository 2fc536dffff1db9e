// The chat box.

import { collect } from "./fields.js";
import { picked } from "./live.js";
import { part } from "./parts.js";
import { send } from "./send.js";

const form = /** @type {HTMLFormElement} */ (part(".composer"));
const box = /** @type {HTMLInputElement} */ (part("[name=text]", form));
const padlock = /** @type {HTMLInputElement} */ (part("[name=secret]", form));

// The box empties at once, so that the next message can start; a refused one comes back.
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  /** @type {Record<string, any>} */
  const action = { action: "chat", ...collect(form) };
  if (picked("secrecy")) action[`${picked("secrecy")}_dice`] = true;
  box.value = "";
  let returned = false;
  document.dispatchEvent(new Event("acting"));
  const takeBack = () => {
    if (returned) box.value = box.value.replace(action.text, "").trim();
  };
  const sent = await send(action, takeBack, action.text);
  if (sent) return document.dispatchEvent(new CustomEvent("acted", { detail: action }));
  returned = true;
  // A whisper comes back as a whisper.
  padlock.checked ||= action.secret;
  box.value = `${action.text} ${box.value}`.trim();
});

// What is typed after a click on the padlock or the arrow is meant for the box, and is no shortcut.
form.addEventListener("click", ({ detail: clicks }) => clicks && box.focus());
form.addEventListener("keydown", ({ key }) => /^\S$/.test(key) && box.focus());
