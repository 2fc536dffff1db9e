// Roll options, ticked boosts and a combo are for one roll, whichever button made it.

document.addEventListener("acted", (event) => {
  const { action, character } = /** @type {CustomEvent<{action: string, character?: string}>} */ (event).detail;
  if (action !== "sixieme.test") return;
  for (const id of [`test-${character}`, `combo-${character}`]) {
    const form = document.getElementById(id);
    for (const field of form?.querySelectorAll("[data-once]") ?? []) {
      if (field instanceof HTMLSelectElement) field.value = "";
      else if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = false;
      else if (field instanceof HTMLInputElement) field.value = field.defaultValue;
    }
    form?.querySelector(".roll-menu")?.removeAttribute("open");
    form?.querySelector("input")?.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
