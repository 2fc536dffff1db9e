"""Casting a spell: its time first, then its cost, roll and effect ("La magie", "Procédure")."""

from tablee.engine.actions import Action, Outcome
from tablee.engine.documents import SeatId
from tablee.engine.maps import moving
from tablee.engine.maps.tokens import map_of, token_of
from tablee.engine.narration import tell_about
from tablee.engine.notes import Role
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play, State
from tablee.errors import BadInput, Conflict
from tablee.games.scholar.rules.calendar.occupations import take_time
from tablee.games.scholar.rules.catalogue import SPELLS, label
from tablee.games.scholar.rules.character.conditions import Effect
from tablee.games.scholar.rules.character.foes import Figures
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.custom.inventions import Inventions
from tablee.games.scholar.rules.fights.aftermath import afflict, one_die
from tablee.games.scholar.rules.fights.order import fight_of, require_conscious, take_action
from tablee.games.scholar.rules.fights.situation import heed_the_map, line_to, walled_in
from tablee.games.scholar.rules.fights.turns import enlist
from tablee.games.scholar.rules.occult.mana import can_pay
from tablee.games.scholar.rules.occult.spells import BACKFIRES_ON, Casting, Incantation, drop_casting
from tablee.games.scholar.rules.rolls.checks import Foreseen, Mark
from tablee.games.scholar.rules.units import MINUTE, TOUR
from tablee.games.scholar.rules.witnesses import heard_by
from tablee.locales import msg

_AIMED = ("projectile", "empathie", "attaque_mentale")


class Cast(Incantation, Foreseen):
    """`choice` is a form, sense or pheromone; `power` a creature's Puissance; `load` the kilos to lift."""

    action = "scholar.cast"

    def odds(self, state: State, seat: SeatId) -> Odds[Outcome | None]:
        """Only as far as the roll: the rest reads the target's sheet. A long casting's are as things now stand."""
        return odds_of(lambda play: self._trial(play)[0], state, seat=seat, force=True)

    def awaits(self, other: Action) -> bool:
        """One scroll must not serve twice."""
        return isinstance(other, Cast) and other.character == self.character and other.scroll and self.scroll

    def _check(self, play: Play, caster: Character, target: Character, level: int) -> None:
        if self.spell in _AIMED and target.id == caster.id:
            raise BadInput("scholar.cast.needs_target")
        self._source(caster)
        if obstacle := self._obstacle(caster, target):
            raise Conflict(obstacle.key, **dict(obstacle.args))
        if not (caster.level(self.spell) or (self.scroll and caster.domain_for(self.spell))):
            play.forbid(msg("scholar.cast.unknown", name=caster.name, spell=label("skill", self.spell)))
        if self.spell == "change_visage" and self.disguise.levels > level:
            play.forbid(msg("scholar.cast.too_many_changes", levels=self.disguise.levels, level=level))
        if self.spell == "projectile":
            line = line_to(play, caster, target.id, target.size, fight_of(play, caster), self)
            heed_the_map(play, line, self)
            if walled_in(line, self):
                play.forbid(msg("scholar.map.no_line", name=caster.name, target=target.name))
        if not can_pay(caster, self.spell):
            play.forbid(msg("scholar.cast.no_points"))

    def _casting_time(self, play: Play, caster: Character, level: int) -> int:
        """In seconds; 0 for none, or a single action."""
        time, why = SPELLS[self.spell].time, msg("scholar.die.tours")
        if time == "by_level" and level in (2, 3):
            return TOUR * sum(play.roll(why, 6, 4 - level, by=caster.owner, summed=True))
        if time == "by_level":
            return {1: MINUTE, 4: 2 * TOUR, 5: TOUR}.get(level, 0)
        return TOUR * one_die(play, why, caster) if time == "d6" else {"tour": TOUR, "minute": MINUTE}.get(time, 0)

    def _concentrate(self, play: Play, caster: Character, seconds: int) -> None:
        incantation = Incantation(**{name: getattr(self, name) for name in Incantation.model_fields})
        drop_casting(play, caster)
        play.change(caster, lambda now: now.without("concentrating"))
        play.add(Casting(incantation=incantation, forced=self.force))
        afflict(play, caster, Effect(source="concentrating", left=seconds, subject=self.spell))
        tell_about(play, caster, Role.REMINDER, "scholar.cast.goes_off_later")

    def run(self, play: Play) -> Outcome | None:
        caster, spell = play.get(Character, self.character), SPELLS[self.spell]
        target, level = self._target(play, caster), self._level(caster)
        self._check(play, caster, target, level)
        if spell.time == "none":
            require_conscious(play, caster)
        else:
            take_action(play, caster, whole=spell.time != "action" and (spell.time, level) != ("by_level", 6))
        if target.hidden and target.id != caster.id:
            target = play.change(target, lambda now: now.edited(hidden=False))[1]
        self._announce(play, caster, target, Role.TITLE)
        seconds = self._casting_time(play, caster, level)
        if seconds > TOUR and fight_of(play):
            self._concentrate(play, caster, seconds)
            return None
        # Outside a fight, a few tours are nothing that the clock would show.
        counted = seconds if seconds >= MINUTE else 0
        outcome, mark = self._unleash(play, caster, target, counted)
        if mark and self.spell == "invocation":
            self._summon(play, caster, mark, obeys=bool(outcome.success))
        if counted:
            take_time(play, caster, counted)
        return outcome

    def _summon(self, play: Play, caster: Character, mark: Mark, *, obeys: bool) -> None:
        """The book has no creature, so its figures are ours, and grow with Puissance."""
        if not obeys and mark.total > BACKFIRES_ON:
            return
        figures = Figures(
            score=2 + self.power,
            training=min(6, self.power),
            constitution=2 + self.power,
            weapon="griffes",
            power=self.power,
        )
        creature = figures.sheet(self.creature or f"{caster.name[:70]} ✦", Inventions()).edited(hidden=caster.hidden)
        if obeys:
            creature = play.add(creature.edited(owner=caster.owner))
            afflict(play, caster, Effect(source="invocation", for_scene=True, subject=creature.id))
        else:
            tours = one_die(play, msg("scholar.die.tours"), caster)
            creature = play.add(creature.affected(Effect(source="fleeting", left=tours * TOUR)))
        if (token := token_of(play, caster.id)) and (map := map_of(play, caster.id)):
            moving.put(play, creature.id, map, moving.free_square_near(play, map, token.square))
        tell_about(
            heard_by(play, play.get(Character, creature.id).witnesses),
            caster,
            Role.CHANGE,
            "scholar.cast.summoned" if obeys else "scholar.cast.backfires",
            creature=creature.name,
        )
        if fight := fight_of(play, caster):
            enlist(play, fight, [creature.id])
