"""A fight as it stands: who is in it, and whose turn it is."""

from collections.abc import Callable, Iterable, Mapping
from itertools import takewhile
from typing import Annotated, Any, Self

from pydantic import Field

from tablee.engine.documents import GM, Document, SeatId
from tablee.engine.maps.geometry import Square
from tablee.engine.model import Bookkeeping, Model, Term, derived
from tablee.engine.narration import confide
from tablee.engine.notes import Role
from tablee.engine.play import Finder, Play
from tablee.games.ttgc.rules.character.elements import Element
from tablee.games.ttgc.rules.character.hero import Hero, lore_of
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.states import Cause, Opening
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.games.ttgc.rules.character.techniques import Technique
from tablee.games.ttgc.rules.endurance.fatigue import tire
from tablee.games.ttgc.rules.settings import rules_of
from tablee.games.ttgc.rules.sheet_changes import update
from tablee.locales import Message, msg

EVERYONE = "all"
"""The one group of a round played without turn order."""
ANSWERS = (Cause.RIPOSTE, Cause.COUNTER)
_BEFORE_MAPS = Field(exclude_if=lambda value: value is None)
"""Marks what only a fight stored before maps has. `old_board.py` reads it."""


class Ties(Term, prefix="ttgc.ties"):
    D20 = "d20"
    SIMULTANEOUS = "simultaneous"
    CHOICE = "choice"


class Slot(Model, domain="ttgc"):
    """One action of one fighter in this round. Slots of the same `group` are played together."""

    character: str
    number: int = 0
    position: int = 0
    group: str = EVERYONE
    spent: bool = False
    done: bool = False


class Intent(Model, domain="ttgc"):
    """An attack or a skill, as declared."""

    technique: str = ""
    targets: tuple[str, ...] = ()
    stats: tuple[Stat, ...] = ()
    modifier: int = 0
    situations: tuple[str, ...] = ()
    amount: str = ""
    elements: tuple[Element, ...] = ()
    punchline: str = ""


class Fighter(Model, domain="ttgc"):
    character: str
    square: Annotated[Square | None, _BEFORE_MAPS] = None
    left: bool = False
    walked: int = 0
    halted: bool = False
    """It moved, then acted: it may not move again."""
    pace: int = 2
    """In halves, since a sprint can multiply by 2.5."""
    intent: Intent | None = None
    aimed_from: Square | None = None
    """Where it stood, if it sealed its attack before any move."""
    heading: Square | None = None
    planned: int = 0
    """The steps to its `heading`, which the GM may have allowed past its move."""
    moved: bool = False
    """Its sealed move was made, in the turn being resolved."""
    words: str = ""

    @property
    def declared(self) -> bool:
        return bool(self.intent or self.heading or self.words)

    def unsealed(self) -> "Fighter":
        return self.edited(intent=None, aimed_from=None, heading=None, words="")


