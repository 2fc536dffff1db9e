"""What to send a tab to bring it up to date, drawing only what may have changed."""

from dataclasses import dataclass, field

from tablee.locales import Language
from tablee.table.views.sight import Card, Sight
from tablee.web.ui.screen import (
    LOOK_BACK,
    CardCache,
    Drawing,
    Piece,
    Screen,
    Viewpoint,
    back_to_a_result,
    card_id,
    draw_edge,
    region,
    regions_of,
)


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


def _drawn_anew(piece: Piece, before: Drawing | None, screen: Screen, changed: dict[str, str]) -> Drawing:
    html, drawing = screen.draw_piece(piece)
    if before is None or drawing.digest != before.digest:
        changed[piece.id] = html
    return drawing


def _refreshed(drawing: Drawing, screen: Screen, changed: dict[str, str]) -> Drawing:
    """Redraws a piece if what it read has changed, or else those of its insets. Adds what differs to `changed`."""
    if not screen.sight.confirms(drawing.reading):
        return _drawn_anew(drawing.piece, drawing, screen, changed)
    count = len(changed)
    drawing.insets = [_refreshed(inset, screen, changed) for inset in drawing.insets]
    if len(changed) > count:
        # The page no longer holds the HTML that was hashed.
        drawing.digest = None
    return drawing


@dataclass(slots=True)
class Shown:
    """What one tab has. Its HTML is kept as hashes, since a server holds thousands of these."""

    seq: int = 0
    viewpoint: Viewpoint | None = None
    seats: object = None
    basis: object = None
    """What every region rests on."""
    drawings: dict[str, Drawing] = field(default_factory=dict)
    digests: dict[str, int] = field(default_factory=dict)
    """Of the latest result and of the journal's end."""
    roots: list[int] = field(default_factory=list)
    """Newest first, with one more than is shown if there are older ones."""
    cards: list[int] = field(default_factory=list)
    newest: list[Card] | None = None
    """Back to the last result, so that a minor entry need not read it again."""

    def update(self, sight: Sight, viewpoint: Viewpoint, language: Language, card_cache: CardCache) -> Push | None:
        """Another seat's secret changes nothing here, so nothing is sent, not even a blink."""
        touched, roots = self._journal(sight, viewpoint)
        regions, drawn = self._redrawn(Screen(sight, viewpoint, language)), {}
        shown, had = roots[: viewpoint.cards], self.roots[: len(self.cards)]
        hashes, cards = dict(zip(had, self.cards, strict=True)), {}
        for card in touched:
            if card.root in shown and hash(html := card_cache.card(card, language)) != hashes.get(card.root):
                cards[card_id(card.root)], hashes[card.root] = html, hash(html)
        newest = self._newest(sight, viewpoint, touched, roots)
        if newest != self.newest:
            drawn["latest"], self.newest = card_cache.latest(newest, sight.seat, language), newest
        drawn["edge"] = draw_edge(viewpoint, roots, language)

        for id, html in drawn.items():
            if hash(html) != self.digests.get(id):
                regions[id], self.digests[id] = html, hash(html)
        if "edge" in regions:
            cards["edge"] = regions.pop("edge")
        self.seq, self.viewpoint, self.seats = sight.seq, viewpoint, sight.seats
        self.roots, self.cards = roots, [hashes[root] for root in shown]
        return Push(regions, cards, [*map(card_id, shown), "edge"]) if regions or cards or shown != had else None

    def _newest(self, sight: Sight, viewpoint: Viewpoint, touched: list[Card], roots: list[int]) -> list[Card]:
        if viewpoint.start:
            return back_to_a_result(sight.cards(LOOK_BACK))
        known = {card.root: card for card in (*(self.newest or ()), *touched)}
        return back_to_a_result(known.get(root) or sight.card(root) for root in roots)

    def _redrawn(self, screen: Screen) -> dict[str, str]:
        """The regions and insets that now look different."""
        sight, changed = screen.sight, dict[str, str]()
        basis = (screen.viewpoint, sight.name, sight.seats, sight.settings, sight.me)
        for name in regions_of(sight):
            if name in self.drawings and basis == self.basis:
                self.drawings[name] = _refreshed(self.drawings[name], screen, changed)
            else:
                self.drawings[name] = _drawn_anew(region(name), self.drawings.get(name), screen, changed)
        self.basis = basis
        return changed

    def _journal(self, sight: Sight, viewpoint: Viewpoint) -> tuple[list[Card], list[int]]:
        """The cards that may have changed, and the new order."""
        same_page = self.viewpoint and (viewpoint.cards, sight.seats) == (self.viewpoint.cards, self.seats)
        at_newest = self.viewpoint and not (viewpoint.start or self.viewpoint.start)
        if same_page and at_newest and (news := sight.cards_since(self.seq)):
            touched, moved = news
            return touched, [*moved, *(root for root in self.roots if root not in moved)][: viewpoint.cards + 1]
        touched = sight.cards(viewpoint.cards + 1, viewpoint.start)
        return touched, [card.root for card in touched]
