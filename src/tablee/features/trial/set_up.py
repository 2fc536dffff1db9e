"""Set up a trial from a table as it stands. It is the GM's alone, and writes nothing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tablee.engine.documents import GM, Sheet
from tablee.engine.fields import describe, read
from tablee.engine.game import Game
from tablee.engine.play import State
from tablee.engine.tactics import MOST_ON_A_SIDE, Tactics
from tablee.engine.trial import MOST_ROUNDS, Ending, Tally, Trial
from tablee.errors import BadInput
from tablee.locales import Language, Message, msg, percent, translate
from tablee.table.seats.permissions import require_gm, resolved
from tablee.table.session import Session
from tablee.table.state.ledger import Ledger

_VERDICTS = ((10, "hopeless"), (35, "hard"), (65, "close"), (90, "favourable"), (100, "easy"))


def tactics_of(game: Game) -> type[Tactics[Any, Any]]:
    if game.tactics is None:
        raise BadInput("trial.error.no_tactics", game=game.title)
    return game.tactics


@dataclass(frozen=True)
class Roster:
    """Everyone at a table, and the sides that it suggests."""

    sheets: list[Sheet]
    party: tuple[str, ...]
    foes: tuple[str, ...]
    under_way: bool

    @classmethod
    def of(cls, game: Game, state: State) -> "Roster":
        """All who can fight or, in mid-fight, those in it and those hidden."""
        tactics = tactics_of(game)
        sheets, engaged = [each for each in state.values() if isinstance(each, Sheet)], tactics.engaged(state)
        called = [each for each in sheets if tactics.able(each) and (not engaged or each.id in engaged or each.hidden)]
        foes = tuple(each.id for each in called if each.npc and each.owner == GM)
        return cls(sheets, tuple(each.id for each in called if each.id not in foes), foes, engaged is not None)


def set_up(session: Session, fields: Mapping[str, Any]) -> Trial:
    require_gm(session.seat)
    with session.database.read() as records:
        ledger = Ledger(records, session.table, session.seat)
        game, state = ledger.game, dict(ledger.state)
        tactics = tactics_of(game)
        plan = resolved(read(tactics.plan_type, fields), describe(tactics.plan_type), ledger)
    roster = Roster.of(game, state)
    sheets = {sheet.id: sheet for sheet in roster.sheets}
    party = {id for id in roster.party if id not in (plan.foes or ())} if plan.party is None else set(plan.party)
    foes = set(roster.foes) - party if plan.foes is None else set(plan.foes)
    if both := tuple(sheet.name for sheet in roster.sheets if sheet.id in party & foes):
        raise BadInput("trial.error.both_sides", names=both)
    for name, side in (("party", party), ("foes", foes)):
        if not any(tactics.able(sheets[id]) for id in side):
            raise BadInput(f"trial.error.no_{name}")
        if len(side) > MOST_ON_A_SIDE:
            raise BadInput("trial.error.too_many", limit=MOST_ON_A_SIDE)
    plan = plan.edited(party=[id for id in sheets if id in party], foes=[id for id in sheets if id in foes])
    needed = (game.settings, *game.documents)
    absent = sheets.keys() - party - foes
    return Trial(
        tactics, plan, {id: each for id, each in state.items() if isinstance(each, needed) and id not in absent}
    )


def verdict_of(tally: Tally) -> Message:
    if 2 * tally.endings[Ending.UNFINISHED] > tally.played:
        return msg("trial.verdict.endless")
    return msg(f"trial.verdict.{next(word for ceiling, word in _VERDICTS if 100 * tally.chance <= ceiling)}")


def margin_of(tally: Tally, language: Language) -> Message:
    low, high = (percent(bound, language, 1) for bound in tally.interval)
    return msg("trial.margin", low=low, high=high, count=tally.played)


def length_of(tally: Tally) -> Message:
    short, usual, long = (tally.length_at(percentile) for percentile in (10, 50, 90))
    if short is None or usual is None or long is None:
        return msg("trial.length.none")
    return msg("trial.length.usual", rounds=usual, low=short, high=long)


def warnings_of(tally: Tally) -> Iterator[Message]:
    if tally.over and tally.played < tally.trial.plan.fights:
        yield msg("trial.out_of_time", played=tally.played, fights=tally.trial.plan.fights)
    if unfinished := tally.endings[Ending.UNFINISHED]:
        yield msg("trial.unfinished", count=unfinished, limit=MOST_ROUNDS)


def plain_tally(tally: Tally, language: Language) -> dict[str, Any]:
    """As JSON values. Counts are of fights."""
    trial = tally.trial

    def side(sheets: list[Sheet]) -> list[dict[str, Any]]:
        return [
            {
                "id": each.id,
                "name": each.name,
                **{fate.value: tally.fates[each.id, fate] for fate in trial.tactics.fates},
            }
            for each in sheets
        ]

    notes = (*warnings_of(tally), *trial.assumptions)
    return {
        "over": tally.over,
        "played": tally.played,
        "fights": trial.plan.fights,
        "seed": trial.plan.seed,
        "chance": str(tally.chance),
        "interval": [round(bound, 4) for bound in tally.interval],
        "endings": {ending.value: tally.endings[ending] for ending in Ending},
        "rounds": {str(rounds): count for rounds, count in sorted(tally.lengths.items())},
        "losses": [tally.losses[fallen] for fallen in range(len(trial.party) + 1)],
        "party": side(trial.party),
        "foes": side(trial.foes),
        "notes": [translate(note, language) for note in notes],
        "tactics": [translate(principle, language) for principle in trial.tactics.principles],
    }
