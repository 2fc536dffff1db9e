// The import dialog: a file is sent once for its preview, and again when the GM confirms it.

import { dropped, picked, sourceOf } from "./chosen-files.js";
import { open } from "./dialog.js";
import { newKey } from "./requests.js";

const DROP_TARGETS = "[data-importing], [data-library]";

/** @type {import("./chosen-files.js").Source | undefined} */
let source;
/** Confirming one preview twice imports once. */
let key = "";

/** @param {string} selector */
const part = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(`dialog ${selector}`));
const words = () => part("[data-importing]").dataset;

/**
 * @param {string | undefined} text
 * @param {string} look
 */
function tell(text, look) {
  const line = Object.assign(document.createElement("p"), { className: look, textContent: text });
  part("[data-result]").replaceChildren(line);
}

/** @param {string | undefined} reason why the import cannot be confirmed, if there is one */
function holdBack(reason) {
  const confirm = part("[data-confirm-import]");
  for (const [name, value] of Object.entries({ "aria-disabled": "true", "data-explain": reason })) {
    if (reason) confirm.setAttribute(name, value ?? "");
    else confirm.removeAttribute(name);
  }
}

/** @param {"choose" | "check" | "done"} step */
function show(step) {
  part('[data-step="choose"]').hidden = step !== "choose";
  part('[data-step="check"]').hidden = part("[data-import-footer]").hidden = step !== "check";
}

/**
 * Whether the table took it.
 * @param {boolean} dryRun
 */
async function send(dryRun) {
  if (!source) return false;
  const result = part("[data-result]");
  if (dryRun) key = newKey();
  const asked = key;
  const query = new URLSearchParams({ name: source.name, folder: part("[name=folder]").value, dry_run: `${dryRun}` });
  if (source.route === "spreadsheet") query.set("section", part("[name=section]").value);
  holdBack(words().reading);
  tell(words().reading, "muted");
  const address = `/api/v1/tables/${document.body.dataset.table}/${source.route}?${query}`;
  const headers = { Accept: "text/html", "Idempotency-Key": key };
  let [html, fault, answered] = ["", document.body.dataset.unreachable, false];
  try {
    const response = await fetch(address, { method: "POST", headers, body: source.body });
    if (response.ok) html = await response.text();
    else fault = (await response.json()).detail;
    answered = true;
  } catch {
    // The table is out of reach, which `fault` says.
  }
  // The dialog may have closed, or moved on to another file.
  if (asked !== key || !result.isConnected) return false;
  if (html) result.innerHTML = html;
  else tell(fault, "complaint");
  holdBack((answered || dryRun) && !result.querySelector("[data-ready]") ? words().notReady : "");
  return Boolean(html);
}

/**
 * @param {import("./chosen-files.js").Chosen[]} files
 * @param {string} [title]
 */
function check(files, title) {
  if (!files.length) return;
  const found = sourceOf(files);
  if (typeof found === "string" || found.size > Number(words().most) * 1e6) {
    startOver();
    tell(words()[typeof found === "string" ? found : "tooLarge"], "complaint");
    return;
  }
  source = found;
  part("[data-source]").textContent = title ?? source.name;
  part("[data-for-spreadsheets]").hidden = source.route !== "spreadsheet";
  show("check");
  part("[data-another]").focus();
  send(true);
}

function checkCells() {
  const cells = part("[name=cells]").value;
  if (!cells.trim()) return;
  // The mark says that it is UTF-8.
  const file = new File(["\ufeff", cells], `${words().pastedFile}.txt`);
  check([[file.name, file]], words().pasted);
}

function startOver() {
  [source, key] = [undefined, ""];
  part("[data-result]").replaceChildren();
  show("choose");
}

/**
 * @param {Event} event
 * @param {string} selector
 */
function within({ target }, selector) {
  return target instanceof Element ? /** @type {HTMLInputElement | null} */ (target.closest(selector)) : null;
}

document.addEventListener("change", (event) => {
  const input = within(event, "[data-importing] :is(input, select)");
  if (input?.files) {
    check(picked(input.files));
    input.value = "";
  }
  // Leaving the folder's box for the button must not disable it.
  if (input?.name === "section" || (input?.name === "folder" && part("[data-confirm-import][aria-disabled]")))
    send(true);
});

document.addEventListener("input", (event) => {
  if (!within(event, "[data-importing] textarea")) return;
  part("[data-check-cells]").hidden = false;
  if (event instanceof InputEvent && event.inputType === "insertFromPaste") checkCells();
});

document.addEventListener("click", async (event) => {
  if (within(event, "[data-another]")) startOver();
  if (within(event, "[data-check-cells]")) checkCells();
  if (within(event, "[data-confirm-import]") && (await send(false))) {
    show("done");
    part("[data-result] [data-close]").focus();
  }
});

/** @param {DragEvent} event */
function targetOf(event) {
  for (const marked of Array.from(document.querySelectorAll(".file-over"))) marked.classList.remove("file-over");
  return event.dataTransfer?.types.includes("Files") ? within(event, DROP_TARGETS) : null;
}

document.addEventListener("dragleave", targetOf);

document.addEventListener("dragover", (event) => {
  const target = targetOf(event);
  if (!target) return;
  event.preventDefault();
  target.classList.add("file-over");
});

document.addEventListener("drop", async (event) => {
  const target = targetOf(event);
  if (!(target && event.dataTransfer) || event.defaultPrevented) return;
  event.preventDefault();
  const folder = within(event, "[data-path]")?.dataset.path ?? "";
  const files = await dropped(event.dataTransfer);
  if (!part("[data-importing]")) await open(`import?${new URLSearchParams({ folder })}`);
  if (part("[data-importing]")) check(files);
});
