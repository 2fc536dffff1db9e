"""What every new character starts with, and copying a paper sheet."""

from dataclasses import replace
from typing import Annotated

from tablee.engine.actions import NewSheet
from tablee.engine.documents import GM, GM_ONLY, Sheet
from tablee.engine.model import GmOnly
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.draft import broken_limits
from tablee.games.ttgc.rules.character.hero import Hero, hero_from, lore_of
from tablee.games.ttgc.rules.character.lineage import tied, unknown_lineage
from tablee.games.ttgc.rules.character.sheet import RESTED, Actions, Character, Profile
from tablee.games.ttgc.rules.character.stats import Karma, Reserve, Score, Small
from tablee.games.ttgc.rules.character.table_content import Point
from tablee.games.ttgc.rules.endurance.fatigue import adjustments
from tablee.games.ttgc.rules.settings import Addon
from tablee.locales import msg


def outfitted(hero: Hero) -> Character:
    """Full reserves, and what follows from race and stats."""
    sheet, race = tied(hero.sheet, hero.lore), hero.race
    racial = race.racial_point if hero.rules.v3 or sheet.edition_3 else None
    sheet = sheet.edited(
        pv=sheet.max_pv,
        pm=sheet.max_pm,
        karma=race.base_karma,
        posture=sheet.default_posture,
        sanity_points=race.max_sanity,
        light=1 + (racial is Point.LIGHT),
        dark=1 + (racial is Point.DARK),
        edition_3=sheet.edition_3 or hero.rules.v3,
        newborn=True,
    )
    fp, fm = adjustments(replace(hero, sheet=sheet)) if hero.on(Addon.ENDURANCE) else (0, 0)
    return sheet.edited(fp=max(RESTED, fp), fm=max(RESTED, fm))


EARNED = ("level", "xp", "karma", "light", "dark", "dna", "skill_points")
"""What a paper sheet brings on trust, where only the GM could otherwise give it."""


class NewCharacter(Profile, NewSheet):
    action = "ttgc.character"
    sheet = Character
    in_menu = False

    # Left out, each is what a new character starts with.
    karma: Karma | None = None
    light: Small | None = None
    dark: Small | None = None
    xp: Reserve | None = None
    dna: Reserve | None = None
    skill_points: Reserve | None = None
    planetary: Score | None = None
    astral: Score | None = None
    actions: Annotated[Actions, GmOnly()] = 1

    def draft(self, play: Play) -> Sheet:
        entered = {name: value for name, value in self if name in Character.model_fields and value is not None}
        sheet = outfitted(hero_from(play, Character.model_validate(entered | {"owner": self.owner or play.seat})))
        if self.npc:
            sheet = sheet.edited(light=0, dark=0)
        return sheet.edited(**{name: entered[name] for name in ("karma", "light", "dark") if name in entered})

    def run(self, play: Play) -> None:
        for fault in () if self.npc else unknown_lineage(self.race, self.calling, lore_of(play), play.seat):
            play.forbid(fault)
        super().run(play)
        # Levels can take a stat past these limits, and conversion sees to them for an edition 3 sheet.
        hero = hero_from(play, Character(name=self.name, race=self.race, calling=self.calling, stats=self.stats))
        if self.level == 1 and not (self.npc or self.edition_3 or hero.rules.v3):
            for fault in broken_limits(hero):
                play.say(Note(fault, Role.REMINDER, audience=GM_ONLY))
        if play.seat != GM:
            self._tell_the_gm(play)

    def _tell_the_gm(self, play: Play) -> None:
        plain = hero_from(play, Character(name=self.name, race=self.race, edition_3=self.edition_3))
        usual = outfitted(plain)
        earned = {name: value for name in EARNED if (value := getattr(self, name)) not in (None, getattr(usual, name))}
        values = [msg("ttgc.figure", what=msg(f"ttgc.field.{name}"), value=value) for name, value in earned.items()]
        for each in plain.lore:
            if each.id == self.affiliation:
                values.append(msg("ttgc.figure", what=msg("ttgc.field.affiliation"), value=each.name))
        if values:
            told = msg("ttgc.entered", name=self.name, values=tuple(values))
            play.say(Note(told, Role.REMINDER, audience=(play.seat,)))
