// The editor of a random table. It saves as one types, unless the players see the table.

import { part } from "./parts.js";
import { send } from "./send.js";
import { nextFace, rowsIn, withRanges, withWeights } from "./table-rows.js";

/** @typedef {import("./table-rows.js").Row} Row */

const PAUSE = 1200;

class Editor {
  /** @param {HTMLElement} table */
  constructor(table) {
    this.table = table;
    this.form = /** @type {HTMLFormElement} */ (part(".row-editor", table));
    this.list = part("ol", this.form);
    this.saved = "";
    this.loaded = "";
    this.timer = 0;
    this.draftKey = `${document.body.dataset.table}.rows.${table.dataset.id}`;
    this.form.addEventListener("input", (event) => this.typed(/** @type {HTMLInputElement} */ (event.target)));
    this.form.addEventListener("keydown", (event) => this.keyed(event));
    this.form.addEventListener("paste", (event) => this.pasted(event));
    this.form.addEventListener("focusout", ({ relatedTarget }) => {
      if (!this.form.contains(/** @type {Node | null} */ (relatedTarget))) this.autosave();
    });
    table.addEventListener("click", (event) => this.tapped(/** @type {Element} */ (event.target).closest("button")));
    const draft = localStorage.getItem(this.draftKey);
    if (draft || !JSON.parse(this.stored).rows.length) this.open(draft);
  }

  get stored() {
    return this.table.dataset.stored ?? "";
  }

  /**
   * @param {string} name
   * @param {ParentNode} within
   */
  box(name, within = this.form) {
    return /** @type {HTMLInputElement} */ (part(`[name=${name}]`, within));
  }

  get byRange() {
    return /** @type {HTMLInputElement} */ (part("[value=faces]", this.form)).checked;
  }

  set byRange(wanted) {
    /** @type {HTMLInputElement} */ (part(`[value=${wanted ? "faces" : "weight"}]`, this.form)).checked = true;
  }

  /** @returns {Row[]} */
  get rows() {
    return [...this.list.children].map((line) => ({
      text: this.box("text", line).value,
      weight: Number(this.box("weight", line).value) || 1,
      faces: this.box("faces", line).value,
    }));
  }

  set rows(rows) {
    this.list.replaceChildren(...rows.map((row) => this.line(row)));
  }

  /** @param {Row} row */
  line(row) {
    const template = /** @type {HTMLTemplateElement} */ (part("template", this.form));
    const line = /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
    for (const [name, value] of Object.entries(row)) this.box(name, line).value = String(value);
    return line;
  }

  /** What would be saved, as JSON. */
  get content() {
    const filled = this.rows.filter((row) => row.text.trim());
    const rows = filled.map((row) => (this.byRange ? { ...row, weight: 1 } : { ...row, faces: "" }));
    return JSON.stringify({ rows, expression: this.byRange ? this.box("expression").value : "" });
  }

  /** @param {string} content */
  fill(content) {
    /** @type {{ rows: Row[], expression: string }} */
    const { rows, expression } = JSON.parse(content);
    this.byRange = rows.some((row) => row.faces);
    this.box("expression").value = expression;
    this.rows = rows;
    if (!rows.length) this.add(null);
  }

  /** @param {string | null} draft what was typed on this device, and never saved */
  open(draft = null) {
    this.fill(this.stored);
    [this.saved, this.loaded] = [this.content, this.stored];
    if (draft) this.fill(draft);
    this.form.hidden = false;
    this.showState();
  }

  close() {
    localStorage.removeItem(this.draftKey);
    this.form.hidden = true;
    this.table.querySelector("button[data-rows-edit]")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Element | null} after */
  add(after) {
    if (this.list.children.length >= Number(this.form.dataset.most)) return null;
    const line = this.line({ text: "", weight: 1, faces: String(nextFace(this.rows)) });
    this.list.insertBefore(line, after?.nextSibling ?? null);
    return this.box("text", line);
  }

