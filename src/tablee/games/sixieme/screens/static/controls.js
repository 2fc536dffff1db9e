// Small manners of this game's screens.

// A counter stops at its bounds.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest(".counter [data-step]");
    if (!button) return;
    const input = button.parentElement.querySelector("input");
    const next = Number(input.value) + Number(button.dataset.step);
    if (next < Number(input.min) || next > Number(input.max)) event.stopPropagation();
  },
  { capture: true },
);

// A change of mode in mid-game shows its warning.
document.addEventListener("input", ({ target }) => {
  const inputs = target.closest(".settings")?.querySelectorAll("[name=mode], [name=successes_too]");
  if (inputs) target.form.classList.toggle("changed", [...inputs].some((input) => input.checked !== input.defaultChecked));
});

// On a phone, the request itself covers the grid that it points to.
document.addEventListener("click", ({ target }) => {
  if (!target.closest(".question [data-character]")) return;
  requestAnimationFrame(() => document.getElementById("sheet").querySelector("#competences")?.scrollIntoView());
});

// A jauge's button sets the next roll's options, then shows the grid.
document.addEventListener("click", ({ target }) => {
  const gauge = target.closest("[data-roll-for]")?.dataset.rollFor;
  const select = gauge && document.querySelector("#own-gauge select");
  if (!select) return;
  select.value = gauge;
  select.dispatchEvent(new Event("input", { bubbles: true }));
});
