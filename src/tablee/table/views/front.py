"""What a card shows first, and what it folds away."""

from collections.abc import Sequence
from typing import NamedTuple

from tablee.engine.notes import Note, Role, Spot, Tone

MOST_THROWS = 3
_EFFECTS = (Spot.EFFECT, Spot.FATAL)


class Thrown(NamedTuple):
    place: int
    """Among the card's notes, by which a page knows the dice that it has not seen yet."""
    note: Note
    targets: tuple[Note, ...] = ()


class Front(NamedTuple):
    verdict: Note | None
    throws: tuple[Thrown, ...]
    loose_dice: tuple[Thrown, ...]
    """All the dice of a card that singles out no throw."""
    targets: tuple[Note, ...]
    """Those that have no throw to stand beside."""
    effects: tuple[Note, ...]
    changes: tuple[Note, ...]
    reminders: tuple[Note, ...]
    working: tuple[Note, ...]

    @property
    def is_result(self) -> bool:
        return bool(self.verdict or self.throws or self.loose_dice or self.effects)

    @property
    def is_eventful(self) -> bool:
        """Whether it is worth a moment, which a new round or a distance is not."""
        return bool(self.throws or self.loose_dice or self.effects or self.tone is not Tone.NEUTRAL)

    @property
    def tone(self) -> Tone:
        """Until there is a verdict, that of the last throw."""
        if self.verdict:
            return self.verdict.tone
        return self.throws[-1].note.tone if self.throws else Tone.NEUTRAL

    def shows_dice_of(self, note: Note) -> bool:
        return any(each.note is note for each in (*self.throws, *self.loose_dice))


def _throws(notes: Sequence[Note]) -> tuple[list[Thrown], list[Note]]:
    """Each with the targets said since the one before, and the targets that are left."""
    throws: list[Thrown] = []
    targets: list[Note] = []
    for place, note in enumerate(notes):
        if note.spot is Spot.TARGET:
            targets.append(note)
        elif note.spot is Spot.THROW:
            throws.append(Thrown(place, note, tuple(targets)))
            targets = []
    if throws and not throws[-1].targets:
        throws[-1], targets = throws[-1]._replace(targets=tuple(targets)), []
    return throws, targets


def front_of(notes: Sequence[Note]) -> Front:
    throws, targets = _throws(notes)
    others = [note for note in notes if note.spot not in _EFFECTS]
    return Front(
        verdict=next((note for note in reversed(notes) if note.role is Role.VERDICT), None),
        throws=tuple(throws[-MOST_THROWS:]),
        loose_dice=() if throws else tuple(Thrown(place, note) for place, note in enumerate(notes) if note.dice),
        targets=tuple(targets[-1:]),
        effects=tuple(note for note in notes if note.spot in _EFFECTS),
        changes=tuple(note for note in others if note.role is Role.CHANGE),
        reminders=tuple(note for note in others if note.role is Role.REMINDER),
        working=tuple(note for note in others if note.role is Role.DETAIL),
    )