class Fight(Document, domain="ttgc"):
    kind = "fight"
    version = 3

    id: str = "fight"
    ties: Ties = Ties.D20
    round: Annotated[int, Bookkeeping()] = 1
    slots: Annotated[tuple[Slot, ...], Bookkeeping()] = ()
    fighters: Annotated[tuple[Fighter, ...], Bookkeeping()] = ()
    board: Annotated[str, Bookkeeping()] = ""
    """The id of the blank map that was brought out for it, if none was shown."""
    width: Annotated[int | None, Bookkeeping(), _BEFORE_MAPS] = None
    height: Annotated[int | None, Bookkeeping(), _BEFORE_MAPS] = None
    walls: Annotated[tuple[Square, ...] | None, Bookkeeping(), _BEFORE_MAPS] = None
    ordering: Annotated[bool, Bookkeeping()] = False
    """The round has begun, and has no order yet."""

    @classmethod
    def upgrade(cls, body: dict[str, Any], version: int) -> dict[str, Any]:
        """Versions 1 and 2 held the board, and left out what was at its default. The first also noted a wait."""
        fighters = [{"square": (0, 0), **each} for each in body.get("fighters", ())]
        kept = {name: value for name, value in body.items() if name != "busy"}
        return {"width": 8, "height": 8, "walls": (), **kept, "fighters": fighters}

    @property
    def before_maps(self) -> bool:
        return self.width is not None

    @property
    def title(self) -> Message:
        return msg("ttgc.page.fight")

    def fighter(self, id: str) -> Fighter | None:
        return next((each for each in self.fighters if each.character == id and not each.left), None)

    def among(self, sheets: Iterable[Character]) -> Self:
        """As it is for these characters alone. The unconscious stay in it, and have no turn."""
        known = {sheet.id: sheet for sheet in sheets}
        fighters = tuple(each for each in self.fighters if each.character in known and not each.left)
        standing = {each.character for each in fighters if not known[each.character].unconscious}
        slots = tuple(slot for slot in self.slots if slot.character in standing)
        unchanged = len(fighters) == len(self.fighters) and len(slots) == len(self.slots)
        return self if unchanged else self.edited(fighters=fighters, slots=slots)

    @property
    @derived
    def now(self) -> tuple[Slot, ...]:
        waiting = [slot for slot in self.slots if not slot.done]
        return tuple(slot for slot in waiting if slot.group == waiting[0].group)

    @property
    def turn(self) -> str:
        """Names the turn under way, so that ending it twice ends it once."""
        return f"{self.round}:{self.now[0].group if self.now else ''}"

    @property
    def round_begun(self) -> bool:
        return any(slot.done or slot.spent for slot in self.slots)

    @property
    def simultaneous(self) -> bool:
        return len(self.now) > 1 and self.now[0].group != EVERYONE

    def playing(self, id: str) -> bool:
        return any(slot.character == id for slot in self.now)

    def free_slot(self, id: str) -> Slot | None:
        return next((slot for slot in self.now if slot.character == id and not slot.spent), None)

    def as_known_to(self, seat: SeatId, sheets: Iterable[Character]) -> Self:
        """Slots played together are named after the first of them, who may since have gone out of sight."""
        seen = self.among(sheet for sheet in sheets if sheet.known_to(seat))
        unseen = tuple(each.character for each in self.fighters if not seen.fighter(each.character))
        if seat == GM or not any(slot.group.startswith(unseen) for slot in seen.slots):
            return seen
        names = {s.group: f"{s.character}-{s.number}" for s in reversed(seen.slots) if s.group.startswith(unseen)}
        return seen.edited(slots=tuple(slot.edited(group=names.get(slot.group, slot.group)) for slot in seen.slots))

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self:
        """No foe out of sight, no Agilité, and nobody else's sealed action or movement."""
        found = (state.get(each.character) for each in self.fighters)
        sheets = [sheet for sheet in found if isinstance(sheet, Character) and sheet.listed]
        seen, mine = self.as_known_to(seat, sheets), {sheet.id for sheet in sheets if sheet.owner == seat}
        return type(self)(
            round=seen.round,
            slots=tuple(
                slot
                if slot.character in mine
                else Slot(character=slot.character, number=slot.number, group=slot.group, done=slot.done)
                for slot in seen.slots
            ),
            fighters=tuple(
                each.edited(square=None) if each.character in mine else Fighter(character=each.character)
                for each in seen.fighters
            ),
        )


def fight_of(table: Finder) -> Fight | None:
    return table.find(Fight, "fight")


def sheets_named(table: Finder, ids: Iterable[str]) -> list[Character]:
    """Less those that have left the stage or, in a player's odds, are unread."""
    return [sheet for id in ids if (sheet := table.find(Character, id)) and sheet.listed]


def sheets_in(play: Play, fight: Fight) -> list[Character]:
    """Those who left it are among them."""
    return sheets_named(play, (each.character for each in fight.fighters))


def heroes_in(play: Play, fight: Fight) -> dict[str, Hero]:
    rules, lore = rules_of(play), lore_of(play)
    return {sheet.id: Hero(sheet, rules, lore) for sheet in sheets_in(play, fight)}


def fight_for(play: Play, sheet: Character) -> Fight | None:
    """The fight that it is in, without the foes out of sight that a refusal would give away."""
    fight = fight_of(play)
    if fight is None or fight.fighter(sheet.id) is None:
        return None
    return fight.among(other for other in sheets_in(play, fight) if aware_of(sheet, other))


def aware_of(sheet: Character, other: Character) -> bool:
    """Whether what a sheet may do can depend on another, without any player learning of someone unseen."""
    return other.known_to(sheet.owner) if sheet.owner != GM else sheet.veiled or not other.veiled


def in_a_round(play: Play, sheet: Character) -> bool:
    """Whether the end of a round under way will run its clocks, as it does for those who left the fight."""
    fight = fight_of(play)
    return fight is not None and any(each.character == sheet.id for each in fight.fighters)


def edit_fighter(play: Play, id: str, edit: Callable[[Fighter], Fighter]) -> None:
    def edited(now: Fight) -> Fight:
        return now.edited(fighters=tuple(edit(each) if each.character == id else each for each in now.fighters))

    play.change(Fight(), edited)


def go_ahead(play: Play, id: str) -> None:
    """Someone begins their turn, unaware of foes whose own came first. Coming into view, those now wait for it."""
    fight = play.get(Fight, "fight")
    # A waiting action from before maps has no such step on its tape.
    if fight.playing(id) or fight.before_maps:
        return
    standing = fight.among(sheets_in(play, fight))
    mine = next((slot for slot in standing.slots if slot.character == id and not slot.done), None)
    if mine is None or mine in standing.now:
        return
    passed = list(takewhile(lambda each: each.group != mine.group, (s for s in standing.slots if not s.done)))

    def edit(now: Fight) -> Fight:
        rest = [slot for slot in now.slots if slot not in passed]
        after = max((index + 1 for index, slot in enumerate(rest) if slot.group == mine.group), default=0)
        return now.edited(slots=(*rest[:after], *(slot for slot in now.slots if slot in passed), *rest[after:]))

    play.change(fight, edit)


