"""Aura and anti-aura ("Règle d'aura"). A roll applies the die that waits on it."""

from tablee.engine.actions import Outcome, Rolling, Target
from tablee.engine.narration import give_verdict, tell_about
from tablee.engine.notes import Role
from tablee.engine.odds import Odds, odds_of
from tablee.engine.play import Play, State
from tablee.errors import BadInput
from tablee.games.ttgc.rules.character.hero import hero_of
from tablee.games.ttgc.rules.character.sheet import MOST_AURA, Character
from tablee.games.ttgc.rules.combat.waiting import Combat
from tablee.games.ttgc.rules.deeds import Deed
from tablee.games.ttgc.rules.endurance.fitness import Effort, require_fit
from tablee.games.ttgc.rules.prompts import confirm, throw
from tablee.games.ttgc.rules.settings import Addon, require
from tablee.games.ttgc.rules.sheet_changes import shift
from tablee.games.ttgc.rules.stand_ins import stand_in
from tablee.games.ttgc.rules.unseen import known_as
from tablee.locales import msg


class UseAura(Deed, Combat, Rolling):
    action = "ttgc.aura"

    victim: Target

    def odds(self, state: State, seat: str) -> Odds[Outcome | None]:
        def on_anyone(play: Play) -> Outcome | None:
            stand_in(play, state, [self.victim])
            return self.run(play)

        return odds_of(on_anyone, state, seat=seat, force=self.force)

    def holds_up(self, character: str) -> bool:
        return character == self.victim

    def on_close(self, play: Play) -> None:
        """It can only be closed before its die, so the point comes back."""
        shift(play, play.get(Character, self.character), "aura_points", 1, high=MOST_AURA)

    def run(self, play: Play) -> Outcome | None:
        hero, foe = hero_of(play, self.character), hero_of(play, self.victim)
        sheet, victim = hero.sheet, foe.sheet
        require(play, hero.rules, Addon.AURA)
        if victim.id == sheet.id:
            raise BadInput("ttgc.refused.own_aura")
        require_fit(play, hero, Effort.MIND)
        if not sheet.aura_points:
            play.forbid(msg("ttgc.refused.no_aura", name=sheet.name))
        tell_about(play, sheet, Role.TITLE, "ttgc.aura.title", victim=known_as(victim))
        shift(play, sheet, "aura_points", -1)
        if victim.anti_aura and confirm(play, victim.owner, msg("ttgc.ask.anti_aura", name=victim.name)):
            shift(play, victim, "anti_aura", -1)
            give_verdict(play, msg("ttgc.aura.cancelled"), to=sheet.witnesses)
            return None
        (face,) = throw(play, sheet, msg("ttgc.addon.aura"), 6)
        give_verdict(play, msg(f"ttgc.aura.face.{face}"), to=sheet.witnesses)
        if face > 1:
            play.change(victim, lambda now: now.edited(hexes=(*now.hexes, face)))
        if not foe.race.has_aura:
            shift(play, victim, "anti_aura", 1)
        return Outcome(str(face), msg(f"ttgc.aura.face.{face}"), face, face > 1)
