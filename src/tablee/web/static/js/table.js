// What taps and typing do at the table. Templates say what they want through data attributes.

// First, so that the line is laid out before anything else looks at a redrawn page.
import "./line.js";
import "./asking.js";
import "./composer.js";
import "./dice-tray.js";
import { dialog, finish, open, opened } from "./dialog.js";
import { dropDraft, keepDraft } from "./drafts.js";
import { addRow, changes, collect, merged } from "./fields.js";
import "./files.js";
import { enter, seek } from "./focus.js";
import "./journal.js";
import "./knocks.js";
import { look, picked, reconnect } from "./live.js";
import "./notes.js";
import { rewritten, valuesSeen } from "./rewrites.js";
import { complain, post, send } from "./send.js";
import "./sheet.js";
import "./typed-dice.js";
import "./whispers.js";

const DOUBLE_TAP = 400;
// A button that adds or takes away is meant to be tapped again and again.
const COUNTS = /^\s*[+−]\d*\s*$/;

export function showTab(tab) {
  document.body.dataset.tab = tab;
  for (const button of document.querySelectorAll(".tabs button")) {
    if (button.dataset.show === tab) button.setAttribute("aria-current", "page");
    else button.removeAttribute("aria-current");
  }
}

function goTo(tab) {
  showTab(tab);
  document.dispatchEvent(new CustomEvent("went", { detail: tab }));
  enter(document.querySelector(`[data-panel="${tab}"]`));
}

export function pick(picks, changes) {
  const staged = picks.open && document.querySelector(`#staged > #thing-${CSS.escape(picks.open)}`);
  if (staged && !("stage" in picks)) return pick({ stage: picks.open });
  const beside = "page" in picks || picks.open;
  look({ ...changes, picks: beside ? { page: "", open: "", ...picks } : picks });
  if (beside) goTo("sheet");
  else if ("stage" in picks) showTab(picks.stage === "map" ? "map" : "scene");
  document.dispatchEvent(new CustomEvent("picked", { detail: picks }));
}

function nameOf(button) {
  const title = button?.closest("footer")?.closest("dialog")?.querySelector("h2");
  const words = (title ?? button?.querySelector(".name, .who b") ?? button)?.innerText;
  return button?.getAttribute("aria-label") || words?.trim() || undefined;
}

// A second tap while the first is on its way does nothing.
async function once(element, action, button, done) {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", "true");
  const inDialog = dialog.contains(element);
  document.dispatchEvent(new Event("acting"));
  const follow = () => {
    document.dispatchEvent(new CustomEvent("acted", { detail: action }));
    dropDraft(element);
    // The reply may come after its dialog was closed, or replaced by another.
    const stillOpen = dialog.open && dialog.contains(element);
    if (inDialog && !stillOpen) return;
    if (element.dataset.after) open(element.dataset.after);
    else if (!inDialog) done?.();
    else if (action.action !== "admit") finish();
    if (element.dataset.then) pick(JSON.parse(element.dataset.then));
  };
  await send(action, follow, nameOf(button));
  element.removeAttribute("aria-busy");
}

// Of a favourite's secrecy and the tab's, the more secret wins.
function withRollOptions(button, roll) {
  const takes = (option) => button.dataset.takes?.split(" ").includes(option);
  if (picked("secrecy") && takes(picked("secrecy"))) roll[picked("secrecy")] = true;
  if (picked("real_dice") && takes("real_dice") && !roll.blind) roll.real_dice = true;
  return roll;
}

