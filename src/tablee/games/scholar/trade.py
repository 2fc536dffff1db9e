"""Buying, selling, savings and debt ("Équipement", "Niveau de vie", "Vendre")."""

from bisect import bisect_right
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor, Outcome, Target
from tablee.engine.documents import GM, SeatId
from tablee.engine.model import GmOnly, Line, Term
from tablee.engine.modifiers import Modifier
from tablee.engine.notes import Role, change_note
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play, State, find
from tablee.engine.questions import Amount
from tablee.errors import BadInput, Conflict, Forbidden
from tablee.games.scholar.belongings import Carried, Holding, Item, Quality, Tech, Worn, replaced
from tablee.games.scholar.catalogue import (
    ARMOURS,
    FITTINGS,
    GEAR,
    GOODS,
    SKILLS,
    Adjustment,
    ArmourKey,
    Carac,
    Count,
    Era,
    FittingKey,
    GearKey,
    GoodKey,
    SkillKey,
    label,
)
from tablee.games.scholar.checks import (
    Attempt,
    Foreseen,
    attempt_by,
    bare_attempt,
    foresee,
    roll_test,
    throw,
)
from tablee.games.scholar.foes import carried_from
from tablee.games.scholar.settings import Rules, rules_of
from tablee.games.scholar.sheet import Character
from tablee.games.scholar.words import confide, decimal, money, rule_on
from tablee.locales import msg

SLOTS = 4
BUYER = Amount(-10, 30, 4)
"""Charisme + Marchandage, which the GM is asked for."""
DEEPEST_DEBT = -1_000
Belonging = Carried | Worn | Item | Holding


class Shelf(Term):
    WEAPONS = "weapons"
    ARMOURS = "armours"
    GEAR = "gear"
    HOLDINGS = "holdings"


def cents_of(sheet: Character, thing: Belonging) -> int:
    return sheet.arm(thing).cents if isinstance(thing, Carried) else thing.cents


def slots_left(sheet: Character) -> Fraction:
    return SLOTS - sum((holding.slots(sheet.living) for holding in sheet.holdings), Fraction(0))


def sale_percent(margin: int) -> int:
    return (25, 50, 75, 90, 120, 150, 180)[bisect_right((-6, -3, 0, 3, 6, 9), margin)]


@lru_cache(maxsize=64)
def _sale_odds(seller: Attempt) -> Odds[Outcome | None]:
    buyer = bare_attempt(msg("scholar.die.buyer"), BUYER.default)

    def outcome(play: Play) -> Outcome:
        percent = sale_percent(play.stage(foresee, seller).total - play.stage(foresee, buyer).total)
        return Outcome(str(percent), msg("scholar.odds.of_price", percent=percent), percent, percent > 75)

    return odds_of(outcome)


def require_funds(play: Play, sheet: Character, cents: int) -> None:
    """Credit runs to 10 PE, but not during creation."""
    floor = 0 if sheet.outfitting else DEEPEST_DEBT
    if cents > 0 and sheet.cents - cents < floor:
        play.forbid(msg("scholar.shop.too_dear", price=money(cents), purse=money(sheet.cents), floor=money(floor)))


def shift_purse(play: Play, sheet: Character, cents: int) -> None:
    if cents:
        before, after = play.change(sheet, lambda now: now.edited(cents=now.cents + cents))
        what = msg("scholar.value_of", what=msg("scholar.shop.purse"), name=sheet.name)
        play.say(change_note(what, money(before.cents), money(after.cents), sheet.audience))


