"""Harm that comes from no weapon ("Sources de dégâts")."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Outcome, Target
from tablee.engine.documents import GM, SeatId
from tablee.engine.maps.documents import Coordinate, Token
from tablee.engine.maps.tokens import shown_maps
from tablee.engine.model import Term
from tablee.engine.modifiers import Modifier
from tablee.engine.narration import give_verdict, tell, tell_about
from tablee.engine.notes import Role, Tone
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play, State, find
from tablee.errors import BadInput, Conflict
from tablee.games.scholar.rules.calendar.clock import burn
from tablee.games.scholar.rules.catalogue import Adjustment, Carac, Count, Score
from tablee.games.scholar.rules.character.bonuses import own_ticks
from tablee.games.scholar.rules.character.conditions import Effect, Wound
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.fights.aftermath import afflict, blast, fading
from tablee.games.scholar.rules.fights.battle_map import LARGEST_SQUARE, around
from tablee.games.scholar.rules.fights.damage import Blow
from tablee.games.scholar.rules.health.wounds import batter, outcome_of, worst
from tablee.games.scholar.rules.rolls.checks import (
    Attempt,
    Foreseen,
    Mark,
    Ticks,
    attempt_by,
    mount_keeps_watch,
    odds_for,
    prepared,
    roll_test,
)
from tablee.games.scholar.rules.rolls.group_odds import Hail, worst_wound, wound_odds
from tablee.games.scholar.rules.witnesses import (
    by_witnesses,
    seeing_any,
)
from tablee.locales import msg


class Peril(Term, prefix="scholar.peril"):
    FALL = "fall"
    FIRE = "fire"
    AIRLESS = "airless"
    POISON = "poison"
    EXPLOSION = "explosion"
    TRAP = "trap"
    OTHER = "other"


SPOTTED = Outcome("spotted", msg("scholar.odds.spotted"), -1, success=True)


def _harm(wound: Wound | None) -> Outcome:
    if wound is None:
        return Outcome("none", msg("scholar.condition.unhurt"), 0, success=True)
    return replace(outcome_of(wound), success=False)


def breath(character: Character) -> int:
    return 30 * (character.carac(Carac.VOLONTE) + character.level("athletisme"))


class Hazard(Foreseen):
    """`distance` is a fall's height or the way to a blast; `damage` the bonus of a blast, trap or other blow.

    An explosion at the square `x`, `y` of the map that is shown reaches whoever stands near, and needs no `characters`.
    """

    action = "scholar.hazard"
    gm_only = True

    characters: Annotated[tuple[Target, ...], Field(max_length=60)] = ()
    peril: Peril
    distance: Count = 0
    virulence: Annotated[int, Field(ge=0, le=6)] = 3
    exposure: Annotated[int, Field(ge=1, le=6)] = 1
    unprepared: bool = False
    area: Count = 5
    shards: Score = 3
    damage: Adjustment = 4
    difficulty: Score = 0
    """The margin with which a trap was set."""
    using: Ticks = ()
    x: Coordinate | None = None
    y: Coordinate | None = None

    def _victims(self, play: Play) -> tuple[tuple[str, int], ...]:
        """And how far off each is."""
        if self.x is None or self.y is None or self.peril is not Peril.EXPLOSION:
            if not self.characters:
                raise BadInput("scholar.nobody_chosen")
            return tuple((id, self.distance) for id in dict.fromkeys(self.characters))
        map = next((each for each in shown_maps(play) if each.scale <= LARGEST_SQUARE), None)
        if map is None:
            raise Conflict("scholar.map.none_shown")
        if not map.holds((self.x, self.y)):
            raise BadInput("table.map.outside", columns=map.columns, rows=map.rows)
        reached = around(play, Token(map=map.id, character="", x=self.x, y=self.y), self.area * self.shards)
        if not reached:
            raise Conflict("scholar.map.nobody_near")
        return tuple(reached.items())

    def _resistance(self, victim: Character) -> Attempt:
        """Against a poison or a trap."""
        why, ticked = msg("table.list", items=(victim.name,)), own_ticks(victim, self.using)
        if self.peril is Peril.POISON:
            virulence = Modifier(self.peril.label, -self.virulence)
            return attempt_by(victim, why, Carac.CONSTITUTION, None, virulence, ticked=ticked)
        cunning = Modifier(self.peril.label, -self.difficulty)
        return attempt_by(victim, why, Carac.PERCEPTION, "vigilance", cunning, ticked=ticked)

    def _resist(self, play: Play, victim: Character) -> Mark:
        return roll_test(play, self._resistance(victim), victim)

    def _spots(self, play: Play, victim: Character) -> bool:
        return self._resist(play, victim).succeeded or mount_keeps_watch(play, victim)

    def _blow(self, victim: Character) -> Blow:
        heat = max(victim.under("burning"), self.exposure + self.virulence)
        bonuses = {Peril.FALL: max(0, self.distance - 3), Peril.FIRE: heat}
        return Blow((Modifier(self.peril.label, bonuses.get(self.peril, self.damage)),), GM, victim.witnesses)

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """The first character's; of a fire, its first tour."""
        id, distance = prepared(self._victims, state, seat)[0]
        victim = find(state, Character, id)
        blow, hits = self._blow(victim), 1
        if self.peril is Peril.AIRLESS:
            raise BadInput("table.error.no_odds")
        if self.peril is Peril.POISON:
            return odds_for(self._resistance(victim))
        if self.peril is Peril.EXPLOSION:
            blow, hits = fading(blow, distance, self.area, self.shards)
        hail = Hail.on(victim, blow, hits, armoured=self.peril is not Peril.FIRE)
        if self.peril is not Peril.TRAP:
            return wound_odds(hail, _harm)
        return odds_of(lambda play: SPOTTED if play.stage(self._spots, victim) else _harm(worst_wound(play, hail)))

    def _hurt(self, play: Play, victim: Character) -> Outcome:
        wounds = batter(play, victim, self._blow(victim))
        if not wounds:
            tell_about(play, victim, Role.CHANGE, "scholar.vehicle.unscathed")
        return _harm(worst(wounds))

    def _poison(self, play: Play, victim: Character) -> Outcome:
        mark = self._resist(play, victim)
        if not mark.succeeded:
            afflict(play, victim, Effect(source="poisoned"))
        tell_about(play, victim, Role.REMINDER, "scholar.poison.minor" if mark.succeeded else "scholar.poison.major")
        return mark.result.outcome

    def _trap(self, play: Play, victim: Character) -> Outcome:
        spotted = self._spots(play, victim)
        if spotted:
            tell_about(play, victim, Role.CHANGE, "scholar.trap.seen")
        return SPOTTED if spotted else self._hurt(play, victim)

    def _strike(self, play: Play, victim: Character, distance: int) -> Outcome | None:
        match self.peril:
            case Peril.FIRE:
                afflict(play, victim, Effect(source="burning", intensity=self.exposure + self.virulence))
                return _harm(worst(burn(play, victim, 1)))
            case Peril.AIRLESS:
                held = 0 if self.unprepared else breath(victim)
                afflict(play, victim, Effect(source="breath", left=held) if held else Effect(source="suffocating"))
                return None
            case Peril.POISON:
                return self._poison(play, victim)
            case Peril.EXPLOSION:
                return _harm(worst(blast(play, victim, self._blow(victim), distance, self.area, self.shards)))
            case Peril.TRAP:
                return self._trap(play, victim)
        return self._hurt(play, victim)

    def run(self, play: Play) -> Outcome | None:
        distances = dict(self._victims(play))
        victims = [play.get(Character, id) for id in distances]
        for audience, names in by_witnesses(*victims).items():
            tell(play, Role.TITLE, "scholar.hazard.title", to=audience, peril=self.peril.label, names=names)
        outcomes = [self._strike(play, victim, distances[victim.id]) for victim in victims]
        give_verdict(play, self.peril.label, Tone.BAD, to=seeing_any(*victims))
        return outcomes[0]
