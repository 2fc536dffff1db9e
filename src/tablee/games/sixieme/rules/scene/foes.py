"""A PNJ is a name and a niveau, and never rolls ("Niveau", "Contre les PNJs")."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from pydantic import Field

from tablee.engine.actions import Action, Copies, Introducing
from tablee.engine.documents import GM_ONLY, Glance, Someone
from tablee.engine.game import Shelf
from tablee.engine.model import Line, Model, Name, Reference
from tablee.engine.narration import spotlight
from tablee.engine.notes import Note, Role, Spot, change_note
from tablee.engine.play import Play, State
from tablee.engine.presence import IN_THE_LIBRARY
from tablee.engine.read_tracking import every_of
from tablee.errors import BadInput, NotFound
from tablee.games.sixieme.rules.grid import Niveau
from tablee.games.sixieme.rules.settings import PERMANENT, Rules
from tablee.locales import Message, msg
from tablee.names import matching, name_key

MOST_AFFLICTIONS = 20
_DOWN = msg("sixieme.foe.down")

FoeId = Annotated[str, Reference("foe")]
Life = Annotated[int, Field(ge=1, le=999)]
Threshold = Annotated[int, Field(ge=1, le=99)]
Reserve = Annotated[int, Field(ge=0, le=999)]


class Affliction(Model, domain="sixieme"):
    """A grosse merde on a PNJ."""

    name: Name
    duree: Annotated[int, Field(ge=0, le=99)] = 1

    def outlasts(self, other: "Affliction") -> bool:
        return other.duree != PERMANENT and (self.duree == PERMANENT or self.duree > other.duree)


class Foe(Someone, domain="sixieme"):
    kind = "foe"

    niveau: Niveau = Niveau.NULLISSIME
    life: Reserve = 1
    full_life: Life = 1
    threshold: Threshold = 1
    pouvoir: Reserve = 0
    grosses_merdes: Annotated[tuple[Affliction, ...], Field(max_length=MOST_AFFLICTIONS)] = ()

    @property
    def health(self) -> Message:
        if not self.life:
            return _DOWN
        return msg("sixieme.foe.hurt" if self.life < self.full_life else "sixieme.foe.unhurt")

    @property
    def is_down(self) -> bool:
        return self.life == 0

    @property
    def condition(self) -> Message:
        ills = (msg("sixieme.foe.afflicted", name=each.name) for each in self.grosses_merdes)
        return msg("table.list", items=(self.niveau.label, self.health, *ills))

    @property
    def evident_threshold(self) -> int:
        """What players can tell that it takes, from its niveau. The conteur may have set more, in secret."""
        return min(self.threshold, self.niveau.rank)

    def afflicted(self, new: Affliction) -> Self:
        """The same grosse merde again keeps the longer durée."""
        same = [each for each in self.grosses_merdes if name_key(each.name) == name_key(new.name)]
        if same:
            kept = (new if each in same and new.outlasts(each) else each for each in self.grosses_merdes)
            return self.edited(grosses_merdes=tuple(kept))
        if len(self.grosses_merdes) == MOST_AFFLICTIONS:
            raise BadInput("sixieme.error.sheet_full", name=self.name)
        return self.edited(grosses_merdes=(*self.grosses_merdes, new))

    def price_to_lift(self, affliction: Affliction) -> int | None:
        return None if affliction.duree == PERMANENT else self.niveau.rank * affliction.duree


def _words(foe: Glance) -> tuple[object, ...]:
    """Its niveau and its health in words, which is all that players know."""
    words = dict(foe.condition.args).get("items") if foe.condition else None
    return words if isinstance(words, tuple) else ()


def standing(foes: Iterable[Glance]) -> list[Glance]:
    return [foe for foe in foes if _DOWN not in _words(foe)]


def niveau_seen(foe: Glance) -> Niveau:
    return next(niveau for niveau in Niveau if niveau.label in _words(foe))


def wound(play: Play, foe: Foe, damage: int) -> None:
    before, after = play.change(foe, lambda now: now.edited(life=max(0, now.life - damage)))
    told = msg("sixieme.foe.hit", name=foe.name, damage=damage, health=after.health)
    spotlight(play, Spot.EFFECT if after.life else Spot.FATAL, told, to=foe.witnesses)
    play.say(change_note(msg("sixieme.foe.life_of", name=foe.name), before.life, after.life, GM_ONLY))


def afflict(play: Play, foes: list[Foe], affliction: Affliction, successes: int, *, critique: bool) -> None:
    """The seuil is the highest among those targeted, and a critique meets any. It takes all of them or none."""
    lands = critique or successes >= max(foe.threshold for foe in foes)
    if not lands:
        evident = max(foe.evident_threshold for foe in foes)
        if successes < evident:
            play.forbid(msg("sixieme.error.foe_threshold", count=successes, threshold=evident))
    for foe in foes:
        if lands:
            play.change(foe, lambda now: now.afflicted(affliction))
        key = "sixieme.foe.suffers" if lands else "sixieme.foe.resists"
        told = msg(key, name=foe.name, thing=affliction.name)
        spotlight(play, Spot.EFFECT, told, to=foe.witnesses)


class Figures(Model, domain="sixieme"):
    """PV, seuil and pouvoir come from the niveau, unless given."""

    niveau: Niveau = Niveau.NULLISSIME
    life: Life | None = None
    threshold: Threshold | None = None
    pouvoir: Reserve | None = None

    def foe(self, name: str, rules: Rules) -> Foe:
        life = self.life or rules.column(self.niveau).life
        return Foe(
            name=name,
            niveau=self.niveau,
            life=life,
            full_life=life,
            threshold=self.threshold or self.niveau.rank,
            pouvoir=rules.foe_pouvoir if self.pouvoir is None else self.pouvoir,
        )


class NewFoe(Figures, Introducing):
    """PV, seuil and pouvoir come from the niveau, unless given."""

    action = "sixieme.foe"
    gm_only = True
    in_menu = False

    name: Name
    copies: Copies = 1
    hidden: bool = False

    def run(self, play: Play) -> None:
        foe = self.foe(self.name, play.get(Rules, "settings"))
        self.introduce(play, foe.edited(hidden=self.hidden), self.copies)


def _packed(state: State) -> list[Foe]:
    """Without a scene's own copies, or anything of this table's seats."""
    return [foe.edited(in_sight_of=None) for foe in every_of(state, Foe) if not foe.part_of]


def _unpack(play: Play, foes: Sequence[Foe]) -> None:
    """One that is already at the table stays where it is: on stage, in the library or dead."""
    for foe in foes:
        known = play.find(Foe, foe.id) or foe
        place = {name: getattr(known, name) for name in ("presence", "in_sight_of", "extra_of")}
        play.add(foe.edited(**place, hidden=foe.hidden or known.presence in IN_THE_LIBRARY))


FOES = Shelf(Foe.kind, Foe, _packed, _unpack)


class Share(Model, domain="sixieme"):
    foe: FoeId
    pouvoir: Reserve = 0


class Lift(Action):
    """Other PNJs free one from a grosse merde, for its niveau times the durée in pouvoir."""

    action = "sixieme.lift"
    gm_only = True
    in_menu = False

    foe: FoeId
    name: Line
    payers: Annotated[tuple[Share, ...], Field(max_length=200)] = ()

    def run(self, play: Play) -> None:
        foe = play.get(Foe, self.foe)
        found = matching(self.name, foe.grosses_merdes, lambda each: each.name)
        if not found:
            raise NotFound("sixieme.error.no_thing", name=self.name)
        title = msg("sixieme.foe.freed", name=foe.name, thing=found[0].name)
        play.say(Note(title, Role.TITLE, audience=foe.witnesses))
        price, offered = foe.price_to_lift(found[0]), sum(share.pouvoir for share in self.payers)
        if price is None:
            play.forbid(msg("sixieme.error.permanent"))
        elif offered != price:
            play.forbid(msg("sixieme.error.lift_price", price=price, offered=offered))
        for share in (share for share in self.payers if share.pouvoir):
            payer = play.get(Foe, share.foe)
            if payer.id == foe.id:
                play.forbid(msg("sixieme.error.lift_alone"))
            if not payer.life:
                play.forbid(msg("sixieme.error.lift_down", name=payer.name))
            if payer.pouvoir < share.pouvoir:
                raise BadInput("sixieme.error.lift_short", name=payer.name, pouvoir=payer.pouvoir)
            after = play.add(payer.edited(pouvoir=payer.pouvoir - share.pouvoir))
            play.say(change_note(msg("sixieme.pouvoir.of", name=payer.name), payer.pouvoir, after.pouvoir, GM_ONLY))
        left = list(foe.grosses_merdes)
        left.remove(found[0])
        play.change(foe, lambda now: now.edited(grosses_merdes=tuple(left)))
