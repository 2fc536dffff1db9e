"""What Arme fétiche, Arme magique and Monture fantastique give ("Les gimmicks")."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Action, Actor
from tablee.engine.model import Line, Term
from tablee.engine.narration import confide
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import BadInput
from tablee.games.scholar.rules.character.profile import MOST_WEAPONS
from tablee.games.scholar.rules.character.sheet import Character
from tablee.games.scholar.rules.equipment.belongings import Enchantment, MountTrait, Trait
from tablee.games.scholar.rules.settings import rules_of
from tablee.locales import msg


def _picks(sheet: Character) -> set[tuple[str, Term]]:
    """Each asset, with the id of the weapon that has it."""
    on_weapons = {(each.id, pick) for each in sheet.weapons for pick in (*each.traits, *each.enchantments)}
    return {*on_weapons, *(("", pick) for pick in sheet.mount_traits)}


class Customise(Action):
    """Choose one asset for each level of those gimmicks. Once creation is over, a choice stands."""

    action = "scholar.customise"
    in_menu = False

    character: Actor
    weapon: Line = ""
    traits: Annotated[tuple[Trait, ...], Field(max_length=12)] = ()
    enchantments: Annotated[tuple[Enchantment, ...], Field(max_length=6)] = ()
    mount_traits: Annotated[tuple[MountTrait, ...], Field(max_length=5)] = ()

    def _applied(self, sheet: Character) -> Character:
        arm = sheet.weapon_named(self.weapon) if self.weapon else None
        chosen = arm.carried if arm and arm.carried in sheet.weapons else None
        if chosen is None and (self.traits or self.enchantments):
            raise BadInput("scholar.attack.not_carried", name=sheet.name, weapon=self.weapon)
        picks = {"traits": tuple(dict.fromkeys(self.traits)), "enchantments": tuple(dict.fromkeys(self.enchantments))}
        weapons = tuple(each.edited(**picks if each == chosen else dict.fromkeys(picks, ())) for each in sheet.weapons)
        lost = None if self.traits or self.enchantments else sheet.lost_fetish
        return sheet.edited(weapons=weapons, mount_traits=tuple(dict.fromkeys(self.mount_traits)), lost_fetish=lost)

    def run(self, play: Play) -> None:
        sheet = play.get(Character, self.character)
        after = self._applied(sheet)
        if after == sheet:
            raise BadInput("table.error.nothing_changed")
        if sheet.lost_fetish and not after.lost_fetish:
            play.forbid(msg("scholar.gift.fetish_away", weapon=sheet.lost_fetish.label))
        if not (sheet.outfitting or _picks(sheet) <= _picks(after)):
            play.forbid(msg("scholar.gift.picks_stand"))
        for fault in after.faults():
            if fault not in set(sheet.faults()):
                play.forbid(fault)
        new = {pick for _, pick in _picks(after) - _picks(sheet)}
        if {Trait.BLESSED, Trait.CURSED} & new and not rules_of(play).holy_weapons:
            play.forbid(msg("scholar.option_off", option=msg("scholar.field.holy_weapons")))
        play.change(sheet, self._applied)
        picks: tuple[Term, ...] = (*self.traits, *self.enchantments, *self.mount_traits)
        confide(play, sheet, Role.TITLE, "scholar.gift.picks", picks=tuple(pick.label for pick in picks) or "—")


def note_lost_fetish(play: Play, before: Character, after: Character) -> None:
    """After an edit by hand, which may have taken the weapon away or put one back."""
    if after.fetish and after.lost_fetish:
        play.change(after, lambda now: now.edited(lost_fetish=None))
    elif before.fetish and not (after.fetish or after.outfitting or after.belonging("weapons", before.fetish.id)):
        play.change(after, lambda now: now.edited(lost_fetish=before.fetish))


def return_fetish(play: Play, sheet: Character) -> None:
    """From "Arme fétiche": a lost one is back by the start of the next scenario."""
    lost = sheet.lost_fetish
    if lost and sheet.gifted("arme_fetiche") and not sheet.fetish and len(sheet.weapons) < MOST_WEAPONS:
        play.change(sheet, lambda now: now.gaining("weapons", lost).edited(lost_fetish=None))
        confide(play, sheet, Role.CHANGE, "scholar.scenario.fetish_back", what=lost.label)
