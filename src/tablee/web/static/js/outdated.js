// Tell a browser that it is too old. Such a browser must be able to read this, so it is not a module.

(() => {
  const styles = CSS.supports("selector(:has(*))") && CSS.supports("color", "color-mix(in srgb, red, blue)");
  if (styles && "timeout" in AbortSignal) return;
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const notice = document.createElement("p");
  notice.className = "outdated";
  notice.setAttribute("role", "alert");
  notice.textContent = script.getAttribute("data-notice");
  document.body.prepend(notice);
})();
