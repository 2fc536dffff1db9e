"""Karma ("Karma")."""

from typing import Annotated

from pydantic import Field

from tablee.engine.narration import confide
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play
from tablee.games.ttgc.rules.character.hero import Hero, hero_of
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.stats import KARMA_LIMIT
from tablee.games.ttgc.rules.deeds import Deed
from tablee.games.ttgc.rules.sheet_changes import shift, tell_change
from tablee.locales import msg


def shifted(karma: int, by: int) -> int:
    return max(-KARMA_LIMIT, min(KARMA_LIMIT, karma + by))


def set_karma(play: Play, sheet: Character, karma: int) -> None:
    tell_change(play, *play.change(sheet, lambda now: now.edited(karma=karma)), "karma")


def shift_karma(play: Play, hero: Hero, by: int) -> None:
    if hero.stance:
        confide(play, hero.sheet, Role.DETAIL, "ttgc.karma.locked", posture=hero.posture_label)
    elif shift(play, hero.sheet, "karma", by, -KARMA_LIMIT, KARMA_LIMIT).karma == hero.sheet.karma:
        confide(play, hero.sheet, Role.DETAIL, "ttgc.karma.at_limit", karma=hero.sheet.karma)


class ShiftKarma(Deed):
    action = "ttgc.karma"
    gm_only = True

    shift: Annotated[int, Field(ge=-2 * KARMA_LIMIT, le=2 * KARMA_LIMIT)]

    def run(self, play: Play) -> None:
        hero = hero_of(play, self.character)
        title = msg("ttgc.karma.title", name=hero.sheet.name, shift=self.shift)
        play.say(Note(title, Role.TITLE, audience=hero.sheet.audience))
        shift_karma(play, hero, self.shift)
