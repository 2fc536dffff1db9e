"""Set up a trial from a table as it stands. It is the GM's alone, and writes nothing."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tablee.engine.documents import GM, Document, Sheet
from tablee.engine.fields import describe, read
from tablee.engine.game import Game
from tablee.engine.indexed import Indexed
from tablee.engine.live import Live, Pausing
from tablee.engine.maps.documents import Door, Fog, Token, Walls
from tablee.engine.maps.tokens import parts_of, shown_maps
from tablee.engine.overlay import Overlay
from tablee.engine.play import State, find
from tablee.engine.presence import IN_THE_LIBRARY
from tablee.engine.read_tracking import every_of
from tablee.engine.staging import Company, PreparedScene, ScenePart
from tablee.engine.tactics import MOST_ON_A_SIDE, Plan, Tactics
from tablee.engine.trial import MOST_ROUNDS, Ending, Tally, Trial
from tablee.errors import BadInput
from tablee.features.scenes.changing import change_scene
from tablee.locales import Language, Message, msg, percent, translate
from tablee.names import fold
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
    """Those of the library too."""
    party: tuple[str, ...]
    foes: tuple[str, ...]
    under_way: bool

    @classmethod
    def of(cls, game: Game, state: State, prepared: Plan | None = None) -> "Roster":
        """A prepared fight's sides. Otherwise all on stage who can fight or, in mid-fight, those in it or hidden."""
        tactics = tactics_of(game)
        sheets, engaged = list(every_of(state, Sheet)), tactics.engaged(state)
        if prepared and not engaged:
            return cls(sheets, prepared.party or (), prepared.foes or (), under_way=False)
        able = [each for each in sheets if each.listed and tactics.able(each)]
        called = [each for each in able if not engaged or each.id in engaged or each.hidden]
        foes = tuple(each.id for each in called if each.npc and each.owner == GM)
        return cls(sheets, tuple(each.id for each in called if each.id not in foes), foes, engaged is not None)

    @property
    def on_stage(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets if sheet.listed]

    @property
    def in_the_library(self) -> list[Sheet]:
        kept = (sheet for sheet in self.sheets if sheet.presence in IN_THE_LIBRARY and not sheet.part_of)
        return sorted(kept, key=lambda sheet: fold(sheet.name))


def staged(game: Game, state: State, scene: str | None) -> tuple[State, Plan | None]:
    """A copy of the table with this scene open, and the fight that was prepared for it."""
    if scene is None:
        return state, None
    prepared = find(state, PreparedScene, scene)
    writes = Live(state, Pausing()).run(lambda play: change_scene(play, prepared)).writes
    opened = (state if isinstance(state, Indexed) else Indexed(state)).changed(writes)
    table = Overlay(opened)
    return opened, game.staging.trial(table, Company.on_stage(table, scene))


def _ground(state: State, fighters: Container[str]) -> Iterator[Document]:
    """The maps that are shown, with no fog, and only the fighters on them."""
    table = Overlay(state)
    for map in shown_maps(table):
        yield map.edited(fog=Fog.OFF, dark=False)
        yield from parts_of(table, Walls, map.id)
        yield from parts_of(table, Door, map.id)
        tokens = (token for token in parts_of(table, Token, map.id) if token.character in fighters)
        yield from (token.edited(hidden=False) for token in tokens)


def _needed(game: Game, state: State, fighters: Container[str]) -> dict[str, Document]:
    ruled = (each for each in state.values() if isinstance(each, (game.settings, *game.documents)))
    kept = (each for each in ruled if each.id in fighters or not isinstance(each, Sheet | ScenePart))
    return {each.id: each for each in (*kept, *_ground(state, fighters))}


def set_up(session: Session, fields: Mapping[str, Any]) -> Trial:
    require_gm(session.seat)
    with session.database.read() as records:
        ledger = Ledger(records, session.table, session.seat)
        game, table = ledger.game, ledger.state
        tactics = tactics_of(game)
        plan = resolved(read(tactics.plan_type, fields), describe(tactics.plan_type), ledger)
    state, prepared = staged(game, table, plan.scene)
    roster = Roster.of(game, state, prepared)
    if prepared and not roster.under_way:
        unsaid = prepared.model_fields_set - fields.keys() - Plan.model_fields.keys()
        plan = plan.edited(**{name: getattr(prepared, name) for name in unsaid})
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
    return Trial(tactics, plan, _needed(game, state, party | foes))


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
