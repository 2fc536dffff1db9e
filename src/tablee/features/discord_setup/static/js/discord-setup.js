// Follow the bot's state, and leave alone what is being typed.

import { morph, parse } from "./morph.js";
import { part } from "./parts.js";

const bot = part("#bot");

async function follow() {
  const html = await fetch("/discord")
    .then((reply) => reply.text())
    .catch(() => "");
  const fresh = parse(html).getElementById("bot");
  if (fresh && fresh.dataset.state !== bot.dataset.state) morph(bot, fresh);
  later();
}

function later() {
  setTimeout(follow, bot.dataset.state === "connecting" ? 500 : 5000);
}

later();
