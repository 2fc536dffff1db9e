"""The starter adventure's first fight, under way."""

from tablee.engine.maps import moving
from tablee.engine.maps.tokens import shown_maps
from tablee.engine.narration import give_verdict
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.hero import heroes_of
from tablee.games.ttgc.rules.character.table_content import Lore
from tablee.games.ttgc.rules.combat.fight import Fight, Fighter
from tablee.games.ttgc.rules.combat.order import order_round
from tablee.games.ttgc.rules.endurance.days import Clock
from tablee.games.ttgc.rules.sample_content import add_sample
from tablee.games.ttgc.rules.settings import Addon, Extension, SkillModel, rules_of
from tablee.games.ttgc.rules.sheet_changes import update
from tablee.locales import Language, msg

OPTIONS = (Addon.PILOTING, Addon.ENDURANCE, Addon.SANITY, Addon.GRID, Addon.TURN_ORDER, Addon.INVENTORY)
SQUARES = ((3, 4), (4, 6), (5, 5))
"""Where the party has got to."""


def _set_the_table(play: Play, language: Language) -> None:
    chosen = {"extension": Extension.ANCIENT_FORTRESS, "options": OPTIONS, "skill_model": SkillModel.PROGRESSIVE}
    play.change(rules_of(play), lambda now: now.edited(**chosen))
    for lore in play.all(Lore):
        play.add(lore.edited(hidden=False))
    add_sample(play, language)
    play.change(Clock(), lambda clock: clock.edited(minute=23 * 60))


def demo(play: Play, language: Language) -> None:
    _set_the_table(play, language)
    heroes = heroes_of(play)
    maelle, orphee, sacha, wolf, *_ = (hero.sheet for hero in heroes.values())
    for sheet, square in zip((maelle, orphee, sacha), SQUARES, strict=True):
        moving.put(play, sheet.id, shown_maps(play)[0], square)
    # The round has come to Maëlle, whose sheet shows first. She has been bitten, and the others have struck back.
    fight = Fight(fighters=tuple(Fighter(character=id) for id in heroes))
    slots = order_round(play, fight, heroes)
    turn = next(slot.position for slot in slots if slot.character == maelle.id)
    play.add(fight.edited(slots=tuple(slot.edited(done=slot.position > turn) for slot in slots)))
    update(play, maelle, pv=262)
    update(play, orphee, pm=255, aura_points=2)
    update(play, wolf, pv=41)
    give_verdict(play, msg("ttgc.round", round=1))
