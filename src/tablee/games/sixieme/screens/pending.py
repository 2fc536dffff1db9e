"""The asked rolls and the results that still wait for someone."""

from collections.abc import Sequence

from tablee.engine.documents import GM
from tablee.games.sixieme.rules.character.sheet import Character
from tablee.games.sixieme.rules.grid import GRID, Category, Competence
from tablee.games.sixieme.rules.rolls.calls import Call
from tablee.games.sixieme.rules.rolls.results import Result
from tablee.locales import Message, msg
from tablee.table.views.sight import Sight
from tablee.web.ui.screen import Screen


def calls_for(sight: Sight, sheet: Character) -> list[Call]:
    return [each for each in sight.all(Call) if sheet.id in each.waiting]


def requests(sight: Sight) -> list[tuple[Call, list[str]]]:
    """Each asked roll, with the names of those who have yet to answer."""
    found: dict[str, tuple[Call, list[str]]] = {}
    for call in sight.all(Call):
        _, names = found.setdefault(call.request, (call, []))
        names += (sheet.name for sheet in sight.all(Character) if sheet.id in call.waiting)
    return list(found.values())


def suggested(sheet: Character, call: Call) -> Sequence[Competence]:
    """What answers a call in one tap: what it imposes, else the defences against an attack, else the three best."""
    if call.competence:
        return [call.competence]
    if call.category or call.stakes.attack:
        return sorted(GRID[call.category or Category.DEFENSES], key=lambda each: -sheet.score(each))
    return sorted(Competence, key=lambda each: -sheet.score(each))[:3]


def results(sight: Sight) -> list[Result]:
    """The GM also gets those whose character has left the table, in order to close them."""
    found = sight.all(Result)
    return [result for result in found if sight.seat == GM or result.attempt.character in sight.documents]


def result_picked(screen: Screen, stage: str) -> Result | None:
    """None once it has left that stage."""
    picked = screen.pick("result")
    return next((each for each in results(screen.sight) if each.id == picked and each.stage == stage), None)


def awaits_the_gm(sight: Sight) -> Result | None:
    """A player's result that someone else must settle."""
    return None if sight.is_gm else next((each for each in results(sight) if each.decider != sight.seat), None)


def advice(sight: Sight) -> list[Message]:
    """What accepting and refusing lead to, while this seat must choose. With stakes, its button says the first."""
    for asked in sight.questions:
        if asked.seat == sight.seat and asked.text.key == "sixieme.refuse.prompt":
            if any(offer.key == "story" for offer in asked.offers):
                return [msg("sixieme.explain.accepting"), msg("sixieme.explain.refusing")]
            return [msg("sixieme.explain.refusing_stakes")]
    return []
