"""What réussites buy ("Réussite", "Powa")."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tablee.engine.model import Line
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.games.sixieme.rules.character.belongings import ASSETS, ILLS, Held, Stock, check_cell, resize, write_in
from tablee.games.sixieme.rules.character.sheet import Addon, Character, Truc, on_stage
from tablee.games.sixieme.rules.grid import Niveau
from tablee.games.sixieme.rules.outcomes.bills import Adjustments, Charge, Move, Novelties, moves
from tablee.games.sixieme.rules.outcomes.crafting import Extension, hand_out, lasting
from tablee.games.sixieme.rules.outcomes.pouvoir import Characters, Points
from tablee.games.sixieme.rules.outcomes.powas import Powa, Powas, powa_cost
from tablee.games.sixieme.rules.outcomes.prices import IMPROVE, healing
from tablee.games.sixieme.rules.rolls.calls import Call, Stakes, send_out
from tablee.games.sixieme.rules.scene.foes import Affliction, Foe, FoeId, afflict, wound
from tablee.games.sixieme.rules.scene.gauges import Gauge, GaugeId, contribute
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import msg

SOMETHING_NEW = "new"
POWAS = "powas"
TOP_QUALITY = len(Niveau) - 1


@dataclass(frozen=True)
class Balance:
    """How a split stands against what pays for it."""

    left: int
    """Réussites not allotted; negative when some are missing."""
    pouvoir: int
    """What the reserve gains, or loses if negative."""


class Split(Powas):
    """The powas extend the whole action: its blow, and the trucs that it creates."""

    quality: Points = 0
    damage: Points = 0
    foes: Annotated[tuple[FoeId, ...], Field(max_length=100)] = ()
    victims: Characters = ()
    inflicts: Line = ""
    gauge: GaugeId | None = None
    fill: Points = 0
    halvings: Points = 0
    improve: Adjustments = ()
    heal: Adjustments = ()
    new_addons: Novelties = ()
    new_trucs: Novelties = ()
    recipients: Characters = ()
    extension: Extension = Extension()

    @property
    def targets(self) -> int:
        return len(set(self.foes)) + len(set(self.victims))

    def _improved(self, stock: Stock, sheet: Character) -> list[Move]:
        return moves(self.improve, IMPROVE, lambda typed: stock.anyone_s(sheet, typed, ASSETS))

    def _healed(self, stock: Stock, sheet: Character) -> list[Move]:
        return moves(self.heal, healing(stock.rules.soin), lambda typed: stock.anyone_s(sheet, typed, ILLS))

    def _extended(self, stock: Stock, sheet: Character) -> Held | None:
        return stock.anyone_s(sheet, self.extension.thing, (Truc,)) if self.extension.columns else None

    def bill(self, stock: Stock, sheet: Character) -> list[Charge]:
        charges = [
            Charge(msg("sixieme.field.quality"), self.quality),
            Charge(self.inflicts or msg("sixieme.field.damage"), self.damage),
            Charge(msg("sixieme.field.gauge"), self.fill, self.gauge or ""),
            Charge(msg("sixieme.field.delay"), self.halvings, self.gauge or ""),
            *(move.charge(msg("sixieme.field.improve")) for move in self._improved(stock, sheet)),
            *(move.charge(msg("sixieme.field.heal")) for move in self._healed(stock, sheet)),
        ]
        for new in (*self.new_addons, *self.new_trucs):
            label = msg("sixieme.spend.create", name=new.name)
            charges.append(Charge(label, IMPROVE.cost(0, new.points), SOMETHING_NEW))
        if held := self._extended(stock, sheet):
            label = msg("sixieme.spend.extend", name=held.thing.name)
            charges.append(Charge(label, self.extension.cost(held), held.key))
        charges += [Charge(powa.described(at, stock.rules), powa_cost(at), POWAS) for powa, at in self.paid.items()]
        return [charge for charge in charges if charge.cost]

    def apply(self, play: Play, stock: Stock, sheet: Character, powa_limit: int) -> None:
        """Any refusal on the way undoes the lot, since nothing here waits for anyone."""
        if len(self.paid) > powa_limit:
            play.forbid(msg("sixieme.error.powa_limit", count=len(self.paid), limit=powa_limit))
        self._refuse_waste(play)
        if self.quality:
            niveau = list(Niveau)[self.quality]
            tell(play, Role.CHANGE, "sixieme.spend.quality", niveau=niveau.label)
        for move in (*self._improved(stock, sheet), *self._healed(stock, sheet)):
            resize(play, move.held, move.shift)
        self._create(play, stock, sheet)
        if self.fill or self.halvings:
            self._contribute(play, sheet)
        if self.paid:
            reach = tuple(powa.described(getattr(self, powa.value), stock.rules) for powa in Powa)
            tell(play, Role.CHANGE, "sixieme.joined", items=reach)

    def _refuse_waste(self, play: Play) -> None:
        if self.quality > TOP_QUALITY:
            raise BadInput("sixieme.error.top_quality", count=TOP_QUALITY)
        crafts = any(new.wanted for new in self.new_trucs)
        # What should last is made a truc ("Durée"); a grosse merde on a PJ lasts until it is healed.
        if Powa.DUREE in self.paid and not (crafts or (self.foes and self.inflicts)):
            play.forbid(msg("sixieme.error.idle_duree"))
        if Powa.CIBLES in self.paid and crafts and not self.targets and len(set(self.recipients)) < 2:
            play.forbid(msg("sixieme.error.no_copy"))

    def _create(self, play: Play, stock: Stock, sheet: Character) -> None:
        takers = [sheet if id == sheet.id else on_stage(play, id) for id in dict.fromkeys(self.recipients)]
        for new in (new for new in self.new_addons if new.wanted):
            addon = Addon(name=new.named(), value=new.points, competence=new.cell())
            check_cell(play, sheet, addon.competence)
            write_in(play, sheet, addon)
        for new in (new for new in self.new_trucs if new.wanted):
            if not new.points:
                raise BadInput("sixieme.error.worthless", name=new.name)
            truc = Truc(name=new.named(), value=new.points).edited(**{p.value: at for p, at in self.paid.items()})
            hand_out(play, lasting(truc, stock.rules), takers or [sheet], stock.rules.column(self.cibles).cibles)
            if any(taker.id != sheet.id for taker in takers):
                reach = Powa.PORTEE.reach(self.portee, stock.rules)
                tell(play, Role.REMINDER, "sixieme.reminder.portee", reach=reach)
        if held := self._extended(stock, sheet):
            self.extension.apply(play, held, stock.rules, takers)

    def _contribute(self, play: Play, sheet: Character) -> None:
        if not self.gauge:
            raise BadInput("sixieme.error.no_gauge")
        gauge = play.get(Gauge, self.gauge)
        if self.halvings and not gauge.seconds:
            raise BadInput("sixieme.error.no_delay", name=gauge.name)
        if self.halvings > gauge.halvings_left:
            raise BadInput("sixieme.error.no_shorter", name=gauge.name, count=gauge.halvings_left)
        # Refusing would give a concealed objectif away, so there the excess is simply lost.
        if self.fill > gauge.room and not gauge.progress_only:
            raise BadInput("sixieme.error.overfull", name=gauge.name, count=gauge.room)
        contribute(play, gauge, sheet, self.fill, self.halvings)

    def struck(self, play: Play) -> list[Foe]:
        # A player's preview holds no PNJ, and so shows nothing of them.
        return [foe for foe in play.every(Foe) if foe.id in self.foes] if self.foes else []

    def strike(
        self, play: Play, rules: Rules, sheet: Character, damage: int, successes: int, *, critique: bool = False
    ) -> None:
        """Each PNJ takes the dommages; each PJ gets them as a seuil to resist."""
        if not self.targets:
            if self.damage or self.inflicts:
                raise BadInput("sixieme.error.no_target")
            return
        most = rules.column(self.cibles).cibles
        if self.targets > most and Powa.ZONE not in self.paid:
            play.forbid(msg("sixieme.error.cibles", count=self.targets, limit=most))
        foes = self.struck(play)
        if foes and self.inflicts:
            affliction = Affliction(name=self.inflicts, duree=rules.column(self.duree).duree)
            afflict(play, foes, affliction, successes, critique=critique)
        for foe in [] if self.inflicts else foes:
            wound(play, foe, damage)
        if victims := tuple(dict.fromkeys(self.victims)):
            stakes = Stakes(threshold=damage, attack=True, inflicts=self.inflicts)
            send_out(play, Call(about=msg("sixieme.call.attack_by", name=sheet.name), waiting=victims, stakes=stakes))
            names = tuple(on_stage(play, id).name for id in victims)
            tell(play, Role.CHANGE, "sixieme.spend.resist", names=names, count=damage)
