// Bring part of the page up to date in place, so that focus, typing, scroll and open panels survive.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// A form's own fields shadow its properties, so `form.id` may not be its id.
const idOf = (node) => node.getAttribute?.("id") ?? null;
const alike = (node, wanted) => node.nodeName === wanted.nodeName && idOf(node) === idOf(wanted);

export function morph(node, wanted) {
  // What has a bare `data-keep` is drawn by a script, for as long as the server keeps an element with its id there.
  if (node.isEqualNode(wanted) || wanted.getAttribute("data-keep") === "") return;
  // Attributes are only a field's default: what someone typed or ticked is left alone.
  for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || name === "aria-busy" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  morphChildren(node, wanted);
}

export function morphChildren(parent, wanted) {
  const children = [...wanted.childNodes];
  const spare = [...parent.childNodes];
  const kept = children.map((child) => {
    const index = spare.findIndex((node) => alike(node, child));
    // Text is always replaced: reusing it out of order would move elements, and a moved field loses focus.
    if (index < 0 || child.nodeType !== Node.ELEMENT_NODE) return child;
    const [node] = spare.splice(index, 1);
    morph(node, child);
    return node;
  });
  for (const node of spare) node.remove();
  arrange(parent, kept);
}

export function arrange(parent, nodes) {
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}