const taps = {
  send: (button, fields) => once(button, withRollOptions(button, JSON.parse(fields)), button),
  open: (_, name) => open(name),
  submit: (_, name) => open(name, {}),
  visit: (_, path) => location.assign(path),
  close: () => dialog.close(),
  show: (_, tab) => goTo(tab),
  seek: (_, selector) => seek(selector),
  cards: (_, count) => look({ cards: Number(count) }),
  async gmLink(_, renew) {
    const reply = await post(`gm-link?renew=${renew}`);
    if (!reply.ok) return complain(reply.detail);
    const link = document.getElementById("gm-link");
    link.value = (link.dataset.address || location.origin) + reply.gm_path;
    link.hidden = false;
    link.select();
    reconnect();
  },
  select: (input) => input.select(),
  character: (_, id) => pick({ page: "" }, { character: id }),
  pick(button, picks) {
    if (dialog.contains(button)) dialog.close();
    pick(JSON.parse(picks));
  },
  reveal(_, id) {
    const card = document.getElementById(id);
    card?.querySelector("details")?.setAttribute("open", "");
    card?.scrollIntoView({ block: "nearest" });
    enter(card?.querySelector("summary"));
  },
  step(button, step) {
    const input = button.parentElement.querySelector("input");
    input.value = Number(input.value) + Number(step);
    look();
  },
  addRow: (button) => addRow(button.closest("[data-rows]")).querySelector("input, select").focus(),
  removeRow(button) {
    const { form } = button;
    button.closest("[data-row]").remove();
    keepDraft(form);
    look();
  },
};

// The table often answers between the two halves of a double tap, which would then roll or pay again.
let last = {};
// Safari's clicks do not say that a finger made them.
let byTouch = false;
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, (event) => (byTouch = event.pointerType === "touch"), { capture: true });
}
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    const again = byTouch && button === last.button && event.timeStamp - last.time < DOUBLE_TAP;
    last = { button, time: event.timeStamp };
    const acts = button?.matches("[data-send], :not([type=button])") && !COUNTS.test(button.textContent);
    if (!acts || !(again || event.detail > 1)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

document.addEventListener("click", ({ target }) => {
  const element = target.closest("button, input");
  for (const [name, value] of Object.entries(element?.dataset ?? {})) taps[name]?.(element, value);
});

// Secrecy and real dice are the tab's, not a sheet's: a secret must not lapse by looking at someone else.
function share({ name, value, checked, type }) {
  for (const input of document.querySelectorAll(`.roll-menu [name="${name}"]`)) {
    input.checked = type === "radio" ? input.value === value : checked;
  }
  return { picks: { [name]: checked ? value : "" } };
}

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  keepDraft(form);
  look(target.matches(".roll-menu :is([name=secrecy], [name=real_dice])") ? share(target) : {});
  if (form?.matches("[data-autosave]")) send({ action: form.dataset.action, ...collect(form) });
});

// A modifier is for one roll; secrecy and real dice stay until they are changed.
function tidy(form, sent) {
  rewritten(form);
  for (const input of form.querySelectorAll("[data-once]")) {
    if (input.type === "checkbox") input.checked = input.defaultChecked;
    else input.value = input.defaultValue ?? "";
  }
  form.querySelector(".roll-menu")?.removeAttribute("open");
  // Unless something new is already being typed.
  if (form.matches("[data-clear]") && JSON.stringify(collect(form)) === sent) {
    for (const input of form.querySelectorAll("input:not([type])")) input.value = "";
  }
  look();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  const { action, edits } = form.dataset;
  if (!action || action === "chat") return;
  event.preventDefault();
  let fields = merged(collect(form), JSON.parse(event.submitter?.dataset.fields ?? "{}"));
  if (edits) {
    fields = { document: edits, ...changes(opened.fields, fields) };
    if (Object.keys(fields.values).length === 0) return finish();
  }
  const sent = JSON.stringify(collect(form));
  once(form, { action, ...fields, ...valuesSeen(form) }, event.submitter, () => tidy(form, sent));
});

// A sheet that is opened as a thing becomes the one in view, and a tab does not outlive its map.
document.addEventListener("redrawn", () => {
  const id = picked("open");
  if (id && document.getElementById(`sheet-${id}`)) look({ character: id, picks: { open: "" } });
  if (document.body.dataset.tab === "map" && !document.querySelector("#map > *")) showTab("scene");
});

showTab(document.body.dataset.tab);
if (["#invite", "#television"].includes(location.hash)) {
  open(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}