class Buy(Action):
    """Buy one weapon, armour, item or good. During creation a good takes slots of niveau de vie instead of PE."""

    action = "scholar.buy"
    in_menu = False

    character: Actor
    weapon: Line = ""
    armour: ArmourKey | None = None
    item: GearKey | None = None
    good: GoodKey | None = None
    quality: Quality = 0
    tech: Tech | None = None
    interfaced: bool = False
    topics: Annotated[tuple[SkillKey, ...], Field(max_length=10)] = ()
    owned: bool = False
    grounds: bool = False
    amenities: bool = False
    antigrav: bool = False
    sharers: Annotated[int, Field(ge=1, le=12)] = 1
    price: Annotated[Count | None, GmOnly()] = None
    """In PE, in place of the listed one; 0 is a gift."""

    def choice(self, sheet: Character) -> tuple[Shelf, Belonging, Era]:
        if sum(map(bool, (self.weapon, self.armour, self.item, self.good))) != 1:
            raise BadInput("scholar.xp.one_thing")
        era = Era.CYBER if self.interfaced or self.antigrav or self.tech else Era.MEDIEVAL
        thing: Belonging
        if self.armour:
            return Shelf.ARMOURS, Worn(armour=self.armour, quality=self.quality), ARMOURS[self.armour].era
        if self.good:
            thing = Holding(**{name: getattr(self, name) for name in Holding.model_fields if name in Buy.model_fields})
            shelf, own = Shelf.HOLDINGS, GOODS[self.good].era
        elif self.item:
            gear = GEAR[self.item]
            topics = tuple(dict.fromkeys(key for key in self.topics if SKILLS[key].family is gear.about))
            if gear.about and (not topics or (len(topics) > 1 and self.item != "grimoire")):
                raise BadInput("scholar.shop.needs_topic")
            shelf, thing, own = (
                Shelf.GEAR,
                Item(item=self.item, quality=self.quality, topics=topics, interfaced=self.interfaced),
                gear.era,
            )
        else:
            thing = carried_from(self.weapon, sheet.inventions).edited(
                quality=self.quality, tech=self.tech, interfaced=self.interfaced
            )
            shelf, own = Shelf.WEAPONS, sheet.arm(thing).stats.era
        return shelf, thing, max(era, own, key=list(Era).index)

    def _refusals(self, play: Play, sheet: Character, thing: Belonging, rules: Rules) -> None:
        if sheet.outfitting and abs(self.quality) > 1:
            play.forbid(msg("scholar.shop.quality_limit"))
        if isinstance(thing, Carried) and thing.tech is Tech.CHAIN and not sheet.arm(thing).stats.melee:
            play.forbid(msg("scholar.shop.chain_is_melee"))
        if isinstance(thing, Item) and thing.item == "grimoire" and len(thing.topics) > thing.quantity:
            play.forbid(msg("scholar.shop.full_book", limit=int(thing.quantity)))
        if isinstance(thing, Holding) and sheet.outfitting and self.price is None:
            if not rules.living_slots:
                play.forbid(msg("scholar.option_off", option=msg("scholar.field.living_slots")))
            if thing.slots(sheet.living) > slots_left(sheet):
                play.forbid(
                    msg(
                        "scholar.shop.no_slots",
                        cost=decimal(thing.slots(sheet.living)),
                        left=decimal(slots_left(sheet)),
                    )
                )
        elif self.price is None and not (
            sheet.arm(thing).stats.price
            if isinstance(thing, Carried)
            else ARMOURS[thing.armour].price
            if isinstance(thing, Worn)
            else thing.cents
        ):
            play.forbid(msg("scholar.shop.no_price"))

    def run(self, play: Play) -> None:
        sheet, rules = play.get(Character, self.character), rules_of(play)
        shelf, thing, era = self.choice(sheet)
        if (
            len(getattr(sheet, shelf))
            >= {Shelf.WEAPONS: 30, Shelf.ARMOURS: 10, Shelf.GEAR: 100, Shelf.HOLDINGS: 40}[shelf]
        ):
            raise BadInput("scholar.too_many", limit=len(getattr(sheet, shelf)))
        if not rules.offers(era):
            play.forbid(msg("scholar.fault.era", name=thing.label))
        self._refusals(play, sheet, thing, rules)
        listed = (
            0
            if not rules.equipment_points or (sheet.outfitting and isinstance(thing, Holding))
            else cents_of(sheet, thing)
        )
        cents = listed if self.price is None else 100 * self.price
        require_funds(play, sheet, cents)
        savings = GOODS[thing.good].savings // thing.sharers if isinstance(thing, Holding) else 0
        play.change(
            sheet,
            lambda now: now.edited(
                savings=min(100_000, now.savings + savings), **{shelf: (*getattr(now, shelf), thing)}
            ),
        )
        confide(play, sheet, Role.TITLE, "scholar.shop.buys", what=thing.label)
        shift_purse(play, sheet, -cents)


class Parting(Term):
    SELL = "sell"
    DROP = "drop"


class Sell(Foreseen):
    """Part with the belonging at `index`. During creation it is simply returned."""

    action = "scholar.sell"

    character: Actor
    shelf: Shelf
    index: Count
    count: Count | None = None
    """How many things the sender saw on that shelf, so that two taps act once."""
    parting: Parting = Parting.SELL
    modifier: Adjustment = 0

    def _attempt(self, sheet: Character) -> Attempt:
        extra = Modifier(msg("scholar.field.modifier"), self.modifier)
        return attempt_by(sheet, msg("scholar.die.test"), Carac.CHARISME, "baratin", extra)

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """Against the usual buyer, since the GM has yet to say who it is."""
        return _sale_odds(self._attempt(find(state, Character, self.character)).bare)

    def _haggle(self, play: Play, sheet: Character, cents: int) -> int:
        bonus = play.ask_amount(GM, msg("scholar.shop.buyer", name=sheet.name), BUYER)
        mine = roll_test(play, self._attempt(sheet), sheet)
        theirs = throw(play, replace(bare_attempt(msg("scholar.die.buyer"), bonus), audience=(GM,)))
        percent = sale_percent(mine.total - theirs.total)
        verdict = msg("scholar.shop.sold", mine=mine.total, theirs=theirs.total, percent=percent)
        rule_on(play, verdict, good=percent > 75, to=sheet.witnesses)
        return cents * percent // 100

    def run(self, play: Play) -> None:
        sheet = play.get(Character, self.character)
        things: tuple[Belonging, ...] = getattr(sheet, self.shelf)
        if self.index >= len(things) or self.count not in (None, len(things)):
            raise Conflict("scholar.moved_on")
        thing = things[self.index]
        savings = GOODS[thing.good].savings // thing.sharers if isinstance(thing, Holding) else 0
        if savings and not sheet.outfitting:
            raise BadInput("scholar.shop.withdraw_instead")
        key = "scholar.shop.returns" if sheet.outfitting else f"scholar.shop.{self.parting}s"
        confide(play, sheet, Role.TITLE, key, what=thing.label)
        play.change(
            sheet,
            lambda now: now.edited(
                savings=max(0, now.savings - savings), **{self.shelf: replaced(getattr(now, self.shelf), thing)}
            ),
        )
        if sheet.outfitting:
            paid = (
                sum(100 * FITTINGS[key].price for key in thing.fittings)
                if isinstance(thing, Holding)
                else cents_of(sheet, thing)
            )
            shift_purse(play, sheet, paid * rules_of(play).equipment_points)
        elif self.parting is Parting.SELL:
            shift_purse(play, sheet, self._haggle(play, sheet, cents_of(sheet, thing)))


