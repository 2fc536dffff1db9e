// When my turn comes, the sheet goes back up to my actions. It never moves under a finger that is using it.

const IN_USE = 3000;

const sheet = document.getElementById("sheet");
const isMyTurn = () => document.querySelector("#turn.mine") !== null;
let wasMyTurn = isMyTurn();
let usedAt = -IN_USE;

function showActions() {
  if (sheet?.querySelector("#arsenal")) sheet.scrollTop = 0;
}

for (const type of ["pointerdown", "touchmove", "wheel", "keydown"]) {
  sheet?.addEventListener(type, () => (usedAt = performance.now()), { passive: true });
}

document.addEventListener("redrawn", () => {
  if (isMyTurn() && !wasMyTurn && performance.now() - usedAt > IN_USE) showActions();
  wasMyTurn = isMyTurn();
});

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("#turn .gist")) showActions();
});
