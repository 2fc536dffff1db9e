"""A fight: who is in it, whose turn it is, and what each may still do ("Le tour", "Initiative")."""

from collections.abc import Callable, Mapping
from typing import Annotated, Self

from tablee.engine.documents import GM, Document, SeatId
from tablee.engine.model import Bookkeeping, Model, Term
from tablee.engine.modifiers import Modifier
from tablee.engine.play import Finder, Play
from tablee.games.scholar.rules.catalogue import Count, Pace
from tablee.games.scholar.rules.character.conditions import Cover
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.hands import second_weapon
from tablee.locales import Message, msg


class Terrain(Term, prefix="scholar.terrain"):
    CLEAR = "clear"
    PLAIN = "plain"
    LIGHT = "light"
    CLUTTERED = "cluttered"
    DENSE = "dense"

    @property
    def modifier(self) -> int:
        return (2, 0, -1, -2, -4)[list(Terrain).index(self)]


class Fighter(Model, domain="scholar"):
    character: str
    roll: int = 0
    tiebreak: int = 0
    size: int = 3
    """Plain to see, so that a player's odds can count it."""
    foe: bool = False
    squad: str = ""
    """Those who share one initiative roll."""
    surprised: bool = False
    """Until the first tour ends."""
    beaten: bool = False
    """Already down when it joined: nobody earns XP for it unless it gets up."""


class Runner(Model, domain="scholar"):
    """Someone on the track of a chase, and those they carry."""

    character: str
    vehicle: str | None = None
    passengers: tuple[str, ...] = ()
    fleeing: bool = False
    base: int = 3
    position: float = 0
    pace: Pace = Pace.NORMAL
    throttle: Pace | None = None
    """The pace asked for, when a minor incident made the last move slower."""
    speed: float = 0
    """Metres covered by the last move."""
    moved_in: int = 0
    underway: bool = False
    """The move is paid for, and its dice are not all in."""
    steady: int = 0
    """Tours since the pace last rose or fell."""
    escaped: bool = False

    @property
    def cruising(self) -> Pace:
        """The pace that the next move speeds up or slows down from."""
        return self.throttle or self.pace

    def halted(self) -> Self:
        return self.edited(pace=Pace.STOPPED, throttle=None, speed=0)


def rank(fighter: Fighter, character: Character) -> int:
    """Wounds and the weapon in hand move it; the roll never changes."""
    effects = sum(effect.rule.initiative for effect in character.active)
    return fighter.roll + character.held.stats.initiative + effects - character.strain


class Fight(Document, domain="scholar"):
    kind = "fight"

    id: str = "fight"
    distance: Count | None = None
    """Between the two sides, until someone says otherwise."""
    cover: Cover = Cover.NONE
    """The foes'."""
    terrain: Terrain = Terrain.PLAIN
    slippery: bool = False
    tour: Annotated[int, Bookkeeping()] = 1
    current: Annotated[str, Bookkeeping()] = ""
    fighters: Annotated[tuple[Fighter, ...], Bookkeeping()] = ()
    done: Annotated[tuple[str, ...], Bookkeeping()] = ()
    """Who has had this tour's turn. It outlives leaving, so that nobody comes back for a second."""
    delayed: Annotated[tuple[str, ...], Bookkeeping()] = ()
    eager: Annotated[tuple[str, ...], Bookkeeping()] = ()
    """Those who delayed, and now want the next turn."""
    runners: Annotated[tuple[Runner, ...], Bookkeeping()] = ()
    counted: Annotated[tuple[str, ...], Bookkeeping()] = ()
    """Those whose Puissance is in `fallen`."""
    fallen: Annotated[tuple[int, ...], Bookkeeping()] = ()
    """The Puissance of each defeated foe that was taken out of the fight."""

    @property
    def title(self) -> Message:
        return msg("scholar.page.fight")

    def fighter(self, id: str) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.character == id), None)

    def carrier(self, id: str) -> Runner | None:
        return next((runner for runner in self.runners if id in (runner.character, *runner.passengers)), None)

    def steered(self, edit: Callable[[Runner], Runner]) -> Self:
        return self.edited(runners=tuple(map(edit, self.runners)))

    def ordered(self, state: Mapping[str, Document]) -> list[tuple[Fighter, Character]]:
        present = [(each, sheet) for each in self.fighters if isinstance(sheet := state.get(each.character), Character)]
        return sorted(present, key=lambda pair: (-rank(*pair), -pair[1].initiative, -pair[0].tiebreak))

    def excerpt(self, seat: SeatId, state: Mapping[str, Document]) -> Self:
        """In order of play, without those out of sight, and without others' rolls."""
        seen = [(each, sheet) for each, sheet in self.ordered(state) if sheet.known_to(seat)]
        ids = [sheet.id for _, sheet in seen]
        fighters = (
            Fighter(character=sheet.id, roll=each.roll if sheet.owner == seat else 0, size=sheet.size, foe=each.foe)
            for each, sheet in seen
        )
        runners = (
            runner.edited(passengers=tuple(id for id in runner.passengers if id in ids))
            for runner in self.runners
            if runner.character in ids
        )
        lists = {name: tuple(id for id in getattr(self, name) if id in ids) for name in ("done", "delayed", "eager")}
        return self.edited(
            current=self.current if self.current in ids else "",
            fighters=tuple(fighters),
            runners=tuple(runners),
            fallen=(),
            counted=(),
            **lists,
        )


