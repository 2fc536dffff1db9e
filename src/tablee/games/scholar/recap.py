"""Scholar System, in a recap."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tablee.engine.notes import Note
from tablee.engine.play import State
from tablee.games.scholar.rules.catalogue import Carac
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.rolls.checks import Result
from tablee.games.scholar.rules.units import money
from tablee.locales import Message, Text, msg
from tablee.plugin.recap_rules import Fact, Feat, RecapRules, key_of

_VITAL = ("willpower", "destiny", "sanity", "xp")
_IN_THE_TITLE = ("scholar.die.test", "scholar.die.attack", "scholar.die.spell")
_FEATS = {
    "scholar.double_six": Feat(Result.CRITICAL_SUCCESS.label, great=True),
    "scholar.double_one": Feat(Result.CRITICAL_FAILURE.label, great=False),
}


def _facts(sheet: Character, known: State) -> Iterator[Fact]:
    yield Fact(msg("scholar.field.vitality"), sheet.condition, vital=True)
    for name in (*_VITAL, "living", "savings"):
        yield Fact(msg(f"scholar.field.{name}"), getattr(sheet, name), name in _VITAL)
    yield Fact(msg("table.recap.purse"), money(sheet.cents))
    yield Fact(msg("scholar.field.fatigue"), -sheet.fatigue.total)
    yield from (Fact(msg(f"scholar.field.{name}"), points) for name, points in sheet.pools)
    yield from (Fact(carac.label, sheet.caracs.of(carac)) for carac in Carac)
    yield from (Fact(each.label, each.level) for each in sheet.skills)
    yield from (Fact(each.label, each.level) for each in sheet.gimmicks)
    yield from (Fact(each.label, msg("table.yes")) for each in sheet.effects)
    counted = Counter(
        [
            *(msg(f"scholar.wound.{wound.severity}") for wound in sheet.wounds),
            *(thing.label for shelf in (sheet.weapons, sheet.armours, sheet.gear, sheet.holdings) for thing in shelf),
        ]
    )
    yield from (Fact(label, f"×{count}") for label, count in counted.items())


def _feat(note: Note) -> Feat | None:
    return _FEATS.get(key_of(note))


def _occasion(told: Sequence[Note]) -> Text:
    thrown = (note.text for note in reversed(told) if isinstance(note.text, Message))
    why = next((dict(text.args)["why"] for text in thrown if text.key == "scholar.thrown"), "")
    return why if isinstance(why, Message) and why.key not in _IN_THE_TITLE else ""


RECAP = RecapRules(6, _facts, _feat, _occasion)
