"""Starting a fight, taking turns, and ending it ("Le tour", "Initiative", "Surprise")."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor, Outcome, Target
from tablee.engine.documents import GM, Audience, SeatId
from tablee.engine.maps.documents import Fog
from tablee.engine.maps.tokens import shown_maps
from tablee.engine.model import Line, Model
from tablee.engine.narration import confide, give_verdict, tell, tell_about
from tablee.engine.notes import Role, change_note
from tablee.engine.odds import Odds
from tablee.engine.play import Play, State, find
from tablee.errors import BadInput, Conflict, Forbidden
from tablee.games.scholar.rules.calendar.clock import advance
from tablee.games.scholar.rules.catalogue import Count
from tablee.games.scholar.rules.character.conditions import Cover, Vitality
from tablee.games.scholar.rules.character.experience import reward_victory
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import replaced
from tablee.games.scholar.rules.fights.departures import defeated, give_turn, without
from tablee.games.scholar.rules.fights.hands import best_shield, blades_of, in_hands, second_weapon, wielding
from tablee.games.scholar.rules.fights.initiative import fighters_of, first_to_act, roll_initiative
from tablee.games.scholar.rules.fights.order import Fight, Fighter, crowding, fight_of, rank, sheets_of
from tablee.games.scholar.rules.fights.striking import arm_named, involved
from tablee.games.scholar.rules.rolls.checks import Foreseen, prepared
from tablee.games.scholar.rules.settings import rules_of
from tablee.games.scholar.rules.units import TOUR
from tablee.games.scholar.rules.witnesses import (
    in_view,
    seeing_any,
    seen_by,
)
from tablee.locales import msg

MOST_FIGHTERS = 60
Party = Annotated[tuple[Target, ...], Field(max_length=MOST_FIGHTERS)]
OPENERS = ("scholar.fight", "scholar.chase")
_OF_THE_TOUR = frozenset(
    {"attack", "volley", "disengage", "move", "repair", "drive", "ram", "cast", "treat", "hazard"}
    | {"fight", "chase", "next", "leave"}
)


def _present(play: Play) -> tuple[str, ...]:
    return tuple(sheet.id for sheet in play.all(Character) if in_view(sheet) and sheet.vitality is not Vitality.DEAD)


def _renew(play: Play, sheets: Iterable[Character]) -> None:
    for sheet in sheets:
        if sheet.stance != sheet.stance.renewed():
            play.change(sheet, lambda now: now.edited(stance=now.stance.renewed()))


def _clear_ground(play: Play) -> None:
    """Distances and cover belong to one fight."""
    for sheet in (sheet for sheet in play.all(Character) if sheet.stance.bearings):
        play.change(sheet, lambda now: now.posed(bearings=()))


def _new_tour(play: Play, fight: Fight) -> None:
    def turned(now: Fight) -> Fight:
        # Whoever made no move in a chase has stopped: a wreck, or a driver who is down.
        now = now.steered(lambda runner: runner if runner.moved_in == now.tour else runner.halted())
        fighters = tuple(each.edited(surprised=False) if each.surprised else each for each in now.fighters)
        return now.edited(tour=now.tour + 1, current="", done=(), delayed=(), eager=(), fighters=fighters)

    _, fight = play.change(fight, turned)
    tell(play, Role.TITLE, "scholar.turn.tour", tour=fight.tour)
    _renew(play, (sheet for _, sheet in fight.ordered(sheets_of(play))))
    advance(play, TOUR, tuple(fighter.character for fighter in fight.fighters))
    if rules_of(play).initiative_each_tour:
        sheets = sheets_of(play)
        again = {
            each.character: each
            for each in roll_initiative(play, [each for each, sheet in fight.ordered(sheets) if sheet.up], sheets)
        }
        play.change(
            fight, lambda now: now.edited(fighters=tuple(again.get(each.character, each) for each in now.fighters))
        )


def hand_on(play: Play, ended: Character | None = None) -> None:
    """Under fog, the last turn that players see never ends the tour, so that the wait for the GM betrays nobody."""
    waits = ended and in_view(ended) and any(map.fog is not Fog.OFF for map in shown_maps(play))
    if not (give_turn(play) or waits):
        _new_tour(play, play.get(Fight, "fight"))
        give_turn(play)


def holds_the_tour(action: Action) -> bool:
    """Whether the order of play must stand still while it waits: a defence would be skipped, or a move lost."""
    return action.action.removeprefix("scholar.") in _OF_THE_TOUR or getattr(action, "as_action", False)


def current_fight(play: Play) -> Fight:
    fight = fight_of(play)
    if fight is None:
        raise Conflict("scholar.turn.no_fight")
    return fight


def _roll_in(
    play: Play, fight: Fight, ids: Iterable[str], surprised: tuple[str, ...], together: bool
) -> tuple[Fighter, ...]:
    sheets = sheets_of(play)
    new = [play.get(Character, id) for id in dict.fromkeys(ids) if not fight.fighter(id)]
    if away := tuple(sheet.name for sheet in new if not sheet.listed):
        raise Conflict("scholar.turn.not_in_scene", names=away)
    rolled = roll_initiative(play, fighters_of(new, surprised, together=together), sheets, surprised)
    _renew(play, (sheet for sheet in new if sheet.id not in fight.done))
    return rolled


def enlist(
    play: Play, fight: Fight, ids: Iterable[str], surprised: tuple[str, ...] = (), *, together: bool = False
) -> Fight:
    """Newcomers act this tour, once, as soon as their rank allows."""
    rolled = _roll_in(play, fight, ids, surprised, together)

    def joined(now: Fight) -> Fight:
        return now.edited(fighters=(*now.fighters, *(each for each in rolled if not now.fighter(each.character))))

    return play.change(fight, joined)[1]


def open_fight(
    play: Play, ids: Sequence[str], surprised: tuple[str, ...] = (), *, together: bool = False, **figures: object
) -> Fight:
    """Start a fight, or add to the one under way."""
    if started := fight_of(play):
        return enlist(play, started, ids, surprised, together=together)
    fight = Fight.model_validate(figures)
    # It is only written once every die is in, so that closing a question leaves no half of a fight.
    fight = play.add(fight.edited(fighters=_roll_in(play, fight, ids, surprised, together)))
    _clear_ground(play)
    # An aim taken before the fight was that of the tour before its first.
    for sheet in (sheet for sheet in play.all(Character) if sheet.stance.aim):
        play.change(sheet, lambda now: now.edited(stance=now.stance.later(one_tour=True)))
    hand_on(play)
    return fight


def first_of(fight: Fight, sheets: dict[str, Character], ids: Collection[str]) -> Outcome | None:
    """Who won the initiative among those, as `first_to_act` lists it."""
    leader = next((sheet for _, sheet in fight.ordered(sheets) if sheet.id in ids), None)
    return Outcome(leader.id, leader.name, 0) if leader else None


class Orderly(Action):
    """It changes who plays, so it waits for whatever is being settled in the tour."""

    in_menu = False

    def awaits(self, other: Action) -> bool:
        return holds_the_tour(other)

    def on_close(self, play: Play) -> None:
        if fight_of(play):
            give_turn(play)


class StartFight(Foreseen):
    """Roll initiative for `characters`, by default everyone alive and in view. In a fight, they join it."""

    action = "scholar.fight"
    gm_only = True

    characters: Party = ()
    surprised: Party = ()
    allies: Party = ()
    """The GM's NPCs who are on the party's side."""
    together: bool = False
    """NPCs of one name share a roll."""
    distance: Count | None = None
    cover: Cover = Cover.NONE

    def _newcomers(self, fight: Fight | None, present: tuple[str, ...]) -> list[str]:
        ids = [id for id in self.characters or present if not (fight and fight.fighter(id))]
        if not ids:
            raise BadInput("scholar.nobody_chosen")
        return ids

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """Who is first among those who roll."""
        ids = self._newcomers(prepared(fight_of, state, seat), prepared(_present, state, seat))
        return first_to_act([find(state, Character, id) for id in ids], self.surprised, together=self.together)

    def awaits(self, other: Action) -> bool:
        return other.action in OPENERS

    def _sided(self, fight: Fight) -> Fight:
        fighters = (each.edited(foe=False) if each.character in self.allies else each for each in fight.fighters)
        return fight.edited(fighters=tuple(fighters))

    def run(self, play: Play) -> Outcome | None:
        fight, present = fight_of(play), _present(play)
        ids = self._newcomers(fight, present)
        audience = seeing_any(*(play.get(Character, id) for id in ids))
        if fight:
            tell(play, Role.TITLE, "scholar.turn.reinforced", to=audience)
        else:
            tell(play, Role.TITLE, "scholar.turn.starts")
        fight = open_fight(play, ids, self.surprised, together=self.together, distance=self.distance, cover=self.cover)
        if self.allies:
            fight = play.change(fight, self._sided)[1]
        order = tuple(sheet.name for _, sheet in fight.ordered(sheets_of(play)) if seen_by(sheet, audience))
        give_verdict(play, msg("scholar.turn.ready"), to=audience)
        tell(play, Role.DETAIL, "scholar.turn.order", to=audience, names=order)
        return first_of(fight, sheets_of(play), ids)


class NextTurn(Orderly):
    """End a turn or, with `delay`, keep it for later in the tour. `tour` and `turn` name the one that ends."""

    action = "scholar.next"

    tour: int
    turn: Line = ""
    delay: bool = False

    def run(self, play: Play) -> None:
        fight = current_fight(play)
        if (self.tour, self.turn) != (fight.tour, fight.current):
            raise Conflict("scholar.moved_on")
        sheet = sheets_of(play).get(fight.current)
        if play.seat != GM and (sheet is None or sheet.owner != play.seat):
            raise Forbidden("table.error.not_yours")
        if self.delay and fight.current in fight.delayed:
            raise Conflict("scholar.turn.already_delayed")
        if sheet:
            tell_about(play, sheet, Role.TITLE, "scholar.turn.delays" if self.delay else "scholar.turn.ends")
        kept = "delayed" if self.delay else "done"
        play.change(fight, lambda now: now.edited(current="", **{kept: (*getattr(now, kept), self.turn)}))
        hand_on(play, sheet)


class StepIn(Action):
    """Having delayed, take the next turn."""

    action = "scholar.step_in"
    in_menu = False

    character: Actor

    def run(self, play: Play) -> None:
        fight = current_fight(play)
        if self.character not in fight.delayed or self.character in (*fight.done, *fight.eager):
            raise Conflict("scholar.moved_on")
        play.change(fight, lambda now: now.edited(eager=(*now.eager, self.character)))
        tell_about(play, play.get(Character, self.character), Role.TITLE, "scholar.turn.steps_in")


class Declare(Action):
    """Say how many actions and defences each tour holds, and what is in hand. It stands until changed."""

    action = "scholar.declare"
    in_menu = False

    character: Actor
    actions: Annotated[int, Field(ge=1, le=8)] | None = None
    defences: Annotated[int, Field(ge=0, le=8)] | None = None
    two_weapons: bool | None = None
    weapon: Line | None = None
    second_weapon: Line | None = None
    shield: bool | None = None
    """On the arm, or put away."""

    def awaits(self, other: Action) -> bool:
        """Once an attack has landed, it is too late to reserve a defence against it or to change hands."""
        return self.character in involved(other)

    def _armed(self, play: Play, character: Character) -> Character:
        armed = wielding(character, arm_named(play, character, self.weapon))
        if self.shield is not None:
            if best_shield(character) is None:
                raise BadInput("scholar.turn.no_shield", name=character.name)
            armed = armed.posed(slung=not self.shield, two_weapons=armed.stance.two_weapons and not self.shield)
        if not (self.two_weapons or self.second_weapon):
            return armed if self.two_weapons is None else armed.posed(two_weapons=False)
        blades = blades_of(armed)
        wanted = arm_named(play, character, self.second_weapon) if self.second_weapon else None
        firsts = [arm for arm in blades if arm != wanted]
        if firsts and armed.held not in firsts and not self.weapon:
            armed = wielding(armed, firsts[0])
        armed = armed.posed(two_weapons=True, off_hand=wanted.key if wanted else armed.stance.off_hand)
        second = second_weapon(armed)
        if second is None or wanted not in (None, second):
            play.forbid(msg("scholar.turn.one_weapon", name=character.name))
        return armed

    def run(self, play: Play) -> None:
        character = play.get(Character, self.character)
        stance, fight = character.stance, fight_of(play, character)
        usual = self.actions or stance.usual[0], stance.usual[1] if self.defences is None else self.defences
        late = fight and (not stance.fresh or character.id in fight.done)
        now_too = {} if late else {"actions": usual[0], "defences": usual[1]}
        after = self._armed(play, character).posed(usual=usual, **now_too)
        play.change(character, lambda _: after)
        confide(
            play,
            after,
            Role.TITLE,
            "scholar.turn.declares_later" if late else "scholar.turn.declares",
            actions=usual[0],
            defences=usual[1],
            malus=crowding(after.edited(stance=after.stance.renewed())).value,
        )
        if in_hands(after) != in_hands(character):
            tell_about(play, after, Role.CHANGE, "scholar.turn.holds", weapon=in_hands(after))
        if second_weapon(after) and not second_weapon(character):
            tell_about(play, after, Role.CHANGE, "scholar.turn.paired")


class Placing(Model, domain="scholar"):
    character: Target
    rank: Annotated[int, Field(ge=-100, le=200)] | None = None
    position: Count | None = None


class Arrange(Action):
    """Set ranks of initiative, and places on a chase's track, by hand. Whoever has played this tour still has."""

    action = "scholar.arrange"
    gm_only = True
    in_menu = False

    places: Annotated[tuple[Placing, ...], Field(min_length=1, max_length=200)]

    def _set(self, play: Play, fight: Fight, place: Placing) -> Fight:
        sheet, fighter = play.get(Character, place.character), fight.fighter(place.character)
        if fighter is None:
            raise Conflict("scholar.moved_on")

        def log(field: str, was: int, now: int, audience: Audience) -> None:
            what = msg("scholar.value_of", what=msg(f"scholar.turn.{field}"), name=sheet.name)
            play.say(change_note(what, was, now, audience))

        if place.rank is not None and place.rank != (was := rank(fighter, sheet)):
            log("rank", was, place.rank, sheet.audience)
            moved = fighter.edited(roll=fighter.roll + place.rank - was)
            fight = fight.edited(fighters=replaced(fight.fighters, fighter, moved))
        for runner in (runner for runner in fight.runners if runner.character == sheet.id):
            if place.position is not None and place.position != (was := round(runner.position)):
                log("position", was, place.position, sheet.witnesses)
                placed = runner.edited(position=place.position, escaped=False)
                fight = fight.edited(runners=replaced(fight.runners, runner, placed))
        return fight

    def run(self, play: Play) -> None:
        before = after = current_fight(play)
        placed = (play.get(Character, place.character) for place in self.places)
        tell(play, Role.TITLE, "scholar.turn.arranged", to=seeing_any(*placed))
        for place in self.places:
            after = self._set(play, after, place)
        if after == before:
            raise BadInput("table.error.nothing_changed")
        play.change(before, lambda _: after)