def fight_of(play: Finder, character: Character | None = None) -> Fight | None:
    """The fight under way, provided that character is in it."""
    fight = next(iter(play.all(Fight)), None)
    return fight if fight and (character is None or fight.fighter(character.id)) else None


def up_next(fight: Fight, sheets: Mapping[str, Character]) -> Character | None:
    """The best rank that has yet to play. One with nothing left to do is passed over.

    Those whom a map hides from every player delay until they are seen, or to the end: a pause would give them away.
    """

    def has_a_turn(sheet: Character) -> bool:
        must_move = any(runner.character == sheet.id and runner.moved_in < fight.tour for runner in fight.runners)
        return sheet.up and sheet.id not in fight.done and (must_move or sheet.stance.acted < sheet.stance.actions)

    def lateness(sheet: Character) -> tuple[bool, bool, bool]:
        return sheet.id not in fight.eager, sheet.in_sight_of == (), sheet.id in fight.delayed

    waiting = (sheet for _, sheet in fight.ordered({id: each for id, each in sheets.items() if has_a_turn(each)}))
    return min(waiting, key=lateness, default=None)


def sheets_of(play: Play) -> dict[str, Character]:
    return {sheet.id: sheet for sheet in play.all(Character)}


def crowding(character: Character, *, extra: int = 0) -> Modifier:
    """Each action or defence past the first costs 2 on them all."""
    stance = character.stance
    relief = bool(second_weapon(character)) + character.under("rapidite_surhumaine")
    malus = 2 * (stance.actions + stance.defences + extra - 1) - relief
    return Modifier(msg("scholar.mod.actions"), -max(0, malus))


def require_conscious(play: Play, character: Character) -> None:
    if not character.up:
        play.forbid(msg("scholar.cannot_act", name=character.name, state=character.vitality.label))


def require_free(play: Play, character: Character) -> None:
    require_conscious(play, character)
    for effect in character.effects:
        if effect.rule.blocks or effect.delay:
            play.forbid(msg("scholar.cannot_act", name=character.name, state=effect.label))


def require_turn(play: Play, character: Character, fight: Fight) -> None:
    """The GM's own characters may act out of turn, which then uses it up."""
    if fight.current != character.id and play.seat != GM:
        play.forbid(msg("scholar.turn.not_yours", name=character.name))


def require_action(play: Play, character: Character, fight: Fight | None, *, whole: bool = False) -> None:
    require_free(play, character)
    if fight is None:
        return
    stance = character.stance
    require_turn(play, character, fight)
    if stance.acted >= stance.actions:
        play.forbid(msg("scholar.turn.spent", name=character.name))
    elif whole and not stance.fresh:
        play.forbid(msg("scholar.turn.needs_whole", name=character.name))


def use_action(play: Play, character: Character, fight: Fight | None, *, whole: bool = False) -> None:
    """Doing anything else spoils an aim."""
    if fight and whole:
        play.change(character, lambda now: now.posed(actions=1, defences=0, acted=1, aim=0))
    elif fight:
        play.change(character, lambda now: now.posed(acted=now.stance.acted + 1, aim=0))
    elif character.stance.aim:
        play.change(character, lambda now: now.posed(aim=0))


def take_action(play: Play, character: Character, *, whole: bool = False) -> Fight | None:
    fight = fight_of(play, character)
    require_action(play, character, fight, whole=whole)
    use_action(play, character, fight, whole=whole)
    return fight
