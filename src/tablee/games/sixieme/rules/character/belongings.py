"""Find what characters carry, and change it ("Valeur", "Trucs temporaires", "Grosse Merde")."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, count
from typing import Annotated, Any, Self, TypeAlias

from pydantic import StringConstraints

from tablee.engine.documents import Document
from tablee.engine.narration import tell
from tablee.engine.notes import Note, Role, Spot, change_note
from tablee.engine.play import Option, Play, Question
from tablee.errors import BadInput, Conflict, NotFound
from tablee.games.sixieme.rules.character.sheet import (
    ADDONS_PER_CELL,
    MOST_USES,
    USES_PER_POINT,
    Addon,
    Artefact,
    Character,
    Desagrement,
    Entry,
    GrosseMerde,
    Truc,
)
from tablee.games.sixieme.rules.grid import Competence
from tablee.games.sixieme.rules.outcomes.prices import TOP, Scale
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import Message, msg
from tablee.names import matching, name_key

Key = Annotated[str, StringConstraints(max_length=200)]
"""Names something on a sheet: by its name, or by `Held.key` where names repeat."""

_KEY = re.compile(r"[\w-]+:((addons|desagrements|trucs|grosses_merdes):|[0-9a-f]{10}$)")

Thing: TypeAlias = Addon | Desagrement | Truc | GrosseMerde | Artefact
Kinds: TypeAlias = tuple[type[Thing], ...]

BOOSTS: Kinds = (Truc, Artefact)
ASSETS: Kinds = (Addon, *BOOSTS)
ILLS: Kinds = (Desagrement, GrosseMerde)


@dataclass(frozen=True)
class Held:
    bearer: Character
    thing: Thing

    @property
    def key(self) -> str:
        return f"{self.bearer.id}:{self.thing.key}"

    @property
    def size(self) -> int:
        return abs(self.thing.value)

    @property
    def label(self) -> Message:
        return msg("sixieme.held", thing=self.thing.name, name=self.bearer.name)

    def room(self, scale: Scale) -> int:
        """How many points it can move. An artefact, being a quest object, never wears away."""
        return TOP - self.size if scale.direction > 0 else self.size - isinstance(self.thing, Artefact)


@dataclass(frozen=True)
class Stock:
    """The sheets and artefacts at the table, read once."""

    rules: Rules
    sheets: tuple[Character, ...]
    artefacts: tuple[Artefact, ...]

    @classmethod
    def read(cls, play: Play) -> Self:
        return cls(play.get(Rules, "settings"), play.all(Character), play.all(Artefact))

    @classmethod
    def among(cls, rules: Rules, documents: Iterable[Document]) -> Self:
        known = tuple(documents)
        sheets = tuple(each for each in known if isinstance(each, Character))
        return cls(rules, sheets, tuple(each for each in known if isinstance(each, Artefact)))

    def carried(self, sheet: Character) -> list[Artefact]:
        return [each for each in self.artefacts if each.bearer == sheet.id and (sheet.veiled or not each.hidden)]

    def own(self, sheet: Character, kinds: Kinds) -> list[Held]:
        things: list[Thing] = [*sheet.addons, *sheet.trucs, *self.carried(sheet)]
        things += [*sheet.grosses_merdes, *sheet.desagrements]
        return [Held(sheet, thing) for thing in things if isinstance(thing, kinds)]

    def companions(self, sheet: Character) -> list[Character]:
        return [other for other in self.sheets if other.id != sheet.id and not (other.veiled or other.npc)]

    def others(self, sheet: Character, kinds: Kinds) -> list[Held]:
        return [held for other in self.companions(sheet) for held in self.own(other, kinds)]

    def borrowable(self, sheet: Character) -> list[Held]:
        """Trucs with a Zone. Whether one stands inside it is for the table to say."""
        return [held for held in self.others(sheet, (Truc,)) if isinstance(held.thing, Truc) and held.thing.shared]

    def anyone_s(self, sheet: Character, typed: str, kinds: Kinds) -> Held:
        return pick(typed, self.own(sheet, kinds), self.others(sheet, kinds))

    def free_slots(self, sheet: Character) -> int:
        return self.rules.slots - len(sheet.trucs) - len(sheet.grosses_merdes) - len(self.carried(sheet))


def pick(typed: str, *places: list[Held]) -> Held:
    """The thing of that key or name, from the first place that has one."""
    for place in places:
        exact = [held for held in place if held.key == typed][:1]
        found = exact or matching(typed, place, lambda held: held.thing.name)
        if len(found) > 1:
            raise BadInput("table.error.ambiguous", name=typed[:80], ids=tuple(held.key for held in found))
        if found:
            return found[0]
    if _KEY.match(typed):
        raise NotFound("sixieme.error.thing_gone")
    raise NotFound("sixieme.error.no_thing", name=typed[:80])


def rewrite(play: Play, held: Held, edit: Callable[[Any], Thing | None]) -> None:
    """Edit a thing as it is now. None erases it."""
    thing = held.thing
    if isinstance(thing, Artefact):
        play.change(thing, lambda now: Artefact.model_validate(edit(now)))
        return

    def on_sheet(sheet: Character) -> Character:
        shelf = list(getattr(sheet, thing.shelf))
        keys = [each.key for each in shelf]
        if thing.key not in keys:
            raise Conflict("sixieme.error.no_thing", name=thing.name)
        edited = edit(shelf[keys.index(thing.key)])
        shelf[keys.index(thing.key)] = edited.standing_for(thing) if isinstance(edited, Entry) else None
        return sheet.edited(**{thing.shelf: tuple(filter(None, shelf))})

    play.change(held.bearer, on_sheet)


def resize(play: Play, held: Held, points: int) -> None:
    """At 0 an addon or a désagrément stays; a truc or a grosse merde vanishes."""
    size = held.size + points
    value = -size if isinstance(held.thing, Desagrement) else size
    stays = size > 0 or isinstance(held.thing, Addon | Desagrement)
    rewrite(play, held, lambda now: now.edited(value=value) if stays else None)
    audience = held.bearer.audience
    play.say(change_note(held.label, held.thing.value, value if stays else msg("sixieme.gone"), audience))
    if not size and isinstance(held.thing, Addon):
        tell(play, Role.REMINDER, "sixieme.reminder.ruined", name=held.thing.name, to=audience)


def _used(thing: Truc | Artefact) -> Truc | Artefact | None:
    if isinstance(thing, Truc) and not thing.permanent:
        return thing.edited(uses=thing.uses - 1) if thing.uses > 1 else None
    if thing.wear + 1 < USES_PER_POINT:
        return thing.edited(wear=thing.wear + 1)
    if thing.value == 1 and isinstance(thing, Truc):
        return None
    return thing.edited(wear=0, value=max(1, thing.value - 1))


def use(play: Play, held: Held) -> None:
    """Count a use on its bearer's sheet, whoever made it. Addons have no uses."""
    before = held.thing
    if not isinstance(before, Truc | Artefact):
        return
    rewrite(play, held, _used)
    after = _used(before)
    if after is None:
        told = msg("sixieme.used.up", thing=held.label)
    elif after.value != before.value:
        told = msg("table.changed", what=held.label, before=before.value, after=after.value)
    elif isinstance(after, Truc) and not after.permanent:
        told = msg("sixieme.used.left", thing=held.label, count=after.uses)
    else:
        told = msg("sixieme.used.wear", thing=held.label, count=after.wear)
    play.say(Note(told, Role.CHANGE, audience=held.bearer.audience))


