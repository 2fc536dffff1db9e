// The chat box: what is said, to whom, and as whom.

import { collect } from "./fields.js";
import { picked } from "./live.js";
import { part } from "./parts.js";
import { send } from "./send.js";

const form = /** @type {HTMLFormElement} */ (part(".composer"));
const box = /** @type {HTMLInputElement} */ (part("[name=text]", form));
const padlock = /** @type {HTMLInputElement} */ (part("[name=secret]", form));
const speaking = part(".speaking", form);
let character = "";

function showVoice() {
  const id = CSS.escape(character);
  const listed = /** @type {HTMLElement | null} */ (form.querySelector(`[data-speak-as="${id}"], [value="${id}"]`));
  speaking.hidden = !character;
  part("b", speaking).textContent = listed?.dataset.called ?? speaking.dataset.unlisted ?? "";
  for (const button of form.querySelectorAll(".parts-played button")) {
    button.setAttribute("aria-pressed", String(button === listed));
  }
}

function startTyping() {
  if (!box.offsetParent) part("[data-show=journal]").click();
  box.focus();
}

/** @param {string} id a character's, or nothing for one's own voice */
function speakAs(id) {
  character = id;
  showVoice();
  startTyping();
}

/** @param {string[]} seats */
function whisperTo(seats) {
  padlock.checked = true;
  const listeners = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(".listeners input"));
  for (const listener of listeners) listener.checked = seats.includes(listener.value);
}

document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  const { speakAs: id, whisper } = button?.dataset ?? {};
  if (id === undefined && whisper === undefined) return;
  button?.closest("dialog")?.close();
  if (whisper) whisperTo(JSON.parse(whisper));
  if (id === undefined) startTyping();
  else speakAs(id === character && form.contains(button) ? "" : id);
});
form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement)) return;
  speakAs(target.value);
  target.value = "";
});
document.addEventListener("redrawn", showVoice);

function typed() {
  const { text, secret, to } = /** @type {{ text: string, secret: boolean, to?: string[] }} */ (collect(form));
  const rollOptions = picked("secrecy") && { [`${picked("secrecy")}_dice`]: true };
  return { action: "chat", text, secret, ...(secret && { to }), ...(character && { character }), ...rollOptions };
}

// The box empties at once, so that the next message can start; a refused one comes back.
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const action = typed();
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
  if (action.secret) whisperTo(action.to ?? []);
  box.value = `${action.text} ${box.value}`.trim();
});

// What is typed after a click on the padlock or the arrow is meant for the box, and is no shortcut.
form.addEventListener("click", ({ detail: clicks, target }) => {
  if (clicks && !(/** @type {Element} */ (target).closest("select"))) box.focus();
});
form.addEventListener("keydown", ({ key, target }) => {
  if (/^\S$/.test(key) && !(target instanceof HTMLSelectElement)) box.focus();
});
