"""Buying, savings and debt ("Équipement", "Niveau de vie")."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor, Target
from tablee.engine.documents import GM, SeatId
from tablee.engine.model import GmOnly, Line, Term
from tablee.engine.narration import confide
from tablee.engine.notes import Role, change_note
from tablee.engine.play import Finder, Play
from tablee.errors import BadInput, Conflict, Forbidden, NotFound
from tablee.games.scholar.rules.catalogue import (
    ARMOURS,
    FITTINGS,
    GEAR,
    GOODS,
    SKILLS,
    ArmourKey,
    Count,
    Era,
    FittingKey,
    GearKey,
    GoodKey,
    SkillKey,
    label,
)
from tablee.games.scholar.rules.character.foes import carried_from
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import Inventions, Section
from tablee.games.scholar.rules.custom.on_sheets import lent, supplied
from tablee.games.scholar.rules.custom.things import CARRIED, Thing, thing_named
from tablee.games.scholar.rules.equipment.belongings import (
    Belonging,
    Carried,
    Holding,
    Item,
    Quality,
    Receipt,
    Tech,
    Worn,
    replaced,
)
from tablee.games.scholar.rules.settings import Rules, rules_of
from tablee.games.scholar.rules.units import decimal, money
from tablee.locales import msg

SLOTS = 4
DEEPEST_DEBT = -1_000


class Shelf(Term, prefix="scholar.shelf"):
    WEAPONS = "weapons"
    ARMOURS = "armours"
    GEAR = "gear"
    HOLDINGS = "holdings"


_SHELVES: dict[type[Belonging], Shelf] = {
    Carried: Shelf.WEAPONS,
    Worn: Shelf.ARMOURS,
    Item: Shelf.GEAR,
    Holding: Shelf.HOLDINGS,
}
_ROOM = {Shelf.WEAPONS: 30, Shelf.ARMOURS: 10, Shelf.GEAR: 100, Shelf.HOLDINGS: 40}


def shelf_of(thing: Belonging) -> Shelf:
    return _SHELVES[type(thing)]


def require_room(sheet: Character, shelf: Shelf, more: int = 1) -> None:
    if len(getattr(sheet, shelf)) + more > _ROOM[shelf]:
        raise BadInput("scholar.too_many", limit=_ROOM[shelf])


def cents_of(sheet: Character, thing: Belonging) -> int:
    return sheet.arm(thing).cents if isinstance(thing, Carried) else thing.cents


def picked(sheet: Character, shelf: Shelf, id: str, index: int | None) -> Belonging:
    """By its id or, with none, by its place on the shelf."""
    things: tuple[Belonging, ...] = getattr(sheet, shelf)
    thing = next((each for place, each in enumerate(things) if (each.id == id if id else place == index)), None)
    if thing is None:
        raise Conflict("scholar.moved_on")
    return thing


def slots_left(sheet: Character) -> Fraction:
    return SLOTS - sum((holding.slots(sheet.living) for holding in sheet.holdings), Fraction(0))


def has_price(sheet: Character, thing: Belonging) -> bool:
    """The book gives none for a ship, staff or a vehicle's plating."""
    if isinstance(thing, Carried):
        return bool(sheet.arm(thing).stats.price)
    return bool(thing.cents if isinstance(thing, Holding) else thing.stats.price)


def savings_in(thing: Belonging) -> int:
    return GOODS[thing.good].savings // thing.sharers if isinstance(thing, Holding) else 0


def receipts_of(sheet: Character, rules: Rules) -> dict[tuple[str, str], int]:
    """The cents paid for each belonging during creation, by its shelf and id."""
    if sheet.receipts is not None:
        return {(each.shelf, each.thing): each.cents for each in sheet.receipts}

    def listed(thing: Belonging) -> int:
        if isinstance(thing, Holding):
            return sum(100 * FITTINGS[key].price for key in thing.fittings)
        return cents_of(sheet, thing)

    owned = ((shelf.value, thing) for shelf in Shelf for thing in getattr(sheet, shelf))
    return {(shelf, thing.id): listed(thing) * rules.equipment_points for shelf, thing in owned}


def with_receipt(sheet: Character, rules: Rules, shelf: Shelf, id: str, cents: int) -> Character:
    if not sheet.outfitting:
        return sheet
    paid = receipts_of(sheet, rules) | {(shelf.value, id): cents}
    return sheet.edited(
        receipts=tuple(Receipt(shelf=key[0], thing=key[1], cents=paid[key]) for key in paid if paid[key])
    )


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


def tell_savings(play: Play, before: Character, after: Character) -> None:
    if before.savings != after.savings:
        what = msg("scholar.value_of", what=msg("scholar.field.savings"), name=after.name)
        play.say(change_note(what, before.savings, after.savings, after.audience))


