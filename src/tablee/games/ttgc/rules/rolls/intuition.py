"""The jet d'intuition ("Statistiques de base")."""

from tablee.engine.actions import Outcome
from tablee.engine.documents import GM, GM_ONLY
from tablee.engine.model import Term
from tablee.engine.narration import give_verdict, tell, tell_about
from tablee.engine.notes import Note, Part, Role, shown, total
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.hero import Hero, hero_of
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.deeds import RolledDeed
from tablee.games.ttgc.rules.endurance.fitness import Effort, require_fit
from tablee.games.ttgc.rules.rolls.checks import AURA_REROLL, aura_lets_act, aura_strips
from tablee.games.ttgc.rules.rolls.small_dice import modifiers_on
from tablee.games.ttgc.rules.settings import IntuitionTie
from tablee.games.ttgc.rules.sheet_changes import update
from tablee.locales import msg


class Hunch(Term, prefix="ttgc.hunch"):
    TRUE = "true"
    NEUTRAL = "neutral"
    FALSE = "false"

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.value, self.label, list(Hunch).index(self), self is Hunch.TRUE)


def _roll(play: Play, hero: Hero, *, stripped: bool) -> Hunch:
    parts = (Part(msg("ttgc.field.intuition"), hero.sheet.intuition), *modifiers_on(hero, 6, stripped=stripped))
    score = total(parts)
    (face,) = play.roll(msg("ttgc.field.intuition"), 6, by=GM)
    working = msg("ttgc.intuition.working", face=face, score=score)
    play.say(Note(working, audience=GM_ONLY, dice=shown(6, [face]), parts=parts if parts[1:] else ()))
    if face != score:
        return Hunch.TRUE if face < score else Hunch.FALSE
    return Hunch.TRUE if hero.rules.intuition_tie is IntuitionTie.SUCCESS else Hunch.NEUTRAL


class Intuit(RolledDeed):
    """The GM rolls and alone reads the result: a hunch known to be false would be worthless."""

    action = "ttgc.intuition"

    def on_close(self, play: Play) -> None:
        update(play, play.get(Character, self.character), had_hunch=False)

    def run(self, play: Play) -> Outcome:
        hero = hero_of(play, self.character)
        sheet = hero.sheet
        require_fit(play, hero, Effort.MIND)
        if not sheet.intuition:
            play.forbid(msg("ttgc.refused.no_intuition", name=sheet.name))
        if sheet.had_hunch:
            play.forbid(msg("ttgc.refused.one_hunch"))
        tell_about(play, sheet, Role.TITLE, "ttgc.intuition.title")
        update(play, sheet, had_hunch=True)
        if not aura_lets_act(play, hero):
            return Hunch.NEUTRAL.outcome
        hunch = _roll(play, hero, stripped=aura_strips(sheet))
        if hunch is Hunch.TRUE and AURA_REROLL in sheet.hexes:
            tell(play, Role.DETAIL, "ttgc.aura.reroll", to=GM_ONLY)
            hunch = _roll(play, hero, stripped=True)
        give_verdict(play, msg("ttgc.intuition.told"), to=sheet.witnesses)
        give_verdict(play, hunch.label, to=GM_ONLY)
        return hunch.outcome