class LeaveFight(Orderly):
    """Take someone out of the order of play."""

    action = "scholar.leave"
    gm_only = True

    character: Actor

    def run(self, play: Play) -> None:
        fight, sheet = current_fight(play), play.get(Character, self.character)
        if not fight.fighter(sheet.id):
            raise Conflict("scholar.moved_on")
        tell_about(play, sheet, Role.TITLE, "scholar.turn.leaves")
        play.change(fight, lambda now: without(now, sheet))
        if fight.current == sheet.id:
            hand_on(play, sheet)


class EndFight(Orderly):
    """End the fight or chase, and share out monster XP if the table uses them."""

    action = "scholar.end_fight"
    gm_only = True

    def run(self, play: Play) -> None:
        fight = current_fight(play)
        everyone = fight.ordered(sheets_of(play))
        tell(play, Role.TITLE, "scholar.turn.over", tours=fight.tour)
        play.remove(fight)
        _renew(play, (sheet for _, sheet in everyone))
        _clear_ground(play)
        for sheet in (sheet for _, sheet in everyone if sheet.stance.aim):
            play.change(sheet, lambda now: now.posed(aim=0))
        powers = (*fight.fallen, *(sheet.power for each, sheet in everyone if defeated(fight, each, sheet)))
        reward_victory(play, [sheet for _, sheet in everyone if not sheet.npc], powers)
