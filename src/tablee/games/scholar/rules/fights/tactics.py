"""How a trial plays a fight. These habits are ours: the book has no tactics."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tablee.engine.actions import Action, Outcome
from tablee.engine.documents import GM
from tablee.engine.maps.documents import Door, DoorState, Fog, Map
from tablee.engine.maps.tokens import parts_of, shown_maps
from tablee.engine.overlay import Overlay
from tablee.engine.play import Finder, State
from tablee.engine.read_tracking import all_of
from tablee.engine.sandbox import Sandbox
from tablee.engine.tactics import Fate, Plan, Tactics
from tablee.games.scholar.rules.catalogue import Carac, Count, Pace
from tablee.games.scholar.rules.character.conditions import Cover, Vitality
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import BURST_DICE, Arm
from tablee.games.scholar.rules.fights.attacks import Attack
from tablee.games.scholar.rules.fights.battle_map import WHOLLY, Apart, Footing, apart, on_battle_map
from tablee.games.scholar.rules.fights.manoeuvres import Move, Reload, Repair
from tablee.games.scholar.rules.fights.movement import at_most
from tablee.games.scholar.rules.fights.order import Fight, fight_of
from tablee.games.scholar.rules.fights.situation import range_modifier, reach_of
from tablee.games.scholar.rules.fights.turns import NextTurn, current_fight, open_fight
from tablee.games.scholar.rules.occult.casting import Cast
from tablee.games.scholar.rules.occult.mana import can_pay
from tablee.games.scholar.rules.occult.spells import PROJECTILE_REACH
from tablee.locales import Message, msg

ARM_S_LENGTH = 1
LOST_TOUR = 2
"""What a tour spent reloading or running takes off a weapon's appeal. A repair takes about three."""


class Skirmish(Plan, domain="scholar"):
    """`distance` and `cover` default to those of the map or of the fight under way. A `distance` sets the map aside."""

    distance: Count | None = None
    cover: Cover | None = None


def _fight_in(state: State) -> Fight | None:
    return next(iter(all_of(state, Fight)), None)


def _ground(fight: Fight | None, plan: Skirmish) -> tuple[int | None, Cover]:
    known = fight or Fight()
    return known.distance if plan.distance is None else plan.distance, plan.cover or known.cover


def _battle_map(table: Finder, plan: Skirmish) -> Map | None:
    """The one on which every fighter stands."""
    placed = [on_battle_map(table, id) for id in (*(plan.party or ()), *(plan.foes or ()))]
    maps = {each[1].id: each[1] for each in placed if each}
    return next(iter(maps.values())) if plan.distance is None and all(placed) and len(maps) == 1 else None


def _in_melee(sheet: Character, other: Character) -> bool:
    return sheet.stance.target == other.id and sheet.held.stats.melee


