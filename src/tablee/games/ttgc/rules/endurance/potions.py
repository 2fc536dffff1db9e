"""Potions ("Règle de l'endurance")."""

from dataclasses import replace

from tablee.engine.actions import Target
from tablee.engine.model import Line, Name
from tablee.engine.narration import confide, tell_about
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.games.ttgc.rules.character.hero import Hero, hero_of
from tablee.games.ttgc.rules.character.states import Item, Potion
from tablee.games.ttgc.rules.combat.fight import fight_for, spend_action
from tablee.games.ttgc.rules.combat.harm import heal
from tablee.games.ttgc.rules.combat.places import require_reach
from tablee.games.ttgc.rules.combat.waiting import CombatDeed
from tablee.games.ttgc.rules.endurance.fatigue import tire
from tablee.games.ttgc.rules.equipment.inventory import pick_item, repack, without
from tablee.games.ttgc.rules.settings import Addon
from tablee.games.ttgc.rules.sheet_changes import shift, tally
from tablee.games.ttgc.rules.unseen import known_as
from tablee.locales import msg

INVIGORATED_ROUNDS = 5

POTIONS = {
    Potion.HEALING: (-1, 0),
    Potion.HEALING_PLUS: (-2, 0),
    Potion.HEALING_MAX: (-3, 0),
    Potion.STRONG_HEALING: (-2, 0),
    Potion.STRONG_HEALING_PLUS: (-3, 0),
    Potion.STRONG_HEALING_MAX: (-4, 0),
    Potion.MANA_PLUS: (0, -1),
    Potion.MANA_MAX: (0, -2),
    Potion.STRONG_MANA: (0, -2),
    Potion.STRONG_MANA_PLUS: (0, -3),
    Potion.STRONG_MANA_MAX: (0, -4),
    Potion.PHOENIX: (-5, -3),
    Potion.ENERGISING: (-5, 3),
}


class Drink(CombatDeed):
    """Drink it, or give it `to` someone unconscious. In a fight it takes the turn's action."""

    action = "ttgc.drink"

    item: Name
    container: Line = ""
    to: Target | None = None

    def run(self, play: Play) -> None:
        item = pick_item(play, self.character, self.item, self.container)
        hero, drinker = hero_of(play, self.character), hero_of(play, self.to or self.character)
        if not item.drinkable:
            raise BadInput("ttgc.refused.not_a_potion", item=item.name)
        alone = drinker.sheet.id == hero.sheet.id
        # A potion de revigoration would be of little use if the exhausted could not drink it.
        able = replace(hero, sheet=hero.sheet.edited(fp=0)) if alone and not hero.unconscious else hero
        spend_action(play, able)
        if alone:
            tell_about(play, hero.sheet, Role.TITLE, "ttgc.bag.drinks", item=item.name)
        else:
            if not drinker.senseless:
                play.forbid(msg("ttgc.refused.drinks_alone", name=drinker.sheet.name))
            require_reach(play, hero, drinker.sheet.id, 1)
            tell_about(play, hero.sheet, Role.TITLE, "ttgc.bag.administers", item=item.name, to=known_as(drinker.sheet))
        repack(play, hero, items=without(hero.sheet.items, item, 1))
        _take_effect(play, drinker, item)


def _take_effect(play: Play, hero: Hero, item: Item) -> None:
    sheet = hero.sheet
    heal(play, sheet, item.restores_pv)
    shift(play, sheet, "pm", item.restores_pm, high=sheet.max_pm)
    if item.potion and item.potion in POTIONS:
        tire(play, hero, item.potion.label, *POTIONS[item.potion])
    elif hero.on(Addon.ENDURANCE) and item.potion in (Potion.INVIGORATING, Potion.ALCOHOL):
        if item.potion is Potion.ALCOHOL:
            tally(play, sheet, drunk=True, minutes_drunk=0)
        else:
            # Like any duration, it covers the round under way and the next five.
            under_way = int(fight_for(play, sheet) is not None)
            tally(play, sheet, invigorated=INVIGORATED_ROUNDS + under_way, minutes_invigorated=0)
        confide(play, sheet, Role.CHANGE, "ttgc.fatigue.masked")
