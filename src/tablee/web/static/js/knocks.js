// A dialog covers the dock, so one with a `data-knocks` place repeats there who is asking to come back in.

import { morphChildren } from "./morph.js";

function showKnocks() {
  const place = document.querySelector("dialog [data-knocks]");
  if (!place) return;
  const copies = document.createDocumentFragment();
  for (const knock of document.querySelectorAll('#asks > [id^="knock-"]')) {
    const copy = /** @type {Element} */ (knock.cloneNode(true));
    copy.id = `dialog-${knock.id}`;
    copies.append(copy);
  }
  morphChildren(place, copies);
}

document.addEventListener("opened", showKnocks);
document.addEventListener("redrawn", showKnocks);