def give_back(play: Play, bearer: Character, before: Truc | Artefact) -> None:
    """Return a use, given the thing as it was before it."""
    now = next((held for held in Stock.read(play).own(bearer, BOOSTS) if held.thing.key == before.key), None)
    if now is None and _used(before) is None:
        play.change(bearer, lambda sheet: sheet.edited(trucs=(*sheet.trucs, before)))
    elif now and isinstance(now.thing, Truc) and not now.thing.permanent:
        rewrite(play, now, lambda truc: truc.edited(uses=min(MOST_USES, truc.uses + 1)))
    elif now and now.thing == _used(before):
        rewrite(play, now, lambda _: before)
    else:
        return
    tell(play, Role.CHANGE, "sixieme.used.back", thing=Held(bearer, before).label, to=bearer.audience)


def write_in(play: Play, sheet: Character, entry: Addon | Desagrement | Truc | GrosseMerde) -> None:
    """Add a line to a sheet. A second one of the same name is numbered, so that each can be typed."""
    shelf = getattr(play.get(Character, sheet.id), entry.shelf)
    if len(shelf) >= (100 if isinstance(entry, Addon) else 50):
        raise BadInput("sixieme.error.sheet_full", name=sheet.name)
    cell = getattr(entry, "competence", None)
    taken = {each.name for each in shelf if getattr(each, "competence", None) is cell}
    numbered = (f"{entry.name[:74]} ({number})" for number in count(2))
    name = next(name for name in chain([entry.name], numbered) if name not in taken)

    def edit(now: Character) -> Character:
        line = entry.edited(id=str(now.written + 1), name=name)
        return now.edited(**{entry.shelf: (*getattr(now, entry.shelf), line)}, written=now.written + 1)

    play.change(sheet, edit)
    gained = msg("sixieme.gains", name=sheet.name, thing=name, value=entry.value)
    spot = Spot.EFFECT if isinstance(entry, ILLS) else None
    play.say(Note(gained, Role.CHANGE, audience=sheet.audience, spot=spot))


def check_cell(play: Play, sheet: Character, competence: Competence) -> None:
    if play.get(Character, sheet.id).is_full(competence):
        label = sheet.label(competence, play.get(Rules, "settings"))
        play.forbid(msg("sixieme.cell_full", competence=label, limit=ADDONS_PER_CELL))


def check_slot(play: Play, sheet: Character) -> None:
    stock = Stock.read(play)
    if stock.free_slots(play.get(Character, sheet.id)) <= 0:
        play.forbid(msg("sixieme.error.no_slot", name=sheet.name, limit=stock.rules.slots))


def suffered(sheet: Character, name: str) -> GrosseMerde | None:
    return next((each for each in sheet.grosses_merdes if name_key(each.name) == name_key(name)), None)


def make_room(play: Play, sheet: Character) -> None:
    """After a grosse merde lands on full slots, its victim gives up an ordinary truc. With none, it overflows."""
    stock, now = Stock.read(play), play.get(Character, sheet.id)
    if stock.free_slots(now) >= 0 or not now.trucs:
        return
    options = tuple(
        Option(f"drop-{number}", msg("table.words", items=(truc.name, truc.value)), truc)
        for number, truc in enumerate(now.trucs, 1)
    )
    lost = play.ask(now.owner, Question(msg("sixieme.evict", name=now.name), options, default=now.trucs[0]))
    # A slot may have come free while the player was choosing.
    stock, now = Stock.read(play), play.get(Character, sheet.id)
    held = next((held for held in stock.own(now, (Truc,)) if held.thing.key == lost.key), None)
    if stock.free_slots(now) >= 0:
        return
    if held is None:
        make_room(play, sheet)
        return
    rewrite(play, held, lambda _: None)
    play.say(change_note(held.label, held.size, msg("sixieme.gone"), now.audience))
