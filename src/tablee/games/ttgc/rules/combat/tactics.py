"""How a trial plays a fight. These habits are ours: the books have no tactics."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from tablee import dice
from tablee.engine.maps import moving
from tablee.engine.maps.documents import Door, DoorState, Fog, Token
from tablee.engine.maps.geometry import Square
from tablee.engine.maps.layout import walls_of
from tablee.engine.maps.paths import LONGEST_WALK
from tablee.engine.maps.tokens import map_of, shown_maps, token_of
from tablee.engine.overlay import Overlay
from tablee.engine.play import State
from tablee.engine.sandbox import Sandbox
from tablee.engine.tactics import Fate, Plan, Tactics
from tablee.errors import BadInput
from tablee.games.ttgc.rules.character.hero import Hero, hero_of, heroes_of
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.stats import MOST
from tablee.games.ttgc.rules.character.table_content import Lore
from tablee.games.ttgc.rules.character.techniques import Formula, Sort, Technique
from tablee.games.ttgc.rules.combat.attack import PLAIN_ATTACK, Use, costs, obstacles
from tablee.games.ttgc.rules.combat.board import board_of, line_up, starting_square
from tablee.games.ttgc.rules.combat.fight import EVERYONE, Fight, Fighter, fight_of
from tablee.games.ttgc.rules.combat.grid import Move, Sprint, moves_left
from tablee.games.ttgc.rules.combat.order import order_round
from tablee.games.ttgc.rules.combat.places import around, distance, moved_to, shielded, spread, taken_squares
from tablee.games.ttgc.rules.combat.rounds import NextTurn, StartFight
from tablee.games.ttgc.rules.settings import Addon, Rules, rules_of
from tablee.locales import Message, msg

USUAL_DAMAGE = "2d10+10"
FARTHEST_CHASE = 120
"""Squares. Nobody sets out for an enemy who is further."""
MOST_RIPOSTES = 20
"""In a row. Two fighters in Sépulcrale would otherwise answer each other for ever."""


class Skirmish(Plan, domain="ttgc"):
    """`usual_damage` is dealt by the attacks that have no amount, since the books have no formula."""

    usual_damage: Formula = USUAL_DAMAGE


@lru_cache(maxsize=1_024)
def _mean_of(formula: str) -> int:
    """In hundredths. An expression whose odds cost too much throws a great many dice, and so ranks first."""
    try:
        return round(100 * sum(total * chance for total, chance in dice.odds(formula).items()))
    except BadInput:
        return 100 * MOST


def _attacks(hero: Hero) -> list[Technique]:
    return [each for each in hero.techniques if each.harmful and each.sort is not Sort.PASSIVE]


class TtgcTactics(Tactics[Character, Skirmish]):
    plan_type = Skirmish
    fates = (Fate.STANDING, Fate.DOWN)
    principles = tuple(msg(f"ttgc.tactics.{key}") for key in ("target", "attack", "defence", "order", "unused"))

    def __init__(self, play: Sandbox, plan: Skirmish, sheets: Sequence[Character]) -> None:
        super().__init__(play, plan, sheets)
        self._on_grid = rules_of(play).on(Addon.GRID)
        self._usual = plan.usual_damage or USUAL_DAMAGE
        self._rankings: dict[tuple[str, str], list[Technique]] = {}
        self._to_play: list[str] = []

    @staticmethod
    def able(sheet: Character) -> bool:
        return not sheet.unconscious

    @staticmethod
    def engaged(state: State) -> frozenset[str] | None:
        fight = state.get("fight")
        return (
            frozenset(each.character for each in fight.fighters if not each.left) if isinstance(fight, Fight) else None
        )

    @staticmethod
    def assumptions(state: State, plan: Skirmish) -> Iterator[Message]:
        (rules,) = (each for each in state.values() if isinstance(each, Rules))
        lore = tuple(each for each in state.values() if isinstance(each, Lore))
        heroes = (Hero(each, rules, lore) for each in state.values() if isinstance(each, Character))
        vague = (hero for hero in heroes if not (_attacks(hero) and all(each.amount for each in _attacks(hero))))
        if names := tuple(hero.sheet.name for hero in vague):
            yield msg("ttgc.tactics.no_amount", names=names, amount=plan.usual_damage or USUAL_DAMAGE)
        table = Overlay(state)
        if rules.on(Addon.GRID) and not (shown_maps(table) or walls_of(table, board_of(table).map).blocks):
            yield msg("ttgc.tactics.empty_board")
        elif rules.on(Addon.GRID) and table.all(Door):
            yield msg("ttgc.tactics.open_map")

    @property
    def fight(self) -> Fight:
        return self.play.get(Fight, "fight")

    @property
    def round(self) -> int:
        return self.fight.round

    def _open_the_way(self) -> None:
        """Everyone knows where the others are, and opens the doors that are neither locked nor secret."""
        play = self.play
        for map in shown_maps(play):
            play.change(map, lambda now: now.edited(fog=Fog.OFF))
        for door in play.all(Door):
            if door.state is DoorState.CLOSED and not (door.secret or door.window):
                play.remove(door)
        for token in play.all(Token):
            if token.hidden:
                play.change(token, lambda now: now.edited(hidden=False))
        for sheet in play.all(Character):
            if sheet.veiled:
                play.change(sheet, lambda now: now.edited(hidden=False, in_sight_of=None))

    def open(self) -> None:
        self._open_the_way()
        play, placed = self.play, fight_of(self.play)
        unplaced = [sheet for id, sheet in self.before.items() if not token_of(play, id)]
        if placed:
            # An action that waits for someone is dropped, even the ordering of a round.
            present = tuple(each for each in placed.fighters if each.character in self.before)
            fight = placed.edited(fighters=present, ordering=False)
            slots = order_round(play, fight, heroes_of(play)) if placed.ordering else fight.slots
            play.change(fight, lambda _: fight.edited(slots=slots))
        StartFight(targets=tuple(self.before)).run(play)
        if self._on_grid:
            line_up(play, self.before)
        for sheet in unplaced:
            if sheet.npc != (sheet.id in self.foes) and (map := map_of(play, sheet.id)):
                turncoat = self.sheet(sheet.id).edited(npc=not sheet.npc)
                moving.put(play, sheet.id, map, starting_square(play, map, turncoat))

    def step(self) -> None:
        fight = self.fight.among(self.play.all(Character))
        now = fight.now
        free = now and now[0].group == EVERYONE
        if not self._to_play:
            self._to_play = [slot.character for slot in now if not slot.spent]
        while self._to_play:
            id = self.at_random(self._to_play) if free else self._to_play[0]
            self._to_play.remove(id)
            self._act(id)
            self._use_openings()
            if free and self._to_play:
                return
        if self.standing(self.party) and self.standing(self.foes):
            self._end_turn(fight)
            self._use_openings()

    def _end_turn(self, began: Fight) -> None:
        """A riposte that fells the fighter whose turn it was has already passed the turn on."""
        fight = self.fight.among(self.play.all(Character))
        if fight.turn == began.turn or not fight.now:
            NextTurn(turn=fight.turn).run(self.play)

    def _use_openings(self) -> None:
        for _ in range(MOST_RIPOSTES):
            ready = [sheet for sheet in self.play.all(Character) if sheet.openings and not sheet.unconscious]
            if not any(self._answer(sheet) for sheet in ready):
                return

    def _answer(self, sheet: Character) -> bool:
        hero, enemies = hero_of(self.play, sheet.id), self.enemies(sheet.id)
        waits = any(slot.character == sheet.id and not slot.spent for slot in self.fight.now)
        aimed = {each.against for each in sheet.openings if each.against or not waits}
        targets = (each for each in enemies if each.id in aimed or "" in aimed)
        return not sheet.casting and any(self._strike(hero, target, may_move=False) for target in targets)

    def _act(self, id: str) -> None:
        hero, enemies = hero_of(self.play, id), self.enemies(id)
        sheet = hero.sheet
        # Any other attack would break off the cast.
        if hero.helpless or not enemies or (sheet.casting and sheet.casting.rounds):
            return
        enemies = [each for each in enemies if each.id == sheet.provoked_by] or enemies
        if not self._on_grid:
            self._strike(hero, self.target_of(id, enemies), may_move=False)
            return
        me = self._token(id)
        enemies = [each for each in enemies if self._token(each.id).map == me.map]
        enemies.sort(key=lambda each: (distance(me, self._token(each.id)), each.pv))
        if not any(self._strike(hero, target, may_move=True) for target in enemies):
            self._run_at(hero, [self._token(each.id) for each in enemies])

    def _ranked(self, hero: Hero, target: Character) -> list[Technique]:
        """By the damage to expect from each round spent on it."""

        def worth(technique: Technique) -> float:
            stats = technique.stats
            chance = min(90, max(10, sum(map(hero.score, stats)) / len(stats))) if stats else 100
            mean = _mean_of(technique.amount or self._usual)
            damage, _ = hero_of(self.play, target.id).through_elements(mean, technique.elements)
            return chance * damage / (1 + technique.cast)

        pair = (hero.sheet.id, target.id)
        if pair not in self._rankings:
            ranked = sorted(((worth(each), each) for each in _attacks(hero)), key=lambda pair: -pair[0])
            self._rankings[pair] = [*(each for value, each in ranked if value > 0), PLAIN_ATTACK]
        return self._rankings[pair]

    def _strike(self, hero: Hero, target: Character, *, may_move: bool) -> bool:
        sheet, ranked = hero.sheet, self._ranked(hero, target)
        begun = [each for each in ranked if sheet.casting and sheet.casting.is_for(each)]
        usable = (
            each
            for each in (*begun, *ranked)
            if costs(hero, each)[1] < sheet.pv and next(obstacles(hero, each), None) is None
        )
        for technique in usable:
            if not self._on_grid or self._take_aim(hero, technique, target, may_move=may_move):
                name = "" if technique is PLAIN_ATTACK else technique.key
                amount = "" if technique.amount else self._usual
                if self.attempt(Use(character=sheet.id, technique=name, targets=(target.id,), amount=amount)):
                    return True
        return False

    def _fighter(self, id: str) -> Fighter:
        return next(each for each in self.fight.fighters if each.character == id)

    def _token(self, id: str) -> Token:
        token = token_of(self.play, id)
        assert token is not None, "a fight on the grid places all its fighters"
        return token

    def _walks(self, hero: Hero, steps: int) -> Iterator[tuple[Square, Square, bool]]:
        """Each square within that many steps, the one before it, and whether it is free."""
        me, map = self._token(hero.sheet.id), map_of(self.play, hero.sheet.id)
        assert map is not None
        taken = taken_squares(self.play, map, hero.sheet)
        for square, before, cost in spread(self.play, map, me.square, me.size):
            if cost > steps:
                return
            yield square, before, taken.isdisjoint(me.squares(square))

    def _take_aim(self, hero: Hero, technique: Technique, target: Character, *, may_move: bool) -> bool:
        """Get within reach, by the shortest walk. An area is never aimed where it would catch a friend."""
        id, there, fighter = hero.sheet.id, self._token(target.id), self._fighter(hero.sheet.id)
        me, reach = self._token(id), MOST if technique.reach is None else technique.reach
        if technique.area:
            friends = {each.id for each in self.standing(self.party if id in self.party else self.foes)} - {id}
            if not friends.isdisjoint(around(self.play, (target.id,), technique.area)):
                return False

        def hits_from(square: Square | None) -> bool:
            here = moved_to(me, square)
            return distance(here, there) <= reach and not shielded(self.play, here, there)

        if hits_from(fighter.heading):
            return True
        steps = moves_left(hero, fighter) if may_move else 0
        if distance(me, there) - reach > steps:
            return False
        square = next((each for each, _, free in self._walks(hero, steps) if free and hits_from(each)), None)
        return square is not None and bool(self.attempt(Move(character=id, x=square[0], y=square[1])))

    def _run_at(self, hero: Hero, enemies: list[Token]) -> None:
        """Sprint at the enemy that is the shortest walk away."""
        id, goals = hero.sheet.id, {square for token in enemies for square in token.squares()}
        me, came_from, free = self._token(id), {}, set()
        for square, before, is_free in self._walks(hero, FARTHEST_CHASE):
            came_from[square] = before
            if is_free:
                free.add(square)
            elif not goals.isdisjoint(me.squares(square)):
                break
        else:
            return
        way = [square]
        while way[-1] != me.square:
            way.append(came_from[way[-1]])
        self.attempt(Sprint(character=id))
        steps = min(LONGEST_WALK, moves_left(hero, self._fighter(id)))
        end = next((each for each in way[-1 - steps : -1] if each in free), None)
        if end:
            self.attempt(Move(character=id, x=end[0], y=end[1]))
