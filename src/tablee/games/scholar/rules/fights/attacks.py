"""An attack between characters, from its cost to the wound ("Le combat", "Le tir en rafale")."""

from collections.abc import Iterator
from dataclasses import replace

from tablee.engine.actions import Outcome, Rolling
from tablee.engine.documents import GM, SeatId
from tablee.engine.maps.documents import Map
from tablee.engine.narration import give_verdict, rule_on, tell
from tablee.engine.notes import Note, Role, Tone
from tablee.engine.odds import Odds
from tablee.engine.play import Play, State
from tablee.games.scholar.rules.catalogue import Pace
from tablee.games.scholar.rules.character.conditions import Cover, Wound
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Arm, Tech
from tablee.games.scholar.rules.fights.aftermath import (
    caught_in,
    enchant,
    knock_out,
    misfire,
    spend_rounds,
    stray_shot,
    use_up,
)
from tablee.games.scholar.rules.fights.attack_odds import SHORT, odds_of_attack
from tablee.games.scholar.rules.fights.attack_refusals import refuse_by_the_map, refuse_the_impossible
from tablee.games.scholar.rules.fights.attack_setup import Declared, Setup
from tablee.games.scholar.rules.fights.battle_map import (
    CONTACT,
)
from tablee.games.scholar.rules.fights.combat import HIT, aim, defend, missed
from tablee.games.scholar.rules.fights.damage import Blow
from tablee.games.scholar.rules.fights.hands import wielding
from tablee.games.scholar.rules.fights.movement import (
    follow_route,
    run,
    set_apart,
    speed_up,
    step,
)
from tablee.games.scholar.rules.fights.order import fight_of, require_action
from tablee.games.scholar.rules.fights.salvos import count_hits
from tablee.games.scholar.rules.fights.situation import (
    map_reading,
    reach_of,
)
from tablee.games.scholar.rules.fights.striking import Striking
from tablee.games.scholar.rules.health.wounds import announce_wound, outcome_of, pummel, worst
from tablee.games.scholar.rules.rolls.checks import Mark
from tablee.games.scholar.rules.travel.mounts import damage_ride
from tablee.games.scholar.rules.witnesses import (
    by_witnesses,
    heard_by,
    in_common,
    seeing_all,
    seeing_any,
    seen_by,
)
from tablee.locales import msg


