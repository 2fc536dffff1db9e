"""Starting a fight, taking turns, and ending it ("Le tour", "Initiative", "Surprise")."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor, Outcome, Target
from tablee.engine.documents import GM, Audience, SeatId
from tablee.engine.model import Line, Model
from tablee.engine.notes import Note, Role, change_note
from tablee.engine.odds import Odds
from tablee.engine.play import Play, State, find
from tablee.errors import BadInput, Conflict, Forbidden
from tablee.games.scholar.attacks import arm_named
from tablee.games.scholar.belongings import replaced
from tablee.games.scholar.catalogue import Count
from tablee.games.scholar.checks import Foreseen, prepared
from tablee.games.scholar.clock import advance
from tablee.games.scholar.conditions import Cover, Vitality
from tablee.games.scholar.experience import reward_victory
from tablee.games.scholar.hands import blades_of
from tablee.games.scholar.initiative import fighters_of, first_to_act, roll_initiative
from tablee.games.scholar.order import Fight, crowding, fight_of, rank
from tablee.games.scholar.settings import rules_of
from tablee.games.scholar.sheet import Character
from tablee.games.scholar.words import TOUR, about, confide, tell
from tablee.locales import msg

Party = Annotated[tuple[Target, ...], Field(max_length=60)]


def _sheets(play: Play) -> dict[str, Character]:
    return {sheet.id: sheet for sheet in play.all(Character)}


def _present(play: Play) -> tuple[str, ...]:
    return tuple(sheet.id for sheet in play.all(Character) if not sheet.hidden and sheet.vitality is not Vitality.DEAD)


def _renew(play: Play, sheets: Iterable[Character]) -> None:
    for sheet in sheets:
        if sheet.stance != sheet.stance.renewed():
            play.change(sheet, lambda now: now.edited(stance=now.stance.renewed()))


def enlist(
    play: Play, fight: Fight, ids: Iterable[str], surprised: tuple[str, ...] = (), *, together: bool = False
) -> Fight:
    """Newcomers act this tour, once, as soon as their rank allows."""
    sheets = _sheets(play)
    new = [sheets[id] for id in dict.fromkeys(ids) if not fight.fighter(id)]

    rolled = roll_initiative(play, fighters_of(new, surprised, together=together), sheets, surprised)
    _renew(play, (sheet for sheet in new if sheet.id not in fight.done))

    def joined(now: Fight) -> Fight:
        return now.edited(fighters=(*now.fighters, *(each for each in rolled if not now.fighter(each.character))))

    return play.change(fight, joined)[1]


def up_next(fight: Fight, sheets: dict[str, Character]) -> Character | None:
    """The best rank that has yet to play. One with nothing left to do is passed over."""

    def has_a_turn(sheet: Character) -> bool:
        must_move = any(runner.character == sheet.id and runner.moved_in < fight.tour for runner in fight.runners)
        return sheet.up and sheet.id not in fight.done and (must_move or sheet.stance.acted < sheet.stance.actions)

    waiting = (sheet for _, sheet in fight.ordered({id: each for id, each in sheets.items() if has_a_turn(each)}))
    return min(waiting, key=lambda sheet: (sheet.id not in fight.eager, sheet.id in fight.delayed), default=None)


def _new_tour(play: Play, fight: Fight) -> None:
    _, fight = play.change(fight, lambda now: now.edited(tour=now.tour + 1, current="", done=(), delayed=(), eager=()))
    tell(play, Role.TITLE, "scholar.turn.tour", tour=fight.tour)
    _renew(play, (sheet for _, sheet in fight.ordered(_sheets(play))))
    advance(play, TOUR, tuple(fighter.character for fighter in fight.fighters))
    if rules_of(play).initiative_each_tour:
        sheets = _sheets(play)
        again = {
            each.character: each
            for each in roll_initiative(play, [each for each, sheet in fight.ordered(sheets) if sheet.up], sheets)
        }
        play.change(
            fight, lambda now: now.edited(fighters=tuple(again.get(each.character, each) for each in now.fighters))
        )


def hand_on(play: Play) -> None:
    fight = play.get(Fight, "fight")
    if (following := up_next(fight, _sheets(play))) is None:
        _new_tour(play, fight)
        fight = play.get(Fight, "fight")
        following = up_next(fight, _sheets(play))
    # The GM may have moved on while the new tour waited for an answer.
    if following and not fight.current:
        play.change(fight, lambda now: now.edited(current=following.id))
        about(play, following, Role.CHANGE, "scholar.turn.of")


def current_fight(play: Play) -> Fight:
    fight = fight_of(play)
    if fight is None:
        raise Conflict("scholar.turn.no_fight")
    return fight


def open_fight(
    play: Play, ids: Sequence[str], surprised: tuple[str, ...] = (), *, together: bool = False, **figures: object
) -> Fight:
    """Start a fight, or add to the one under way."""
    started = fight_of(play)
    fight = enlist(play, started or play.add(Fight.model_validate(figures)), ids, surprised, together=together)
    if not started:
        hand_on(play)
    return fight


class StartFight(Foreseen):
    """Roll initiative for `characters`, by default everyone alive and in view. In a fight, they join it."""

    action = "scholar.fight"
    gm_only = True

    characters: Party = ()
    surprised: Party = ()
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

    def run(self, play: Play) -> None:
        fight, present = fight_of(play), _present(play)
        ids = self._newcomers(fight, present)
        unseen = all(id not in present for id in ids)
        tell(
            play,
            Role.TITLE,
            "scholar.turn.reinforced" if fight else "scholar.turn.starts",
            to=(GM,) if fight and unseen else None,
        )
        if not fight:
            for sheet in (sheet for sheet in play.all(Character) if sheet.stance.bearings):
                play.change(sheet, lambda now: now.posed(bearings=()))
        fight = open_fight(play, ids, self.surprised, together=self.together, distance=self.distance, cover=self.cover)
        order = tuple(sheet.name for _, sheet in fight.ordered(_sheets(play)) if not sheet.hidden)
        play.say(Note(msg("scholar.turn.ready"), Role.VERDICT, audience=(GM,) if unseen else None))
        tell(play, Role.DETAIL, "scholar.turn.order", to=(GM,) if unseen else None, names=order)


class NextTurn(Action):
    """End a turn or, with `delay`, keep it for later in the tour. `tour` and `turn` name the one that ends."""

    action = "scholar.next"
    in_menu = False

    tour: int
    turn: Line = ""
    delay: bool = False

    def run(self, play: Play) -> None:
        fight = current_fight(play)
        if (self.tour, self.turn) != (fight.tour, fight.current):
            raise Conflict("scholar.moved_on")
        sheet = _sheets(play).get(fight.current)
        if play.seat != GM and (sheet is None or sheet.owner != play.seat):
            raise Forbidden("table.error.not_yours")
        if self.delay and fight.current in fight.delayed:
            raise Conflict("scholar.turn.already_delayed")
        if sheet:
            about(play, sheet, Role.TITLE, "scholar.turn.delays" if self.delay else "scholar.turn.ends")
        kept = "delayed" if self.delay else "done"
        play.change(fight, lambda now: now.edited(current="", **{kept: (*getattr(now, kept), self.turn)}))
        hand_on(play)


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
        about(play, play.get(Character, self.character), Role.TITLE, "scholar.turn.steps_in")


class Declare(Action):
    """Say how many actions and defences each tour holds, and what is in hand. It stands until changed."""

    action = "scholar.declare"
    in_menu = False

    character: Actor
    actions: Annotated[int, Field(ge=1, le=8)] | None = None
    defences: Annotated[int, Field(ge=0, le=8)] | None = None
    two_weapons: bool | None = None
    weapon: Line | None = None

    def run(self, play: Play) -> None:
        character = play.get(Character, self.character)
        stance = character.stance
        usual = self.actions or stance.usual[0], stance.usual[1] if self.defences is None else self.defences
        paired = stance.two_weapons if self.two_weapons is None else self.two_weapons
        if paired and len(blades_of(character)) < 2:
            play.forbid(msg("scholar.turn.one_weapon", name=character.name))
        held = arm_named(play, character, self.weapon).key
        fight = fight_of(play, character)
        late = fight and (not stance.fresh or character.id in fight.done)
        now_too = {} if late else {"actions": usual[0], "defences": usual[1]}
        _, after = play.change(character, lambda now: now.posed(usual=usual, two_weapons=paired, held=held, **now_too))
        malus = crowding(after.edited(stance=after.stance.renewed())).value
        confide(
            play,
            after,
            Role.TITLE,
            "scholar.turn.declares_later" if late else "scholar.turn.declares",
            actions=usual[0],
            defences=usual[1],
            malus=malus,
        )
        if paired and not stance.two_weapons:
            about(play, after, Role.CHANGE, "scholar.turn.paired")
        elif held != character.held.key or paired != stance.two_weapons:
            about(play, after, Role.CHANGE, "scholar.turn.holds", weapon=after.held.label)


class Placing(Model):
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
        tell(play, Role.TITLE, "scholar.turn.arranged")
        for place in self.places:
            after = self._set(play, after, place)
        if after == before:
            raise BadInput("table.error.nothing_changed")
        play.change(before, lambda _: after)


class LeaveFight(Action):
    """Take someone out of the order of play."""

    action = "scholar.leave"
    gm_only = True
    in_menu = False

    character: Actor

    def run(self, play: Play) -> None:
        fight, sheet = current_fight(play), play.get(Character, self.character)
        fighter = fight.fighter(sheet.id)
        if fighter is None:
            raise Conflict("scholar.moved_on")
        about(play, sheet, Role.TITLE, "scholar.turn.leaves")
        playing = fight.current == sheet.id
        left = fight.edited(
            fighters=tuple(each for each in fight.fighters if each != fighter),
            runners=tuple(each for each in fight.runners if each.character != sheet.id),
            fallen=fight.fallen + (sheet.power,) * (fighter.foe and not sheet.up),
            done=fight.done + (sheet.id,) * (playing and not sheet.stance.fresh),
            current="" if playing else fight.current,
        )
        play.change(fight, lambda _: left)
        if playing:
            hand_on(play)


class EndFight(Action):
    """End the fight or chase, and share out monster XP if the table uses them."""

    action = "scholar.end_fight"
    gm_only = True
    in_menu = False

    def run(self, play: Play) -> None:
        fight = current_fight(play)
        everyone = fight.ordered(_sheets(play))
        tell(play, Role.TITLE, "scholar.turn.over", tours=fight.tour)
        play.remove(fight)
        _renew(play, (sheet for _, sheet in everyone))
        powers = (*fight.fallen, *(sheet.power for each, sheet in everyone if each.foe and not sheet.up))
        reward_victory(play, [sheet for _, sheet in everyone if not sheet.npc], powers)
