// Reload once the GM has answered.

const asking = setInterval(async () => {
  const response = await fetch(location.href).catch(() => null);
  if (response?.status === 401) {
    clearInterval(asking);
    for (const part of document.querySelectorAll("[data-waiting], #refused")) part.toggleAttribute("hidden");
  } else if (response && !(await response.text()).includes("data-waiting")) location.reload();
}, 1000);
