// Once the GM forbids real dice, their tick boxes are hidden: one that was left ticked would get every roll refused.

import { look, picked } from "./live.js";

document.addEventListener("redrawn", () => {
  if (!document.getElementById("no-typed-dice")) return;
  const ticked = document.querySelectorAll("[name=real_dice][data-if-checked]:checked");
  for (const box of /** @type {NodeListOf<HTMLInputElement>} */ (ticked)) box.checked = false;
  if (ticked.length || picked("real_dice")) look({ picks: { real_dice: "" } });
});
