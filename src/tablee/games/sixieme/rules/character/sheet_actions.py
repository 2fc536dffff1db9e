"""Keeping a sheet between rolls: writing, moving, amending, using and erasing things ("Addon", "Valeur")."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor
from tablee.engine.documents import Person
from tablee.engine.model import Name
from tablee.engine.notes import Note, Role, change_note
from tablee.engine.play import Play
from tablee.engine.rewrites import ValuesSeen, reconciled
from tablee.errors import BadInput
from tablee.games.sixieme.rules.character.belongings import (
    BOOSTS,
    ILLS,
    Held,
    Key,
    Kinds,
    Stock,
    check_cell,
    check_slot,
    make_room,
    pick,
    resize,
    rewrite,
    use,
    write_in,
)
from tablee.games.sixieme.rules.character.sheet import Addon, Character, Desagrement, Entry, GrosseMerde, Truc, on_stage
from tablee.games.sixieme.rules.grid import Competence, niveau_of_value
from tablee.games.sixieme.rules.outcomes.bills import Size
from tablee.games.sixieme.rules.outcomes.pouvoir import pay
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import Message, msg

WRITTEN: Kinds = (Addon, Truc, *ILLS)


def price_to_move(sheet: Character, value: int) -> int:
    return 0 if sheet.fresh else niveau_of_value(value).rank


def _by_hand(play: Play, sheet: Character) -> Message:
    return msg("table.edits", name=play.get(Person, play.seat).subject, what=sheet.name)


def _tell(play: Play, sheet: Character, what: Message, role: Role) -> None:
    play.say(Note(what, role, audience=sheet.audience))


class OnThing(Action, domain="sixieme"):
    in_menu = False

    character: Actor
    thing: Key

    def held(self, play: Play, kinds: Kinds) -> Held:
        return pick(self.thing, Stock.read(play).own(on_stage(play, self.character), kinds))


class MoveAddon(OnThing):
    """It costs the addon's niveau in pouvoir, once the character has been played."""

    action = "sixieme.move"

    competence: Competence

    def run(self, play: Play) -> None:
        held, rules = self.held(play, (Addon,)), play.get(Rules, "settings")
        sheet, addon = held.bearer, held.thing
        assert isinstance(addon, Addon)
        if addon.competence is self.competence:
            raise BadInput("table.error.nothing_changed")
        _tell(play, sheet, msg("sixieme.upkeep.moves", name=sheet.name, thing=addon.name), Role.TITLE)
        check_cell(play, sheet, self.competence)
        rewrite(play, held, lambda now: now.edited(competence=self.competence))
        cells = sheet.label(addon.competence, rules), sheet.label(self.competence, rules)
        play.say(change_note(addon.name, *cells, sheet.audience))
        pay(play, sheet, price_to_move(sheet, addon.value))


class Amend(OnThing):
    """Rename a thing, or set its value or uses by hand. A désagrément's value is given without its sign."""

    action = "sixieme.amend"

    name: Name | None = None
    value: Size | None = None
    uses: Annotated[int, Field(ge=1, le=99)] | None = None
    seen: ValuesSeen = None

    def run(self, play: Play) -> None:
        held = self.held(play, WRITTEN)
        uses = held.thing.uses if isinstance(held.thing, Truc) else None
        current = self.model_copy(update={"name": held.thing.name, "value": held.size, "uses": uses})
        reconciled(self, current, self.seen).apply(play, held)

    def apply(self, play: Play, held: Held) -> None:
        thing = held.thing
        assert isinstance(thing, Entry)
        revalued = self.value is not None and self.value != held.size
        recounted = isinstance(thing, Truc) and self.uses not in (None, thing.uses)
        renamed = self.name not in (None, thing.name)
        if not (revalued or recounted or renamed):
            raise BadInput("table.error.nothing_changed")
        play.say(Note(_by_hand(play, held.bearer), Role.TITLE))
        if recounted and self.uses:
            rewrite(play, held, lambda now: now.edited(uses=self.uses))
            _tell(play, held.bearer, msg("sixieme.used.left", thing=held.label, count=self.uses), Role.CHANGE)
        if renamed and self.name:
            rewrite(play, held, lambda now: now.edited(name=self.name))
            _tell(play, held.bearer, msg("sixieme.upkeep.renames", thing=thing.name, name=self.name), Role.CHANGE)
            if isinstance(thing, Addon) and thing.name == held.bearer.people:
                play.change(held.bearer, lambda now: now.edited(people=self.name))
            held = Held(held.bearer, thing.edited(id=thing.identity, name=self.name))
        if revalued:
            resize(play, held, (self.value or 0) - held.size)


class Write(Action):
    """Write on a sheet by hand, for free: loot, a line copied from paper, a désagrément taken for colour."""

    action = "sixieme.write"
    in_menu = False

    character: Actor
    addon: Addon | None = None
    desagrement: Desagrement | None = None
    truc: Truc | None = None
    grosse_merde: GrosseMerde | None = None

    def run(self, play: Play) -> None:
        sheet = on_stage(play, self.character)
        entries = [entry for entry in (self.addon, self.desagrement, self.truc, self.grosse_merde) if entry]
        if not entries:
            raise BadInput("table.error.nothing_changed")
        play.say(Note(_by_hand(play, sheet), Role.TITLE))
        if self.addon:
            check_cell(play, sheet, self.addon.competence)
        if self.truc:
            check_slot(play, sheet)
        if self.desagrement and (old := sheet.desagrement(self.desagrement.competence)):
            play.forbid(msg("sixieme.one_desagrement", competence=old.competence.label))
        for entry in entries:
            write_in(play, sheet, entry)
        if self.grosse_merde:
            make_room(play, sheet)


class Erase(OnThing):
    """Give up an addon or a truc, or rub out a désagrément that has been healed."""

    action = "sixieme.erase"

    def run(self, play: Play) -> None:
        held = self.held(play, WRITTEN)
        _tell(play, held.bearer, msg("sixieme.upkeep.erases", name=held.bearer.name, thing=held.thing.name), Role.TITLE)
        if isinstance(held.thing, Desagrement | GrosseMerde) and held.size:
            play.forbid(msg("sixieme.error.heal_first", name=held.thing.name))
        rewrite(play, held, lambda _: None)


class Use(OnThing):
    """Count a use of a truc outside any roll."""

    action = "sixieme.use"

    def run(self, play: Play) -> None:
        stock, sheet = Stock.read(play), on_stage(play, self.character)
        held = pick(self.thing, stock.own(sheet, BOOSTS), stock.borrowable(sheet))
        _tell(play, held.bearer, msg("sixieme.upkeep.uses", name=sheet.name, thing=held.thing.name), Role.TITLE)
        use(play, held)