def _appeal(sheet: Character, arm: Arm, gap: int | None) -> int:
    """What it adds to the roll and to the damage, less the time it would waste."""
    stats = arm.stats
    skill = sheet.carac(Carac.AGILITE if stats.melee else Carac.DEXTERITE) + sheet.level(stats.skill) + stats.accuracy
    harm = stats.damage + stats.adds_force * sheet.carac(Carac.FORCE) + stats.cadence // 2 + stats.shards
    if stats.melee:
        return skill + harm - LOST_TOUR * ((gap or 0) // (sheet.base_move + sheet.speed_die))
    wasted = 3 if sheet.magazine(arm).jam else sheet.rounds(arm) == 0
    return skill + harm + (0 if gap is None else range_modifier(gap, reach_of(sheet, arm))) - LOST_TOUR * wasted


def _spells(sheet: Character, target: Character, gap: int | None) -> Iterator[tuple[int, Arm | str]]:
    for spell in ("projectile", "attaque_mentale"):
        if sheet.level(spell) and can_pay(sheet, spell):
            power = sheet.carac(Carac.POUVOIR) + sheet.level(spell)
            far = min(0, range_modifier(gap or 0, PROJECTILE_REACH))
            yield (2 * power + far if spell == "projectile" else power - target.carac(Carac.VOLONTE)), spell


class ScholarTactics(Tactics[Character, Skirmish]):
    plan_type = Skirmish
    fates = tuple(Fate)
    principles = tuple(msg(f"scholar.tactics.{key}") for key in ("target", "weapon", "melee", "defence", "unused"))

    def __init__(self, play: Sandbox, plan: Skirmish, sheets: Sequence[Character]) -> None:
        super().__init__(play, plan, sheets)
        self._distance, self._cover = _ground(fight_of(play), plan)
        self._as_it_stands = fight_of(play) is not None and plan.distance is None and plan.cover is None
        self._advanced = dict.fromkeys(self.before, 0)
        self._map = _battle_map(play, plan)
        self._cut_off: set[tuple[str, str]] = set()
        """Pairs between whom there is no way."""

    @staticmethod
    def able(sheet: Character) -> bool:
        return sheet.up

    @staticmethod
    def engaged(state: State) -> frozenset[str] | None:
        fight = _fight_in(state)
        return frozenset(each.character for each in fight.fighters) if fight else None

    @staticmethod
    def assumptions(state: State, plan: Skirmish) -> Iterator[Message]:
        fight = _fight_in(state)
        distance, cover = _ground(fight, plan)
        if map := _battle_map(Overlay(state), plan):
            yield msg("scholar.tactics.on_map", name=map.name)
        elif distance is None:
            yield msg("scholar.tactics.no_distance", cover=cover.label)
        else:
            yield msg("scholar.tactics.ground", metres=distance, cover=cover.label)
        if fight and fight.runners:
            yield msg("scholar.tactics.no_chase")

    @property
    def round(self) -> int:
        return current_fight(self.play).tour

    def sheet(self, id: str) -> Character:
        # A summoned creature leaves the table when its time is up.
        return self.play.find(Character, id) or self.before[id].edited(vitality=Vitality.UNCONSCIOUS)

    def fate(self, id: str) -> Fate:
        sheet = self.sheet(id)
        if sheet.vitality is Vitality.DEAD:
            return Fate.DEAD
        return Fate.SAVED if sheet.destiny < self.before[id].destiny else super().fate(id)

    def _lay_out_map(self) -> None:
        """With no fog and its doors open, or else put away."""
        for map in shown_maps(self.play):
            shown = map.shown if map == self._map else 0
            self.play.change(map, partial(Map.edited, fog=Fog.OFF, shown=shown))
        for door in parts_of(self.play, Door, self._map.id) if self._map else ():
            if door.state is DoorState.CLOSED and not (door.window or door.secret):
                self.play.change(door, lambda now: now.edited(state=DoorState.OPEN))

    def open(self) -> None:
        def sided(now: Fight) -> Fight:
            fighters = (each.edited(foe=each.character in self.foes) for each in now.fighters)
            return now.edited(fighters=tuple(fighters), runners=(), distance=self._distance, cover=self._cover)

        self._lay_out_map()
        for sheet in self.before.values():
            if sheet.stance.bearings and not self._as_it_stands:
                self.before[sheet.id] = self.play.change(sheet, lambda now: now.posed(bearings=()))[1]
        self.play.change(open_fight(self.play, list(self.before), together=True), sided)

    def step(self) -> None:
        fight = current_fight(self.play)
        id = fight.current
        if id in self.before:
            while (sheet := self.sheet(id)).up and sheet.stance.acted < sheet.stance.actions:
                enemies = self.enemies(id)
                if not enemies:
                    return
                if not (
                    self._act_on_map(sheet, enemies) if self._map else self._act(sheet, self.target_of(id, enemies))
                ):
                    break
        if self.standing(self.party) and self.standing(self.foes):
            NextTurn(tour=fight.tour, turn=id).run(self.play)

    def _act_on_map(self, sheet: Character, enemies: Sequence[Character]) -> bool:
        """At the nearest in the line of fire. With nobody to attack from there, walk and look again, or else run."""
        seen = [(between, enemy) for enemy in enemies if (between := apart(self.play, sheet.id, enemy.id))]
        seen.sort(key=lambda pair: (pair[0].screened == WHOLLY, pair[0].metres))
        if not seen:
            return False
        between, target = seen[0]
        ways = [
            *((_appeal(sheet, arm, between.metres), arm) for arm in sheet.arsenal),
            *_spells(sheet, target, between.metres),
        ]
        line: dict[str, Any] = {"character": sheet.id, "target": target.id}
        if target.id in self.foes:
            line["cover"] = self.plan.cover
        for _, way in sorted(ways, key=lambda pair: -pair[0]):
            if isinstance(way, Arm) and way.stats.melee:
                if self.attempt(Attack(character=sheet.id, target=target.id, weapon=way.key)):
                    return True
                if between.to_contact and self._advance(sheet, seen, Pace.MAXIMUM, Pace.FAST, Pace.NORMAL):
                    return False
            elif between.screened < WHOLLY:
                if self._shoot(sheet, way, line):
                    return True
            elif not sheet.stance.covered and self._walks(sheet, seen):
                return True
            elif self._advance(sheet, seen, Pace.FAST):
                return False
        return False

    def _walks(self, sheet: Character, seen: Sequence[tuple[Apart, Character]]) -> bool:
        """A walk gains nothing where others, or the fallen, hold the squares within it."""
        return self._advance(sheet, seen, Pace.NORMAL) and self.sheet(sheet.id).stance.covered > 0

    def _advance(self, sheet: Character, seen: Sequence[tuple[Apart, Character]], *paces: Pace) -> bool:
        """Towards the first to whom there is a way."""
        for enemy in (enemy for _, enemy in seen if (sheet.id, enemy.id) not in self._cut_off):
            for pace in paces:
                if self.attempt(Move(character=sheet.id, target=enemy.id, pace=at_most(sheet, pace))):
                    return True
            if not Footing(self.play, sheet.id, GM).into_contact(enemy.id):
                self._cut_off.add((sheet.id, enemy.id))
        return False

    def _gap(self, sheet: Character, target: Character) -> int | None:
        """Both sides stand on one line, along which only those who fight in melee move."""
        pair = self.before[sheet.id], self.before[target.id]
        if self._as_it_stands and (_in_melee(*pair) or _in_melee(*reversed(pair))):
            return ARM_S_LENGTH
        known = pair[0].stance.bearing(target.id).distance
        start = self._distance if known is None else known
        return None if start is None else max(0, start - self._advanced[sheet.id] - self._advanced[target.id])

    def _act(self, sheet: Character, target: Character) -> bool:
        gap = self._gap(sheet, target)
        ways = [*((_appeal(sheet, arm, gap), arm) for arm in sheet.arsenal), *_spells(sheet, target, gap)]
        return any(self._use(sheet, way, target, gap) for _, way in sorted(ways, key=lambda pair: -pair[0]))

    def _use(self, sheet: Character, way: Arm | str, target: Character, gap: int | None) -> bool:
        line: dict[str, Any] = {"character": sheet.id, "target": target.id}
        if gap != self._distance:
            line["distance"] = gap
        if self._advanced[target.id] or (isinstance(way, Arm) and way.stats.melee):
            line["cover"] = Cover.NONE
        if isinstance(way, Arm) and way.stats.melee:
            return self._close_in(sheet, max(0, (gap or 0) - ARM_S_LENGTH), Attack(weapon=way.key, **line))
        return self._shoot(sheet, way, line)

    def _shoot(self, sheet: Character, way: Arm | str, line: dict[str, Any]) -> bool:
        if isinstance(way, str):
            return bool(self.attempt(Cast(spell=way, **line)))
        rounds = sheet.rounds(way)
        action: Action
        if sheet.magazine(way).jam:
            action = Repair(character=sheet.id, weapon=way.key)
        elif rounds == 0:
            action = Reload(character=sheet.id, weapon=way.key)
        else:
            most = min(way.stats.cadence, rounds or way.stats.cadence)
            burst = max((die for die in (*BURST_DICE, 12) if die <= most), default=0)
            action = Attack(weapon=way.key, burst=burst, **line)
        return bool(self.attempt(action))

    def _close_in(self, sheet: Character, metres: int, strike: Attack) -> bool:
        """A base move is free; any more takes the action."""
        if metres <= sheet.base_move:
            struck = bool(self.attempt(strike))
            self._advanced[sheet.id] += metres * struck
            return struck
        for pace in (Pace.MAXIMUM, Pace.FAST, Pace.NORMAL, Pace.CAUTIOUS):
            run = self.attempt(Move(character=sheet.id, pace=pace))
            if isinstance(run, Outcome):
                self._advanced[sheet.id] += min(metres, int(float(run.key)))
                self.play.change(sheet, lambda now: now.posed(acted=now.stance.actions))
                return True
        return False
