// Put a link, a secret, a roll or a picture into a text. Pictures are chosen, pasted or dropped.

import { upload } from "./files.js";
import { part } from "./parts.js";

/** @param {EventTarget | null} target */
function around(target) {
  return target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest(".text-box")) : null;
}

/** @param {HTMLElement} frame */
const boxOf = (frame) => /** @type {HTMLTextAreaElement} */ (part("textarea", frame));

const FRONT_MATTER = /^\s*(---|\+\+\+)[^\S\n]*\n(?:.*\n)*?(?:\1|\.\.\.)[^\S\n]*(?=\n|$)/;
const CALLOUT = />\s*\[!/;

/**
 * Anything put before front matter, or in a callout's mark, would turn what they hide into plain text.
 * @param {HTMLTextAreaElement} box
 */
function stepPastMarks(box) {
  const { selectionStart: start, selectionEnd: end, value } = box;
  const top = FRONT_MATTER.exec(value)?.[0].length;
  if (top && start <= top) {
    if (top === value.length) box.setRangeText("\n", top, top);
    box.setSelectionRange(top + 1, Math.max(end, top + 1));
    return stepPastMarks(box);
  }
  const lineStart = value.slice(0, start).lastIndexOf("\n") + 1;
  const [line] = value.slice(lineStart).split("\n", 1);
  if (start === end && CALLOUT.test(line)) box.setSelectionRange(lineStart + line.length, lineStart + line.length);
}

/** @param {HTMLTextAreaElement} box */
function isInCallout(box) {
  const paragraphs = box.value.slice(0, box.selectionStart).split(/\n\s*\n/);
  return CALLOUT.test(paragraphs.at(-1) ?? "");
}

/**
 * Wraps what is selected, and leaves it selected. A `block` stands apart from the lines around it.
 * @param {HTMLTextAreaElement} box
 * @param {{ type?: string, closing?: string, sample?: string, block?: string }} mark
 */
function wrap(box, { type = "", closing = "", sample = "", block }) {
  stepPastMarks(box);
  const { selectionStart: start, selectionEnd: end, value } = box;
  let [before, inside, after] = [type.replaceAll("\\n", "\n"), value.slice(start, end) || sample, closing];
  if (block !== undefined) {
    const [above, below] = [value.slice(0, start), value.slice(end)];
    if (above.trim() && !above.endsWith("\n\n")) before = (above.endsWith("\n") ? "\n" : "\n\n") + before;
    // An empty line would end a secret, and leave the rest of it in the open.
    if (below.trim() && !below.startsWith("\n\n") && !isInCallout(box)) after += "\n\n";
    inside = inside.replaceAll("\n", "\n> ");
  }
  box.setRangeText(before + inside + after, start, end);
  box.focus();
  box.setSelectionRange(start + before.length, start + before.length + inside.length);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * @param {HTMLElement} frame
 * @param {File} file
 */
async function insert(frame, file) {
  const input = part("[data-insert]", frame);
  const page = input.dataset.insert;
  const reply = await upload(input, page ? `pictures?page=${page}` : "pictures", file);
  if (!reply) return;
  const box = boxOf(frame);
  box.selectionStart = box.selectionEnd;
  stepPastMarks(box);
  // Not the file's name, which may tell more than the picture does.
  const picture = `![${frame.dataset.caption}](picture:${Object(reply).picture})`;
  wrap(box, isInCallout(box) ? { type: `\n> ${picture}` } : { type: `${picture}\n\n`, block: "" });
}

document.addEventListener("click", ({ target }) => {
  const frame = around(target);
  const button = frame && /** @type {Element} */ (target).closest("[data-type]");
  if (frame && button instanceof HTMLElement) wrap(boxOf(frame), button.dataset);
});
document.addEventListener("change", ({ target }) => {
  const frame = around(target);
  if (frame && target instanceof HTMLInputElement && target.files?.[0]) insert(frame, target.files[0]);
});
document.addEventListener("dragover", (event) => {
  if (around(event.target) && event.dataTransfer?.types.includes("Files")) event.preventDefault();
});

/**
 * @param {Event} event
 * @param {DataTransfer | null} carried
 */
function receive(event, carried) {
  const frame = around(event.target);
  // A word processor copies a picture of the text along with it.
  if (!(frame && carried?.files.length) || (event.type === "paste" && carried.types.includes("text/rtf"))) return;
  event.preventDefault();
  insert(frame, carried.files[0]);
}

document.addEventListener("paste", (event) => receive(event, event.clipboardData));
document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
