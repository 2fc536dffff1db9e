"""Trucs made with powas, copied for others, or extended later ("Trucs temporaires")."""

from typing import Annotated

from pydantic import Field

from tablee.engine.model import Model
from tablee.engine.notes import change_note
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.games.sixieme.rules.character.belongings import Held, Key, check_slot, rewrite, write_in
from tablee.games.sixieme.rules.character.sheet import FREE_USES, Character, Truc
from tablee.games.sixieme.rules.grid import Niveau
from tablee.games.sixieme.rules.outcomes.powas import Powa
from tablee.games.sixieme.rules.outcomes.prices import IMPROVE
from tablee.games.sixieme.rules.settings import PERMANENT, Rules
from tablee.locales import msg

Columns = Annotated[int, Field(ge=0, le=3)]


def lasting(truc: Truc, rules: Rules) -> Truc:
    """With the uses that its Durée gives: at least three, and never fewer than it has."""
    uses = rules.column(truc.duree).duree
    return truc.edited(uses=max(FREE_USES, uses, truc.uses), permanent=truc.permanent or uses == PERMANENT)


def hand_out(play: Play, truc: Truc, takers: list[Character], most: int) -> None:
    if len(takers) > most:
        play.forbid(msg("sixieme.error.cibles", count=len(takers), limit=most))
    for taker in takers:
        check_slot(play, taker)
        write_in(play, taker, truc)


class Extension(Model, domain="sixieme"):
    """Columns of powas added to a truc that already exists."""

    thing: Key = ""
    portee: Columns = 0
    cibles: Columns = 0
    zone: Columns = 0
    duree: Columns = 0

    @property
    def columns(self) -> dict[Powa, int]:
        return {powa: count for powa in Powa if (count := getattr(self, powa.value))}

    def cost(self, held: Held) -> int:
        """Each column is one step of améliorer at the truc's present value."""
        return IMPROVE.next_point(held.size) * sum(self.columns.values())

    def apply(self, play: Play, held: Held, rules: Rules, takers: list[Character]) -> None:
        truc = next(each for each in play.get(Character, held.bearer.id).trucs if each.key == held.thing.key)
        copies = rules.column(truc.cibles).cibles
        for powa, count in self.columns.items():
            before: Niveau = getattr(truc, powa.value)
            if before.rank + count > len(Niveau):
                raise BadInput("sixieme.error.last_column", powa=powa.label)
            after = list(Niveau)[before.rank - 1 + count]
            truc = truc.edited(**{powa.value: after})
            play.say(
                change_note(held.label, powa.described(before, rules), powa.reach(after, rules), held.bearer.audience)
            )
        extended = lasting(truc, rules) if self.duree else truc
        if self.duree and (truc.permanent or extended == truc):
            raise BadInput("sixieme.error.no_longer", thing=held.label)
        rewrite(play, held, lambda _: extended)
        if self.cibles:
            others = [taker for taker in takers if taker.id != held.bearer.id]
            if not others:
                raise BadInput("sixieme.error.no_copy")
            # The copies of its earlier column have been made.
            hand_out(play, extended, others, max(0, rules.column(extended.cibles).cibles - copies))
