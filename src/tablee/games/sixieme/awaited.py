"""Whom a table of Sixième Monde waits for, besides its questions."""

from collections.abc import Iterator

from tablee.games.sixieme.rules.character.sheet import Character
from tablee.games.sixieme.rules.rolls.calls import Call
from tablee.games.sixieme.rules.rolls.results import Result
from tablee.games.sixieme.screens.view import speaker
from tablee.locales import msg
from tablee.plugin.awaited import Awaited
from tablee.table.views.sight import Sight


def awaited(sight: Sight) -> Iterator[Awaited]:
    for call in sight.all(Call):
        for sheet in (each for each in sight.all(Character) if each.id in call.waiting and not each.offered):
            yield Awaited(sheet.owner, f"call-{call.id}-{sheet.id}", msg("sixieme.screen.your_roll"), call.about)
    for result in sight.all(Result):
        yield Awaited(result.decider, f"result-{result.id}", msg("sixieme.screen.your_result"), result.stage.label)
    voice = speaker(sight)
    if voice and voice.invited:
        yield Awaited(voice.seat, f"floor-{voice.turn}", msg("sixieme.screen.my_floor"), msg("sixieme.screen.speaking"))
