// A text that is saved as it is typed. What the table does not have yet stays on the device.

import { chooseText } from "./clashes.js";
import "./completion.js";
import "./inserting.js";
import { part } from "./parts.js";
import { attempt, newKey } from "./requests.js";
import { complain, send } from "./send.js";

const PAUSE = 800;
const { table, seat } = document.body.dataset;

/** @typedef {{ text: string, seen: string, unanswered?: string }} Unsent */

class Editor {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.names = { document: element.dataset.document, field: element.dataset.field };
    this.key = `${table}.${seat}.${element.id}`;
    this.box = /** @type {HTMLTextAreaElement} */ (part(".typing textarea", element));
    /** @type {Unsent | null} */
    const unsent = JSON.parse(localStorage.getItem(this.key) ?? "null");
    /** The last text that a push brought. */
    this.pushed = this.stored();
    /** What the table held when this text was begun. */
    this.seen = unsent?.seen ?? this.pushed;
    /** A text that got no answer is sent again first, or the next would clash with it. */
    this.unanswered = unsent?.unanswered;
    /** @type {string[]} What was sent from here, and will come back in pushes. */
    this.echoes = [];
    this.typed = false;
    this.timer = 0;
    /** @type {Promise<void>} */
    this.saving = Promise.resolve();
    this.box.addEventListener("input", () => this.onInput());
    this.box.addEventListener("blur", () => this.save());
    if (unsent) this.box.value = unsent.text;
    if (unsent || this.box.value !== this.box.defaultValue) {
      this.toggle(true);
      this.onInput();
    } else this.box.value = this.pushed;
    // At the very top, the first key struck would undo front matter or a secret's mark.
    if (document.activeElement !== this.box) this.box.selectionStart = this.box.value.length;
  }

  stored() {
    return /** @type {HTMLTextAreaElement} */ (part("[data-stored]", this.element)).defaultValue;
  }

  /** @param {"saving" | "saved" | "unsaved"} state */
  tell(state) {
    const status = part("[role=status]", this.element);
    status.textContent = status.dataset[state] ?? "";
  }

  /** @param {boolean} [writing] */
  toggle(writing) {
    return part(".typing", this.element).classList.toggle("writing", writing);
  }

  keep() {
    /** @type {Unsent} */
    const unsent = { text: this.box.value, seen: this.seen, unanswered: this.unanswered };
    if (this.typed) localStorage.setItem(this.key, JSON.stringify(unsent));
    else localStorage.removeItem(this.key);
  }

  onInput() {
    this.typed = true;
    this.keep();
    this.tell("saving");
    this.saveSoon();
  }

  saveSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), PAUSE);
  }

  /** One at a time, since each names the text that the last one left. */
  save() {
    clearTimeout(this.timer);
    this.saving = this.saving.then(() => this.sendText());
    return this.saving;
  }

  /** @returns {Promise<void>} */
  async sendText() {
    if (!this.typed) return;
    const text = this.unanswered ?? this.box.value;
    this.unanswered = text;
    if (text.trim() !== this.seen.trim()) this.echoes.push(text.trim());
    this.keep();
    const action = { action: "write_text", ...this.names, text, seen: this.seen };
    const reply = await attempt("actions", JSON.stringify(action), newKey());
    if (!reply.unsettled) this.unanswered = undefined;
    if (reply.ok) [this.seen, this.typed] = [text, this.box.value !== text];
    else this.echoes = [];
    this.keep();
    this.tell(reply.ok ? "saved" : "unsaved");
    if (reply.unsettled) return this.saveSoon();
    if (reply.ok) return this.sendText();
    if (!reply.clash) return complain(reply.detail);
    const chosen = await chooseText(reply.clash, this.box.value);
    if (chosen === undefined) return;
    [this.box.value, this.seen] = [chosen, String(reply.clash.current)];
    return this.sendText();
  }

  async publish() {
    await this.save();
    if (!this.typed && (await send({ action: "publish", ...this.names }))) this.toggle(false);
  }

  /** Another device's text, or an undo, replaces only a text that is not being typed. */
  follow() {
    const stored = this.stored();
    if (stored === this.pushed) return;
    this.pushed = stored;
    const echo = this.echoes.indexOf(stored);
    this.echoes = echo < 0 ? [] : this.echoes.slice(echo + 1);
    if (echo >= 0 || this.typed) return;
    this.seen = stored;
    if (this.box.value.trim() !== stored) this.box.value = stored;
  }
}

/** @type {WeakMap<Element, Editor>} */
const editors = new WeakMap();

/** @param {Element} element */
function editorOf(element) {
  const editor = editors.get(element) ?? new Editor(/** @type {HTMLElement} */ (element));
  editors.set(element, editor);
  return editor;
}

const shown = () => [...document.querySelectorAll(".editor[data-field]")].map(editorOf);

function follow() {
  for (const editor of shown()) editor.follow();
}

/** @param {Element} button that opens or closes an editor, or publishes its draft */
export function press(button) {
  const element = button.closest(".editor[data-field]");
  if (!element) return;
  const editor = editorOf(element);
  if (button.matches("[data-publish]")) editor.publish();
  else if (editor.toggle()) editor.box.focus();
  else {
    editor.save();
    part(".begin", element).focus();
  }
}

document.addEventListener("visibilitychange", () => shown().map((editor) => editor.save()));
for (const type of ["redrawn", "opened"]) document.addEventListener(type, follow);
follow();
