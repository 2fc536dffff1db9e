"""What this game adds to a prepared scene: its fight. Positions are the tokens on the scene's map."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Target
from tablee.engine.documents import Document, Someone
from tablee.engine.maps import moving
from tablee.engine.maps.documents import Token
from tablee.engine.maps.tokens import parts_of
from tablee.engine.play import Finder, Play
from tablee.engine.staging import LARGEST_CAST, Company, S, ScenePart, Staging, Starter
from tablee.engine.tactics import MOST_ON_A_SIDE, Plan
from tablee.games.ttgc.rules.character.adjustments import as_new
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.combat.board import clear_away, laid_out_for
from tablee.games.ttgc.rules.combat.fight import Ties, fight_of, forget_fighter, sheets_in
from tablee.games.ttgc.rules.combat.rounds import StartFight
from tablee.games.ttgc.rules.combat.tactics import Skirmish
from tablee.locales import msg

Side = Annotated[tuple[Target, ...], Field(max_length=LARGEST_CAST)]


class Encounter(ScenePart, domain="ttgc"):
    """The scene's cast fights the party, but for those named here."""

    kind = "encounter"

    allies: Side = ()
    bystanders: Side = ()
    ties: Ties = Ties.D20


def _sides(table: Finder, company: Company) -> tuple[list[str], list[str]]:
    """The party with its allies, then their foes."""
    encounter = Encounter.of(table, company.scene)
    party, cast = (
        [who.id for who in side if isinstance(who, Character) and not who.unconscious]
        for side in (company.party, company.cast)
    )
    cast = [id for id in cast if id not in encounter.bystanders]
    return party + [id for id in cast if id in encounter.allies], [id for id in cast if id not in encounter.allies]


class Encounters(Staging):
    part = Encounter

    def starters(self, table: Finder, company: Company) -> Sequence[Starter]:
        party, foes = _sides(table, company)
        if fight_of(table) or not foes:
            return ()
        # Left unchecked here: the fight itself says if they are too many.
        start = StartFight.model_construct(targets=(*party, *foes), ties=Encounter.of(table, company.scene).ties)
        return (Starter(msg("ttgc.scene.start_fight"), start),)

    def trial(self, table: Finder, company: Company) -> Plan | None:
        party, foes = _sides(table, company)
        fits = all(0 < len(side) <= MOST_ON_A_SIDE for side in (party, foes))
        return Skirmish(party=tuple(party), foes=tuple(foes)) if fits else None

    def put_aside(self, play: Play) -> Sequence[Document]:
        """The blank board serves other scenes meanwhile, so its tokens go with the fight."""
        fight = fight_of(play)
        if fight is None:
            return ()
        board = laid_out_for(play, fight)
        tokens = parts_of(play, Token, board.id) if board else []
        clear_away(play, board)
        fighters = tuple(each.edited(square=None) for each in fight.fighters)
        kept = fight.edited(board=board.id if board else "", fighters=fighters, width=None, height=None, walls=None)
        return (kept, *tokens)

    def found_again(self, play: Play) -> None:
        fight = fight_of(play)
        if fight is None:
            return
        present = {sheet.id for sheet in sheets_in(play, fight)}
        for id in (each.character for each in fight.fighters if each.character not in present):
            forget_fighter(play, id)
        if board := laid_out_for(play, fight):
            moving.show(play, board, also=True)

    def leave(self, play: Play, who: Someone) -> None:
        forget_fighter(play, who.id)

    def fresh(self, who: S) -> S:
        return who.edited(**dict(as_new(who))) if isinstance(who, Character) else who