def _spend(play: Play, slot: Slot) -> None:
    """Those who lay unconscious when their turn came have now missed it, even if this action revives them."""
    go_ahead(play, slot.character)
    fallen = {sheet.id for sheet in sheets_in(play, play.get(Fight, "fight")) if sheet.unconscious}

    def edit(now: Fight) -> Fight:
        earlier = takewhile(lambda each: each.group != slot.group, now.slots)
        changed = {each: each.edited(done=True) for each in earlier if each.character in fallen}
        changed[slot] = slot.edited(spent=True)
        return now.edited(slots=tuple(changed.get(each, each) for each in now.slots))

    play.change(Fight(), edit)
    edit_fighter(play, slot.character, lambda now: now.edited(halted=bool(now.walked or now.heading)))


def lose_action(play: Play, sheet: Character) -> None:
    fight = fight_for(play, sheet)
    if fight and (slot := fight.free_slot(sheet.id)):
        _spend(play, slot)


def _allows(opening: Opening, technique: Technique | None) -> bool:
    """A riposte or a contre-attaque is an attack, and a Dark point's second action deals damage."""
    if opening.cause is Cause.AFTER_DARK:
        return bool(technique and technique.harmful)
    return opening.cause not in ANSWERS or bool(technique and technique.hostile)


def opening_for(
    sheet: Character, fight: Fight | None, targets: tuple[str, ...], technique: Technique | None
) -> Opening | None:
    """A riposte is used first; any other extra action, only when the turn has none left."""
    aimed = [each for each in sheet.openings if (each.against,) == targets and _allows(each, technique)]
    if aimed or (fight and fight.free_slot(sheet.id)):
        return next(iter(aimed), None)
    free = [each for each in sheet.openings if not each.against]
    # Outside a fight actions are not counted, so anything else leaves a contre-attaque for later.
    unfitting = (each for each in free if fight or each.cause not in ANSWERS)
    return next((each for each in free if _allows(each, technique)), next(unfitting, None))


def turn_obstacle(sheet: Character, fight: Fight) -> Message | None:
    if fight.free_slot(sheet.id):
        return None
    return msg("ttgc.refused.acted" if fight.playing(sheet.id) else "ttgc.refused.not_turn", name=sheet.name)


def spend_action(
    play: Play, hero: Hero, targets: tuple[str, ...] = (), technique: Technique | None = None
) -> Opening | None:
    """Take the action from the turn or, failing that, from an opening, which it gives. It may tire the sheet."""
    sheet = hero.sheet
    if hero.helpless:
        play.forbid(hero.helpless)
    fight = fight_for(play, sheet)
    if opening := opening_for(sheet, fight, targets, technique):
        _take_opening(play, hero, opening, technique)
    elif fight and (obstacle := turn_obstacle(sheet, fight)):
        play.forbid(obstacle)
    else:
        lose_action(play, sheet)
    if sheet.provoked_by:
        update(play, sheet, provoked_by="")
    return opening


def _take_opening(play: Play, hero: Hero, opening: Opening, technique: Technique | None) -> None:
    sheet = hero.sheet
    if not _allows(opening, technique):
        play.forbid(msg("ttgc.refused.attack_only" if opening.cause in ANSWERS else "ttgc.refused.offensive_only"))
    index = sheet.openings.index(opening)
    update(play, sheet, openings=sheet.openings[:index] + sheet.openings[index + 1 :])
    confide(play, sheet, Role.DETAIL, "ttgc.opening_used", cause=opening.cause.label)
    if opening.cause is Cause.GRANTED:
        magic = bool(technique and technique.magic)
        tire(play, hero, opening.cause.label, int(not magic), int(magic))


def release_others(play: Play, id: str) -> None:
    """Nobody owes a riposte or an attack to someone who is no longer there."""
    for sheet in play.all(Character):
        openings = tuple(each for each in sheet.openings if each.against != id)
        if sheet.provoked_by == id or openings != sheet.openings:
            update(play, sheet, openings=openings, provoked_by="" if sheet.provoked_by == id else sheet.provoked_by)


def forget_fighter(play: Play, id: str) -> None:
    """For a character taken off the table."""
    release_others(play, id)
    fight = fight_of(play)
    if fight and any(each.character == id for each in fight.fighters):
        fighters = tuple(each for each in fight.fighters if each.character != id)
        slots = tuple(slot for slot in fight.slots if slot.character != id)
        play.change(fight, lambda now: now.edited(fighters=fighters, slots=slots))
