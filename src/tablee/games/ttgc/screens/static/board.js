// The arrow keys go from square to square.
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const indexOf = (element) => [...element.parentElement.children].indexOf(element);

document.addEventListener("keydown", (event) => {
  const [square, step] = [event.target, STEPS[event.key]];
  if (!step || event.altKey || !square.matches(".board button")) return;
  event.preventDefault();
  const rows = square.closest(".board").children;
  rows[indexOf(square.parentElement) + step[1]]?.children[indexOf(square) + step[0]]?.focus();
});
