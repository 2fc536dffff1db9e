// A player's screen turns to a scene as it opens, unless they are typing.

import { showTab } from "./table.js";

const changes = () => document.getElementById("scene-changes")?.dataset.changes;
let seen = changes();

document.addEventListener("redrawn", () => {
  if (seen === changes()) return;
  seen = changes();
  if (!document.activeElement?.matches("textarea, input:not([type])")) showTab("scene");
});
