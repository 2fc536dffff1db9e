// The GM writes a handout: a preview follows the typing, and pictures are chosen, pasted or dropped.

import { dialog } from "./dialog.js";
import { upload } from "./files.js";

const PAUSE = 250;
const editor = () => dialog.querySelector("form.writing");
let timer;

async function preview() {
  const form = editor();
  if (!form) return;
  const text = form.elements.text.value;
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ text }) };
  const reply = await fetch(`/t/${document.body.dataset.table}/preview`, request).catch(() => null);
  const html = reply?.ok ? await reply.text() : null;
  if (html !== null && text === form.elements.text.value) form.querySelector(".parchment").innerHTML = html;
}

async function insert(file) {
  const form = editor();
  const reply = await upload(form.querySelector("[data-insert]"), "pictures", file);
  if (!reply) return;
  const box = form.elements.text;
  const gap = box.value.slice(0, box.selectionEnd).trim() ? "\n\n" : "";
  // Not the file's name, which may tell more than the picture does.
  const line = `${gap}![${form.querySelector(".parchment").dataset.caption}](picture:${reply.picture})\n\n`;
  box.setRangeText(line, box.selectionEnd, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

dialog.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE);
});
dialog.addEventListener("change", ({ target }) => "insert" in target.dataset && target.files[0] && insert(target.files[0]));
dialog.addEventListener("dragover", (event) => editor() && event.preventDefault());
for (const type of ["paste", "drop"]) {
  dialog.addEventListener(type, (event) => {
    const carried = event.clipboardData ?? event.dataTransfer;
    // A word processor copies a picture of the text along with it.
    if (!editor() || !carried.files.length || (type === "paste" && carried.types.includes("text/rtf"))) return;
    event.preventDefault();
    insert(carried.files[0]);
  });
}
new MutationObserver(() => editor() && preview()).observe(dialog, { childList: true });
