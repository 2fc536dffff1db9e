"""Keeping the table in step when a sheet is edited or removed by hand."""

from tablee.engine.documents import Document
from tablee.engine.play import Play
from tablee.games.scholar.rules.calendar.clock import dismiss, end_effect
from tablee.games.scholar.rules.character.conditions import Vitality
from tablee.games.scholar.rules.character.gimmick_gear import note_lost_fetish
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.departures import follow
from tablee.games.scholar.rules.occult.spells import drop_casting


def _cut_ties(play: Play, before: Character, after: Character | None) -> None:
    """A creature or a casting goes with the effect that held it."""
    kept = after.effects if after and after.vitality is not Vitality.DEAD else ()
    for effect in before.effects:
        if any((each.source, each.subject) == (effect.source, effect.subject) for each in kept):
            continue
        if effect.source == "invocation":
            dismiss(play, effect)
        elif effect.source == "concentrating":
            drop_casting(play, before)


def _release_summoner(play: Play, creature: Character) -> None:
    for sheet in play.all(Character):
        for effect in sheet.effects:
            if effect.source == "invocation" and effect.subject == creature.id:
                end_effect(play, sheet, effect)


def on_change(play: Play, before: Document, after: Document | None) -> None:
    follow(play, before, after)
    if not isinstance(before, Character):
        return
    if isinstance(after, Character):
        note_lost_fetish(play, before, after)
        _cut_ties(play, before, after)
    else:
        _cut_ties(play, before, None)
        _release_summoner(play, before)
