"""Whom the table waits for, as far as one seat knows."""

from collections.abc import Iterator
from typing import NamedTuple

from tablee.engine.asking import RollCall, result_id
from tablee.engine.documents import GM, SeatId
from tablee.locales import Message, Text, msg
from tablee.plugin import plugin_of
from tablee.plugin.awaited import Awaited
from tablee.table.state.handouts import Handout
from tablee.table.views.sight import Sight


class Shown(NamedTuple):
    entry: int
    call: Message


def _asked_rolls(sight: Sight) -> Iterator[Awaited]:
    for call in (each for each in sight.all(RollCall) if each.terms):
        for who in filter(None, map(sight.outline, call.characters)):
            if not who.npc and result_id(call.id, who.id) not in sight.documents:
                yield Awaited(who.owner, f"roll-{call.id}", msg("web.calls.roll"), call.title)


def _awaited(sight: Sight, *, turns: bool = True) -> Iterator[Awaited]:
    """The most urgent first."""
    for asked in sight.questions:
        yield Awaited(asked.seat, f"question-{asked.question}", msg("web.calls.question"), asked.text)
    for knock in sight.of_kind("knock"):
        yield Awaited(GM, f"knock-{knock.id}", msg("web.calls.knock"), "")
    yield from _asked_rolls(sight)
    if turns:
        yield from plugin_of(sight.game).awaited(sight)


def calls(sight: Sight) -> list[Awaited]:
    return [each for each in _awaited(sight) if each.seat == sight.seat]


def last_handout(sight: Sight) -> Shown | None:
    """Of those that someone else has shown to this seat."""
    showings = ((page, page.showing_to(sight.seat)) for page in sight.all(Handout) if page.owner != sight.seat)
    shown = (Shown(showing.entry, msg("web.calls.handout", name=page.name)) for page, showing in showings if showing)
    return max(shown, key=lambda each: each.entry, default=None)


def waited_for(sight: Sight) -> dict[SeatId, Text]:
    """The other seats, each with its most urgent reason. A turn goes nowhere while this seat has a question."""
    reasons: dict[SeatId, Text] = {}
    for each in _awaited(sight, turns=all(asked.seat != sight.seat for asked in sight.questions)):
        if each.seat != sight.seat and each.seat in sight.seats:
            reasons.setdefault(each.seat, each.why)
    return reasons