class Attack(Declared, Striking, Rolling):
    """`weapon` defaults to the one last used. `burst` is the cadence die; `others` share a burst or a blast.

    On a map, a blast reaches whoever stands near, and a blow is struck after walking into contact.
    """

    action = "scholar.attack"
    in_menu = False

    @property
    def involved(self) -> frozenset[str]:
        return frozenset((self.character, self.target, *self.others))

    def caught(self, play: Play) -> tuple[str, ...]:
        return tuple(id for id, _ in self.set_up(play).blasted)

    def _commit(self, play: Play, setup: Setup, targets: tuple[Character, ...]) -> None:
        """Pay for the action, lose the aim, and remember where each target stands."""
        attacker, arm = setup.attacker, setup.arm

        def engaged(now: Character) -> Character:
            stance = wielding(now, arm).stance.edited(held=arm.key, target=self.target, aim=0)
            if setup.fight:
                stance = stance.edited(
                    acted=stance.acted + 1,
                    fired=(*stance.fired, arm.key),
                    charged=stance.charged or self.charges(setup),
                    moved=stance.moved or (self.runs_in(setup) if setup.map else bool(setup.gap)),
                )
            for target in () if setup.line.mapped else targets[: 1 if arm.stats.area else None]:
                stance = stance.noting(target.id, self.distance, self.cover)
            return now.without("sneaking").edited(stance=stance, hidden=False)

        _, revealed = play.change(attacker, engaged)

        def attacked(now: Character) -> Character:
            distance = self.distance if revealed.known_to(now.owner) and not setup.line.mapped else None
            return now.edited(hidden=False, stance=now.stance.noting(attacker.id, distance, None))

        for target in targets:
            if target.hidden or self.distance is not None:
                play.change(target, attacked)

    def _walk_in(self, play: Play, setup: Setup, map: Map, attacker: Character) -> bool:
        route = self.way_in(play, setup)
        metres = speed_up(play, attacker, Pace.FAST, setup.fight) if self.runs_in(setup) else setup.walk
        # With no way in, the GM has overruled the map.
        return route is None or follow_route(play, attacker, map, route, metres, setup.fight).end == route.end

    def _close_in(self, play: Play, setup: Setup, attacker: Character, target: Character) -> bool:
        """Whether the blow can be struck. If so, both are now in contact."""
        if setup.map:
            return self._walk_in(play, setup, setup.map, attacker)
        if self.runs_in(setup):
            metres = int(run(play, attacker, Pace.FAST))
            if metres < setup.gap:
                step(play, play.get(Character, attacker.id), target, setup.fight, metres)
                return False
        set_apart(play, attacker, target, CONTACT)
        if setup.line.cover is not Cover.NONE:
            play.change(attacker, lambda now: now.edited(stance=now.stance.noting(target.id, None, setup.line.cover)))
        return True

    def vet(self, play: Play, *, free: bool = False) -> tuple[Setup, tuple[Character, ...]]:
        setup = self.set_up(play)
        ids = (self.target,) if setup.arm.stats.area and setup.line.mapped else self.aimed_at(setup.arm)
        targets = tuple(play.get(Character, id) for id in ids)
        require_action(play, setup.attacker, None if free else setup.fight)
        refuse_the_impossible(self, play, setup, targets[0])
        if setup.line.mapped and not free:
            refuse_by_the_map(self, play, setup, targets)
        return setup, targets

    def _announce(self, play: Play, arm: Arm, targets: tuple[Character, ...]) -> None:
        """Those who see the target but not the attacker learn of the attack, and no more."""
        attacker = play.get(Character, self.character)
        for audience, names in by_witnesses(*targets).items():
            if not seen_by(attacker, audience):
                tell(play, Role.TITLE, "scholar.map.from_nowhere", to=audience, target=names)
            both = in_common(audience, attacker.witnesses)
            tell(play, Role.TITLE, "scholar.attack.title", to=both, name=attacker.name, target=names, weapon=arm.label)

    def _set_off(self, play: Play, setup: Setup, targets: tuple[Character, ...]) -> bool:
        """Tell of the attack, and close in for a blow. One who steps out of the dark to strike is named once seen."""
        attacker, melee = setup.attacker.edited(hidden=False), setup.arm.stats.melee
        emerges = melee and attacker.veiled
        if not emerges:
            self._announce(play, setup.arm, targets)
        arrived = not melee or self._close_in(play, setup, attacker, targets[0])
        attacker = play.get(Character, attacker.id)
        if emerges and (arrived or not attacker.veiled):
            self._announce(play, setup.arm, targets)
        audience = seeing_all(attacker, targets[0])
        if not arrived:
            rule_on(play, msg("scholar.attack.short"), good=False, to=audience)
        for said in map_reading(setup.line, self, None if melee else reach_of(attacker, setup.arm)):
            play.say(Note(said, audience=audience))
        return arrived

    def resolve(self, play: Play, *, free: bool = False) -> Outcome:
        """`free` is for an attack that does not wait for its turn."""
        setup, targets = self.vet(play, free=free)
        arm = setup.arm
        self._commit(play, setup, targets)
        targets = tuple(each.edited(hidden=False) for each in targets)
        if not self._set_off(play, setup, targets):
            return SHORT
        attacker = setup.attacker.edited(hidden=False, in_sight_of=play.get(Character, self.character).in_sight_of)
        if setup.map and arm.stats.melee:
            # The last steps may have changed who sees the target.
            targets = tuple(play.get(Character, each.id) for each in targets)
        near = heard_by(play, seeing_any(*targets))
        if self.knocks_out(arm):
            return knock_out(near, attacker, targets[0], setup.blow)
        hit = near.stage(self._exchange, setup, attacker, targets)
        use_up(play, attacker, arm)
        outcome = self._land(play, setup, targets, hit) if hit.succeeded else missed(near, fumbled=hit.critical < 0)
        if hit.critical < 0 and self._into_melee(arm):
            stray_shot(play, attacker, targets[0], setup.blow)
        if arm.stats.area and not hit.succeeded and not self._misfires(arm, hit):
            tell(near, Role.REMINDER, "scholar.blast.astray")
        return outcome

    def run(self, play: Play) -> Outcome:
        return self.resolve(play)

    def _into_melee(self, arm: Arm) -> bool:
        return self.engaged > 1 and not arm.stats.melee

    def _misfires(self, arm: Arm, hit: Mark) -> bool:
        return hit.critical < 0 and arm.stats.firearm and not self._into_melee(arm)

    def _exchange(self, play: Play, setup: Setup, attacker: Character, targets: tuple[Character, ...]) -> Mark:
        """The roll to hit, as the best defence leaves it."""
        hit = aim(play, setup.to_hit, attacker)
        if self._misfires(setup.arm, hit):
            misfire(play, attacker, setup.arm)
            return hit
        spend_rounds(play, attacker, setup.arm, self.burst or self.barrels)
        if not hit.succeeded or setup.vehicle:
            return hit
        defenders = self.defences(setup, targets, setup.fight or fight_of(play))
        return min([defend(heard_by(play, each.witnesses), defences, each, hit) for defences, each in defenders])

    def _blast(self, play: Play, setup: Setup, target: Character) -> Iterator[tuple[Character, Blow, int]]:
        """Those whom the thrower cannot see come last, and the GM rolls for them: a die would give them away."""
        victims = [(target, 0), *((play.get(Character, id), metres) for id, metres in setup.blasted)]
        thrower, stats = setup.attacker.owner, setup.arm.stats
        for victim, metres in sorted(victims, key=lambda pair: (not pair[0].known_to(thrower), pair[0].veiled)):
            blow = setup.blow if victim.known_to(thrower) else replace(setup.blow, by=GM)
            yield victim, *caught_in(play, victim, blow, metres, stats.area, stats.shards)

    def _land(self, play: Play, setup: Setup, targets: tuple[Character, ...], hit: Mark) -> Outcome:
        arm, stats, attacker, audience = setup.arm, setup.arm.stats, setup.attacker, seeing_any(*targets)
        near = heard_by(play, audience)
        salvo = self.salvo(setup)
        shares, steps = count_hits(near, salvo, hit.margin, attacker.owner, attacker.audience, seeing_all(*targets))
        if setup.vehicle:
            for _ in range(stats.shards or shares[0]):
                damage_ride(near, self.target, setup.vehicle, setup.blow, steps)
            give_verdict(near, msg("scholar.vehicle.hit", name=setup.vehicle.name), Tone.GOOD)
            return HIT
        shots = ((target, setup.blow, share) for target, share in zip(targets, shares, strict=True))
        wounds: list[tuple[Character, Wound]] = []
        for victim, blow, hits in self._blast(play, setup, targets[0]) if stats.area else shots:
            beside = heard_by(play, victim.witnesses)
            taken, struck = pummel(beside, victim, blow, hits=hits, steps=0 if stats.area else steps)
            wounds += ((victim, wound) for wound in taken)
            if struck and (arm.carried.enchantments or arm.carried.tech is Tech.FUSION):
                enchant(beside, attacker if victim.known_to(attacker.owner) else victim, arm, victim, struck[0])
        seen = worst(wound for victim, wound in wounds if seen_by(victim, audience))
        announce_wound(near, seen, critical=hit.critical > 0, ours=not targets[0].npc)
        return outcome_of(worst(wound for victim, wound in wounds if victim.known_to(play.seat)))

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        return odds_of_attack(self, state, seat)