class FitShip(Action):
    """Fill some of a ship's free space."""

    action = "scholar.fit"
    in_menu = False

    character: Actor
    index: Count
    fitting: FittingKey

    def run(self, play: Play) -> None:
        sheet, fitting = play.get(Character, self.character), FITTINGS[self.fitting]
        if (
            self.index >= len(sheet.holdings)
            or GOODS[sheet.holdings[self.index].good].group != "ship"
            or len(sheet.holdings[self.index].fittings) >= 200
        ):
            raise Conflict("scholar.moved_on")
        ship, cents = sheet.holdings[self.index], 100 * fitting.price * rules_of(play).equipment_points
        if fitting.room > ship.room_left:
            play.forbid(msg("scholar.shop.no_room", left=decimal(ship.room_left)))
        require_funds(play, sheet, cents)
        fitted = ship.edited(fittings=(*ship.fittings, self.fitting))
        play.change(
            sheet,
            lambda now: now.edited(holdings=(*now.holdings[: self.index], fitted, *now.holdings[self.index + 1 :])),
        )
        confide(play, sheet, Role.TITLE, "scholar.shop.buys", what=label("fitting", self.fitting))
        shift_purse(play, sheet, -cents)


class Payment(Term):
    SPEND = "spend"
    GIVE = "give"
    WITHDRAW = "withdraw"
    RECEIVE = "receive"


class Pay(Action):
    """Spend PE, give them to `target`, draw them from savings or, for the GM, hand them out."""

    action = "scholar.pay"
    in_menu = False

    character: Actor
    payment: Payment
    amount: Annotated[int, Field(ge=1, le=100_000)]
    target: Target | None = None

    def _withdraw(self, play: Play, sheet: Character) -> None:
        if sheet.outfitting:
            play.forbid(msg("scholar.shop.not_yet"))
        if self.amount > sheet.savings:
            raise BadInput("scholar.shop.savings_short", savings=sheet.savings)
        left = sheet.savings - self.amount
        holdings = tuple(each for each in sheet.holdings if left or GOODS[each.good].group != "fortune")
        play.change(
            sheet, lambda now: now.edited(savings=left, holdings=holdings, living=max(0, now.living - (not left)))
        )
        confide(play, sheet, Role.REMINDER, "scholar.shop.half_a_day")
        if not left:
            confide(play, sheet, Role.CHANGE, "scholar.shop.ruined", living=max(0, sheet.living - 1))

    def run(self, play: Play) -> None:
        sheet, cents = play.get(Character, self.character), 100 * self.amount
        confide(play, sheet, Role.TITLE, "scholar.shop.payment", payment=self.payment.label, amount=money(cents))
        if self.payment is Payment.RECEIVE and play.seat != GM:
            raise Forbidden("table.error.gm_only")
        if self.payment is Payment.WITHDRAW:
            self._withdraw(play, sheet)
        elif self.payment is not Payment.RECEIVE:
            require_funds(play, sheet, cents)
            cents = -cents
        shift_purse(play, sheet, cents)
        if self.payment is Payment.GIVE:
            if self.target is None:
                raise BadInput("scholar.nobody_chosen")
            shift_purse(play, play.get(Character, self.target), -cents)


class FinishOutfitting(Action):
    """End creation: the PE left become pocket money."""

    action = "scholar.ready"
    in_menu = False

    character: Actor

    def run(self, play: Play) -> None:
        sheet = play.get(Character, self.character)
        if not sheet.outfitting:
            raise Conflict("scholar.moved_on")
        play.change(sheet, lambda now: now.edited(outfitting=False))
        confide(play, sheet, Role.TITLE, "scholar.shop.ready", purse=money(sheet.cents))