class Buy(Action):
    """Buy one weapon, armour, item or good. During creation a good takes slots of niveau de vie instead of PE.

    `invention` is an armour or an item of the table's own, by id or name.
    """

    action = "scholar.buy"
    in_menu = False

    character: Actor
    weapon: Line = ""
    armour: ArmourKey | None = None
    item: GearKey | None = None
    good: GoodKey | None = None
    invention: Line = ""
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

    def own_thing(self, table: Finder, seat: SeatId) -> Thing | None:
        if not self.invention:
            return thing_named(table, Section.WEAPONS, self.weapon, seat)
        found = next(filter(None, (thing_named(table, kind.section, self.invention, seat) for kind in CARRIED)), None)
        if found is None:
            raise NotFound("table.error.no_such_thing", name=self.invention)
        return found

    def choice(self, sheet: Character, own: Belonging | None = None) -> tuple[Shelf, Belonging, Era]:
        """`own` is the line for a thing of the table's own, which has been `lent` to the sheet."""
        if sum(map(bool, (self.weapon, self.armour, self.item, self.good, self.invention))) != 1:
            raise BadInput("scholar.xp.one_thing")
        era = Era.CYBER if self.interfaced or self.antigrav or self.tech else Era.MEDIEVAL
        thing: Belonging
        if isinstance(own, Worn | Item):
            return shelf_of(own), own.edited(quality=self.quality), Era.MEDIEVAL
        if self.armour:
            return Shelf.ARMOURS, Worn(armour=self.armour, quality=self.quality), ARMOURS[self.armour].era
        if self.good:
            thing = Holding(**{name: getattr(self, name) for name in Holding.model_fields if name in Buy.model_fields})
            shelf, its_era = Shelf.HOLDINGS, GOODS[self.good].era
        elif self.item:
            gear = GEAR[self.item]
            topics = tuple(dict.fromkeys(key for key in self.topics if SKILLS[key].family is gear.about))
            if gear.about and (not topics or (len(topics) > 1 and self.item != "grimoire")):
                raise BadInput("scholar.shop.needs_topic")
            shelf, thing, its_era = (
                Shelf.GEAR,
                Item(item=self.item, quality=self.quality, topics=topics, interfaced=self.interfaced),
                gear.era,
            )
        else:
            carried = own if isinstance(own, Carried) else carried_from(self.weapon, Inventions())
            thing = carried.edited(quality=self.quality, tech=self.tech, interfaced=self.interfaced)
            shelf, its_era = Shelf.WEAPONS, sheet.arm(thing).stats.era
        return shelf, thing, max(era, its_era, key=list(Era).index)

    def _refusals(self, play: Play, sheet: Character, thing: Belonging, rules: Rules) -> None:
        if sheet.outfitting and abs(self.quality) > 1:
            play.forbid(msg("scholar.shop.quality_limit"))
        if isinstance(thing, Carried) and thing.tech is Tech.CHAIN and not sheet.arm(thing).stats.melee:
            play.forbid(msg("scholar.shop.chain_is_melee"))
        if isinstance(thing, Item) and thing.item == "grimoire" and len(thing.topics) > thing.quantity:
            play.forbid(msg("scholar.shop.full_book", limit=int(thing.quantity)))
        if self.good and GOODS[self.good].living == GOODS[self.good].owning and not self.owned:
            play.forbid(msg("scholar.shop.no_rent", what=thing.label))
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
        elif self.price is None and not has_price(sheet, thing):
            play.forbid(msg("scholar.shop.no_price"))

    def run(self, play: Play) -> None:
        sheet, rules = play.get(Character, self.character), rules_of(play)
        own = self.own_thing(play, play.seat)
        sheet, line = lent(sheet, own) if own else (sheet, None)
        shelf, thing, era = self.choice(sheet, line)
        require_room(sheet, shelf)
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

        def bought(now: Character) -> Character:
            now = supplied(lent(now, own)[0].gaining(shelf, thing), play) if own else now.gaining(shelf, thing)
            now = now.edited(savings=min(100_000, now.savings + savings_in(thing)))
            return with_receipt(now, rules, shelf, getattr(now, shelf)[-1].id, cents)

        before, after = play.change(sheet, bought)
        confide(play, after, Role.TITLE, "scholar.shop.buys", what=after.name_of(getattr(after, shelf)[-1]))
        tell_savings(play, before, after)
        shift_purse(play, sheet, -cents)


class FitShip(Action):
    """Fill some of a ship's free space."""

    action = "scholar.fit"
    in_menu = False

    character: Actor
    index: Count = 0
    thing: Line = ""
    """The ship's id, in place of its `index` among the holdings."""
    fitting: FittingKey

    def run(self, play: Play) -> None:
        sheet, fitting, rules = play.get(Character, self.character), FITTINGS[self.fitting], rules_of(play)
        ship = picked(sheet, Shelf.HOLDINGS, self.thing, self.index)
        if not isinstance(ship, Holding) or GOODS[ship.good].group != "ship" or len(ship.fittings) >= 200:
            raise Conflict("scholar.moved_on")
        cents = 100 * fitting.price * rules.equipment_points
        if fitting.room > ship.room_left:
            play.forbid(msg("scholar.shop.no_room", left=decimal(ship.room_left)))
        require_funds(play, sheet, cents)
        paid = cents + receipts_of(sheet, rules).get((Shelf.HOLDINGS.value, ship.id), 0)
        holdings = replaced(sheet.holdings, ship, ship.edited(fittings=(*ship.fittings, self.fitting)))
        play.change(
            sheet, lambda now: with_receipt(now, rules, Shelf.HOLDINGS, ship.id, paid).edited(holdings=holdings)
        )
        confide(play, sheet, Role.TITLE, "scholar.shop.buys", what=label("fitting", self.fitting))
        shift_purse(play, sheet, -cents)


class Payment(Term, prefix="scholar.payment"):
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
        before, after = play.change(
            sheet, lambda now: now.edited(savings=left, holdings=holdings, living=max(0, now.living - (not left)))
        )
        tell_savings(play, before, after)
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
        play.change(sheet, lambda now: now.edited(outfitting=False, receipts=()))
        confide(play, sheet, Role.TITLE, "scholar.shop.ready", purse=money(sheet.cents))
