"""Copying a paper sheet, with no budget to check."""

from typing import Annotated

from pydantic import Field

from tablee.engine.actions import NewSheet
from tablee.engine.documents import GM, Sheet
from tablee.engine.model import GmOnly, Line
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.games.scholar.rules.catalogue import Count, Score
from tablee.games.scholar.rules.character.creation import heroic, people_named, race_named
from tablee.games.scholar.rules.character.profile import Profile
from tablee.games.scholar.rules.character.sheet import Character, Pools
from tablee.games.scholar.rules.custom.on_sheets import supplied
from tablee.games.scholar.rules.custom.things import inventions_of
from tablee.games.scholar.rules.equipment.belongings import Holding
from tablee.games.scholar.rules.settings import Lambdas, rules_of
from tablee.locales import Text, msg

_GM_VALUES = ("xp", "xp_total", "purse", "savings", "sanity", "destiny_left", "magic", "energy", "swarm")


class NewCharacter(Profile, NewSheet):
    """Copy a paper sheet: no budget is checked."""

    action = "scholar.character"
    sheet = Character

    race: Line = "humain"
    sanity: Score = 6
    xp: Count = 0
    xp_total: Annotated[int, Field(ge=-100, le=100_000)] = 0
    purse: Annotated[int, Field(ge=-10, le=100_000)] = 0
    savings: Count = 0
    holdings: Annotated[tuple[Holding, ...], Field(max_length=40)] = ()
    destiny_left: Score | None = None
    magic: Count | None = None
    energy: Count | None = None
    """Left out, each of these two is half the gimmick's die."""
    swarm: Count | None = None
    """Left out, there are two Teigneux a level."""
    power: Annotated[Score, GmOnly()] = 0
    horror: Annotated[Score, GmOnly()] = 0

    def _pools(self, sheet: Character) -> Pools:
        usual = {"swarm": 2 * sheet.gifted("teigneux")}
        for gift in (each for each in sheet.gimmicks if each.gimmick == "points_de_magie"):
            usual["energy" if gift.choice == "energy" else "magic"] = gift.die // 2
        given = {pool: points for pool in ("magic", "energy", "swarm") if (points := getattr(self, pool)) is not None}
        return sheet.pools.edited(**usual | given)

    def run(self, play: Play) -> None:
        """A paper sheet holds values that a player could not set with the pencil, so the GM is told of them."""
        super().run(play)
        fields = type(self).model_fields
        claimed: list[Text] = [
            msg("table.words", items=(msg(f"scholar.field.{name}"), value))
            for name in _GM_VALUES
            if (value := getattr(self, name)) != fields[name].default
        ]
        claimed += (holding.label for holding in self.holdings)
        if claimed and play.seat != GM:
            tell(play, Role.REMINDER, "scholar.paper_claims", to=(play.seat,), name=self.name, values=tuple(claimed))

    def draft(self, play: Play) -> Sheet:
        inventions = inventions_of(play, play.seat)
        race, _, scale = race_named(self.race, inventions)
        sheet = Character.model_validate(dict(NewSheet.draft(self.edited(race=race), play))).edited(
            people=people_named(self.race, inventions),
            scale=scale,
            cents=100 * self.purse,
            lift=int(not self.npc and rules_of(play).lambdas is Lambdas.LIFTED),
        )
        sheet = supplied(sheet, play, play.seat)
        sheet = sheet.edited(pools=self._pools(sheet))
        sheet = sheet if self.npc else heroic(sheet)
        return sheet if self.destiny_left is None else sheet.edited(destiny=self.destiny_left)
