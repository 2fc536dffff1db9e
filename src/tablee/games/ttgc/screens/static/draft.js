// Each rolled die goes to one stat: choosing one that is taken swaps the two.
document.addEventListener(
  "input",
  ({ target }) => {
    const selects = [...(target.closest("[data-swap]")?.querySelectorAll("select") ?? [])];
    const rival = selects.find((select) => select !== target && select.selectedIndex === target.selectedIndex);
    const taken = selects.map((select) => select.selectedIndex);
    if (rival) rival.selectedIndex = selects.findIndex((_, index) => !taken.includes(index));
  },
  { capture: true },
);

// Each step starts at its top, as each page does.
let step;
document.addEventListener("redrawn", () => {
  const now = document.querySelector(".steps .now")?.textContent;
  if (now && now !== step) document.getElementById("sheet").scrollTop = 0;
  step = now;
});
