"""Who may hear of an action in which several people take part, when some of them are out of sight."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from tablee.engine.documents import Audience, Someone
from tablee.engine.notes import Note
from tablee.engine.play import Args, Play, T


def in_common(*audiences: Audience) -> Audience:
    narrow = [audience for audience in audiences if audience is not None]
    return tuple(seat for seat in narrow[0] if all(seat in each for each in narrow)) if narrow else None


def seeing_all(*people: Someone) -> Audience:
    return in_common(*(who.witnesses for who in people))


def seeing_any(*people: Someone) -> Audience:
    if not all(who.veiled for who in people):
        return None
    return tuple(dict.fromkeys(seat for who in people for seat in who.witnesses or ()))


def seen_by(who: Someone, audience: Audience) -> bool:
    """Whether naming them to that audience gives nothing away."""
    return not who.veiled or (audience is not None and all(map(who.known_to, audience)))


def by_witnesses(*people: Someone) -> dict[Audience, tuple[str, ...]]:
    """Their names, grouped by who may read them."""
    groups: dict[Audience, tuple[str, ...]] = {}
    for who in people:
        groups[who.witnesses] = (*groups.get(who.witnesses, ()), who.name)
    return groups


def in_view(who: Someone) -> bool:
    """Whether at least one player sees them."""
    return not who.hidden and who.in_sight_of != ()


class _Hushed:
    def __init__(self, play: Play, audience: Audience) -> None:
        self._play = play
        self._audience = audience

    def __getattr__(self, name: str) -> object:
        return getattr(self._play, name)

    def say(self, note: Note) -> None:
        self._play.say(replace(note, audience=in_common(note.audience, self._audience)))

    def stage(self, rule: Callable[[Play, *Args], T], *args: *Args) -> T:
        return self._play.stage(_hushed_stage, self._audience, rule, args)


def _hushed_stage(play: Play, audience: Audience, rule: Callable[[Play, *Args], T], args: tuple[*Args]) -> T:
    return rule(heard_by(play, audience), *args)


def heard_by(play: Play, audience: Audience) -> Play:
    """The same play, of which no note goes further than that audience."""
    return play if audience is None else cast("Play", _Hushed(play, audience))
