"""Keeping the table in step when a sheet or an invention is edited or removed by hand."""

from tablee.engine.documents import Document
from tablee.engine.play import Play
from tablee.games.scholar.rules.calendar.clock import dismiss, end_effect
from tablee.games.scholar.rules.character.conditions import Vitality
from tablee.games.scholar.rules.character.gimmick_gear import note_lost_fetish
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import Section
from tablee.games.scholar.rules.custom.on_sheets import names_on, supplied
from tablee.games.scholar.rules.custom.things import Thing
from tablee.games.scholar.rules.custom.workshop import follow_things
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
    for sheet in play.every(Character):
        for effect in sheet.effects:
            if effect.source == "invocation" and effect.subject == creature.id:
                end_effect(play, sheet, effect)


def on_change(play: Play, before: Document, after: Document | None) -> None:
    if isinstance(before, Thing):
        follow_things(play, [(before, after if isinstance(after, Thing) else None)])
        return
    follow(play, before, after)
    if not isinstance(before, Character):
        return
    if isinstance(after, Character):
        note_lost_fetish(play, before, after)
        _cut_ties(play, before, after)
        if any(names_on(after, section) for section in Section):
            play.change(after, lambda now: supplied(now, play, play.seat))
    else:
        _cut_ties(play, before, None)
        _release_summoner(play, before)
