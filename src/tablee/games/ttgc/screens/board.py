"""The fight, laid out for one seat: its turns and its board."""

from collections.abc import Collection
from dataclasses import dataclass

from tablee.engine.documents import Glance
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.character.sheet import DOWN, Character
from tablee.games.ttgc.rules.combat.fight import Fight, Slot, Square
from tablee.games.ttgc.rules.combat.grid import moves_left, reachable, square_name
from tablee.locales import msg
from tablee.table.views.sight import Sight


def fight_of(sight: Sight) -> Fight | None:
    return sight.result_of(_fight_of)


def _fight_of(sight: Sight) -> Fight | None:
    fight = sight.documents.get("fight")
    if not isinstance(fight, Fight):
        return None
    # A player's excerpt is already down to those present.
    return fight.among(sight.all(Character)) if sight.is_gm else fight


def turns(sight: Sight, fight: Fight) -> list[tuple[Slot, Glance]]:
    outlined = ((slot, sight.outline(slot.character)) for slot in fight.slots)
    return [(slot, who) for slot, who in outlined if who]


@dataclass(frozen=True)
class Token:
    who: Glance
    initials: str
    hidden: bool

    @property
    def down(self) -> bool:
        return self.who.condition == DOWN

    @property
    def wound(self) -> str:
        """No more than the words that everyone reads."""
        return next((key for key in ("hurt", "badly_hurt") if self.who.condition == msg(f"ttgc.condition.{key}")), "")


@dataclass(frozen=True)
class Cell:
    square: Square
    wall: bool
    cost: int | None
    """What reaching it would cost the fighter in hand, if it can."""
    tokens: list[Token]
    """Several, when someone has walked onto a hidden foe."""

    @property
    def name(self) -> str:
        return square_name(self.square)

    @property
    def wound(self) -> str:
        return self.tokens[0].wound if len(self.tokens) == 1 else ""


@dataclass(frozen=True)
class Board:
    rows: list[list[Cell]]
    moves: int
    start: Square
    """Where the keyboard enters it."""


def _initials(name: str, taken: Collection[str]) -> str:
    """“Loup 2” is L2. After Braise, who is Br, Brann is Ba."""
    *others, last = name.split()
    if others and last.isdecimal():
        return name[0].upper() + last
    return next((last[0] + letter for letter in last[1:] if last[0] + letter not in taken), last[:2])


def board(sight: Sight, fight: Fight, hero: Hero | None) -> Board:
    fighting = {each.character for each in fight.fighters}
    hidden = set(filter(sight.is_hidden, fighting))
    present = [who for who in sight.outlines("character") if who.id in fighting]
    tokens: dict[Square, list[Token]] = {}
    taken: list[str] = []
    # The hidden come last, so that a token bears the same letters on every screen.
    for who in sorted(present, key=lambda each: each.id in hidden):
        if standing := fight.fighter(who.id):
            taken.append(_initials(who.name, taken))
            tokens.setdefault(standing.square, []).append(Token(who, taken[-1], who.id in hidden))
    fighter = fight.fighter(hero.sheet.id) if hero else None
    moves = moves_left(hero, fighter) if hero and fighter and fight.playing(fighter.character) else 0
    costs = reachable(fight, fighter.square, moves) if fighter else {}
    rows = [
        [Cell((x, y), (x, y) in fight.walls, costs.get((x, y)), tokens.get((x, y), [])) for x in range(fight.width)]
        for y in range(fight.height)
    ]
    return Board(rows, moves, fighter.square if fighter else (0, 0))
