"""What to send a tab to bring it up to date, drawing only what may have changed."""

from dataclasses import dataclass, field

from tablee.locales import Language
from tablee.table.state.snapshots import Changed, Seen
from tablee.table.views.sight import Asked, Card, Sight
from tablee.web.ui.screen import CardCache, Inset, Screen, Viewpoint, card_id, draw_edge, regions_of


@dataclass(slots=True)
class Push:
    regions: dict[str, str]
    cards: dict[str, str]
    order: list[str]

    def after(self, unsent: "Push") -> "Push":
        """Both as one, so that a slow socket piles nothing up."""
        cards = unsent.cards | self.cards
        # Oldest first, since a region covers its insets.
        older = {id: html for id, html in unsent.regions.items() if id not in self.regions}
        return Push(older | self.regions, {id: cards[id] for id in self.order if id in cards}, self.order)


@dataclass(slots=True)
class Shown:
    """What one tab has. Its HTML is kept as hashes, since a server holds thousands of these."""

    seq: int = 0
    viewpoint: Viewpoint | None = None
    seen: Seen | None = None
    questions: list[Asked] | None = None
    seats: object = None
    name: str = ""
    read: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The documents that each region was drawn from."""
    insets: dict[str, tuple[Inset, ...]] = field(default_factory=dict)
    regions: dict[str, int] = field(default_factory=dict)
    roots: list[int] = field(default_factory=list)
    """Newest first, with one more than is shown if there are older ones."""
    cards: list[int] = field(default_factory=list)

    def update(self, sight: Sight, viewpoint: Viewpoint, language: Language, card_cache: CardCache) -> Push | None:
        """Another seat's secret changes nothing here, so nothing is sent, not even a blink."""
        touched, roots = self._journal(sight, viewpoint)
        drawn, insets = self._redrawn(sight, viewpoint, language)
        shown, had = roots[: viewpoint.cards], self.roots[: len(self.cards)]
        hashes, cards = dict(zip(had, self.cards, strict=True)), {}
        for card in touched:
            if card.root in shown and hash(html := card_cache.card(card, language)) != hashes.get(card.root):
                cards[card_id(card.root)], hashes[card.root] = html, hash(html)
        if not roots:
            drawn["latest"] = ""
        for card in sight.cards(1) if viewpoint.start else (card for card in touched if [card.root] == roots[:1]):
            drawn["latest"] = card_cache.latest(card, sight, language)
        drawn["edge"] = draw_edge(viewpoint, roots, language)

        regions = {id: html for id, html in drawn.items() if hash(html) != self.regions.get(id)}
        self.regions.update((id, hash(html)) for id, html in regions.items())
        regions |= insets
        if "edge" in regions:
            cards["edge"] = regions.pop("edge")
        self.seq, self.viewpoint, self.seen = sight.seq, viewpoint, sight.seen
        self.questions, self.seats, self.name = sight.questions, sight.seats, sight.name
        self.roots, self.cards = roots, [hashes[root] for root in shown]
        return Push(regions, cards, [*map(card_id, shown), "edge"]) if regions or cards or shown != had else None

    def _changes(self, sight: Sight, viewpoint: Viewpoint) -> list[Changed] | None:
        """None if everything must be redrawn."""
        same = (viewpoint, sight.questions, sight.seats) == (self.viewpoint, self.questions, self.seats)
        return sight.seen.sheets_changed_since(self.seen) if same and self.seen and sight.name == self.name else None

    def _redrawn(self, sight: Sight, viewpoint: Viewpoint, language: Language) -> tuple[dict[str, str], dict[str, str]]:
        """The regions that may have changed, then the insets of the others."""
        changes = self._changes(sight, viewpoint)
        regions: dict[str, str] = {}
        insets: dict[str, str] = {}
        for name in regions_of(sight) if changes != [] else ():
            screen, sight.documents.read = Screen(sight, viewpoint, language), set()
            if changes is None or any(new.id in self.read[name] for _, new in changes):
                regions[name] = screen.draw(f"table/{name}")
                self.read[name], self.insets[name] = tuple(sight.documents.read), tuple(screen.insets)
            elif stale := [each for each in self.insets[name] if any(new.id == each.sheet for _, new in changes)]:
                insets |= {each.id: str(screen.inset(*each)) for each in stale}
                self.read[name] = tuple(sight.documents.read.union(self.read[name]))
                self.regions.pop(name, None)
        return regions, insets

    def _journal(self, sight: Sight, viewpoint: Viewpoint) -> tuple[list[Card], list[int]]:
        """The cards that may have changed, and the new order."""
        same_page = self.viewpoint and (viewpoint.cards, sight.seats) == (self.viewpoint.cards, self.seats)
        at_newest = self.viewpoint and not (viewpoint.start or self.viewpoint.start)
        if same_page and at_newest and (news := sight.cards_since(self.seq)):
            touched, moved = news
            return touched, [*moved, *(root for root in self.roots if root not in moved)][: viewpoint.cards + 1]
        touched = sight.cards(viewpoint.cards + 1, viewpoint.start)
        return touched, [card.root for card in touched]
