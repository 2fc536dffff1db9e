// Read a form as an action's fields, and fill one from a draft. Groups nest, and rows make lists.

const SCOPE = "form, [data-group], [data-rows], [data-row]";
const own = (scope, selector) =>
  [...scope.querySelectorAll(selector)].filter((element) => element.parentElement.closest(SCOPE) === scope);
// Radios of different rows need different names, so a name may end in "#anything".
const nameOf = (input) => input.name.replace(/\[\]$|#.*/, "");

export function collect(scope) {
  const fields = {};
  for (const input of own(scope, "input[name], select[name], textarea[name]")) {
    const name = nameOf(input);
    const ticks = input.type === "checkbox" || input.type === "radio";
    if (input.type === "checkbox" && !input.name.endsWith("[]")) {
      if (input.checked || !("ifChecked" in input.dataset)) fields[name] = input.checked;
    } else if ((input.value.trim() === "" && !("evenBlank" in input.dataset)) || (ticks && !input.checked)) continue;
    else if (input.name.endsWith("[]")) (fields[name] ??= []).push(input.value);
    else if (input.closest("[data-flags]")) fields[input.value] = true;
    else fields[name] = input.value;
  }
  for (const group of own(scope, "[data-group]")) fields[group.dataset.group] = collect(group);
  for (const rows of own(scope, "[data-rows]")) {
    const blank = rows.querySelector("template") && JSON.stringify(collect(newRow(rows)));
    const filled = own(rows, "[data-row]").map(collect);
    fields[rows.dataset.rows] = filled.filter((row) => JSON.stringify(row) !== blank);
  }
  return fields;
}

const newRow = (rows) => document.importNode(rows.querySelector("template").content.firstElementChild, true);

export function addRow(rows) {
  const row = newRow(rows);
  rows.querySelector("template").before(row);
  return row;
}

export function fill(scope, fields) {
  for (const input of own(scope, "input[name], select[name], textarea[name]")) {
    const value = fields[nameOf(input)];
    if (input.type === "radio") input.checked = input.value === value;
    else if (input.type !== "checkbox") input.value = value ?? "";
    else input.checked = Array.isArray(value) ? value.includes(input.value) : value === true;
  }
  for (const group of own(scope, "[data-group]")) fill(group, fields[group.dataset.group] ?? {});
  for (const rows of own(scope, "[data-rows]")) {
    for (const row of fields[rows.dataset.rows] ?? []) fill(addRow(rows), row);
  }
}

// A button's own fields join its form's; lists are joined, the button's items first.
export function merged(fields, extra) {
  const all = { ...fields };
  for (const [name, value] of Object.entries(extra)) {
    all[name] = Array.isArray(value) ? value.concat(fields[name] ?? []) : value;
  }
  return all;
}

// Only what was changed is sent, with what it was, so that two people's edits both stand.
export function changes(before, after, prefix = "", found = { values: {}, seen: {} }) {
  for (const name of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, now] = [before[name] ?? null, after[name] ?? null];
    if (now?.constructor === Object) changes(old, now, `${prefix}${name}.`, found);
    else if (JSON.stringify(old) !== JSON.stringify(now)) {
      found.values[prefix + name] = now;
      found.seen[prefix + name] = old;
    }
  }
  return found;
}
