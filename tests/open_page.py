"""An open page, which knows only what it was pushed."""

import re

from tablee.web.live.pushes import Shown
from tablee.web.ui.screen import CardCache, regions_of, render


def refilled(html, id, inside):
    opening = re.search(rf'<(\w+) id="{id}"[^>]*>', html)
    if not opening:
        return html
    depth = 1
    for tag in re.compile(rf"<(/?){opening[1]}\b").finditer(html, opening.end()):
        depth += -1 if tag[1] else 1
        if not depth:
            return html[: opening.end()] + inside + html[tag.start() :]
    raise AssertionError(f"{id} is never closed")


class OpenPage:
    def __init__(self, viewpoint):
        self.viewpoint, self.shown, self.regions, self.cards = viewpoint, Shown(), {}, {}

    def news(self, sight):
        return self.shown.update(sight, self.viewpoint, "fr", CardCache())

    def catch_up(self, sight, unsent=None):
        """Gives the ids of what was sent, once it has checked that a reloaded page would be the same."""
        push = self.news(sight)
        push = push.after(unsent) if push and unsent else push or unsent
        if push:
            for id, html in push.regions.items():
                if id in (*regions_of(sight), "latest"):
                    self.regions[id] = html
                else:
                    self.regions = {name: refilled(region, id, html) for name, region in self.regions.items()}
            self.cards = {id: push.cards.get(id) or self.cards[id] for id in push.order}
        reloaded = render(sight, self.viewpoint, "fr")
        assert (self.regions, list(self.cards.items())) == (reloaded.regions, list(reloaded.cards.items()))
        return set(push.regions) if push else set()
