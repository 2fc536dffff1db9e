// Find the parts of the page, and copy those that wait in a <template>.

/**
 * @param {string} selector of an element that the templates always draw
 * @param {ParentNode} within
 * @returns {HTMLElement}
 */
export function part(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function copyOf(id) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
  return /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
}