  showState() {
    const isSaved = this.content === this.saved;
    const status = part("[role=status]", this.form);
    status.textContent = (isSaved ? status.dataset.saved : status.dataset.unsaved) ?? "";
    const chances = [...this.table.querySelectorAll(".chances td:last-child")];
    for (const line of this.list.children) {
      const chance = isSaved && this.box("text", line).value.trim() ? chances.shift() : null;
      part("small", line).textContent = chance?.textContent ?? "";
    }
  }

  changed() {
    if (this.content === this.saved) localStorage.removeItem(this.draftKey);
    else localStorage.setItem(this.draftKey, this.content);
    this.showState();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.autosave(), PAUSE);
  }

  async save() {
    clearTimeout(this.timer);
    const [content, earlier] = [this.content, this.saved];
    if (content === earlier) return true;
    this.saved = content;
    const done = await send({ action: "random_table", random_table: this.table.dataset.id, ...JSON.parse(content) });
    if (!done) this.saved = earlier;
    else if (this.content === content) localStorage.removeItem(this.draftKey);
    this.showState();
    return done;
  }

  autosave() {
    // A range or the dice may be half typed.
    const midway = this.form.querySelector(":is([name=faces], [name=expression]):focus");
    if (!(this.form.hidden || midway || "shown" in this.table.dataset)) this.save();
  }

  /** An undo, or another GM, may have changed the table. */
  redrawn() {
    if (this.form.hidden) return;
    const isIdle = this.content === this.saved && !this.form.contains(document.activeElement);
    if (isIdle && this.stored !== this.loaded) this.open();
    else this.showState();
  }

  /** @param {HTMLInputElement} input */
  typed(input) {
    if (input.name === "mode") this.rows = this.byRange ? withRanges(this.rows) : withWeights(this.rows);
    this.changed();
  }

  /** @param {KeyboardEvent} event */
  keyed(event) {
    const input = /** @type {HTMLElement} */ (event.target);
    const line = input.closest("li");
    // While links are being suggested, Enter picks one.
    if (event.key !== "Enter" || !input.matches("input") || input.ariaExpanded === "true") return;
    if (event.defaultPrevented || event.isComposing) return;
    event.preventDefault();
    if (line) this.add(line)?.focus();
  }

  /** @param {ClipboardEvent} event */
  pasted(event) {
    const line = /** @type {HTMLElement} */ (event.target).closest("li");
    const pasted = rowsIn(event.clipboardData?.getData("text") ?? "");
    if (!line || pasted.length < 2) return;
    event.preventDefault();
    const kept = this.rows.filter((row) => row.text.trim());
    const hasRanges = Boolean(pasted[0].faces);
    const earlier = hasRanges && !this.byRange ? withRanges(kept) : kept;
    this.byRange ||= hasRanges;
    this.rows = [...earlier, ...(hasRanges ? pasted : withRanges(pasted, nextFace(earlier)))];
    this.box("text", this.list.lastElementChild ?? this.form).focus();
    this.changed();
  }

  /** @param {HTMLElement | null} button */
  async tapped(button) {
    const asks = (/** @type {string} */ what) => button?.hasAttribute(`data-rows-${what}`);
    if (asks("edit")) {
      this.open();
      this.box("text").focus();
    } else if (asks("add")) this.add(null)?.focus();
    else if (asks("discard")) this.close();
    else if (asks("done") && (await this.save()) && JSON.parse(this.content).rows.length) this.close();
    else if (asks("remove")) {
      button?.closest("li")?.remove();
      part("[data-rows-add]", this.form).focus();
      this.changed();
    }
  }
}

/** @type {WeakMap<Element, Editor>} */
const editors = new WeakMap();

function follow() {
  for (const table of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".random-table"))) {
    if (editors.has(table)) editors.get(table)?.redrawn();
    else editors.set(table, new Editor(table));
  }
}

document.addEventListener("redrawn", follow);
follow();
