"""The library's trucs and artefacts, and how loot reaches a sheet ("Trucs temporaires", "Artefact")."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from tablee.engine.actions import Filed
from tablee.engine.documents import GM_ONLY, Document, Glance, Named, Sheet
from tablee.engine.loot import LootRules
from tablee.engine.model import Bookkeeping, Line, Name
from tablee.engine.narration import tell
from tablee.engine.notes import Role
from tablee.engine.play import Play
from tablee.errors import Conflict
from tablee.games.sixieme.rules.character.artefacts import Relic, bestow
from tablee.games.sixieme.rules.character.belongings import BOOSTS, Stock, check_slot, rewrite, write_in
from tablee.games.sixieme.rules.character.sheet import FREE_USES, MOST_USES, Artefact, Character, Strength, Truc
from tablee.games.sixieme.rules.outcomes.powas import Powas
from tablee.locales import Text, msg


class Traits(Powas):
    value: Strength = 1
    uses: Annotated[int, Field(ge=1, le=MOST_USES)] = FREE_USES
    permanent: bool = False
    artefact: bool = False
    """It exists once and never runs out, so only its value counts."""
    about: Line = ""


class Item(Traits, Named):
    kind = "item"

    hidden: Annotated[bool, Bookkeeping()] = True

    def backstage(self, state: Mapping[str, Document]) -> bool:
        return True

    def glance(self) -> Glance | None:
        return None

    @property
    def summary(self) -> Text:
        lasts = msg("sixieme.permanent") if self.permanent else msg("sixieme.screen.uses", count=self.uses)
        figures = msg("sixieme.item.artefact" if self.artefact else "sixieme.item.truc", value=self.value, lasts=lasts)
        return msg("sixieme.joined", items=(figures, self.about)) if self.about else figures

    def truc(self) -> Truc:
        return Truc(**{name: value for name, value in self if name in Truc.model_fields and name != "id"})


class NewItem(Traits, Filed):
    """Keep a truc or an artefact in the library, for loot."""

    action = "sixieme.item"
    gm_only = True
    in_menu = False

    name: Name

    def run(self, play: Play) -> None:
        play.add(Item(name=self.name, **{name: getattr(self, name) for name in Traits.model_fields}))
        tell(play, Role.TITLE, "staging.in_the_library", names=(self.name,), count=1, to=GM_ONLY)


class SixiemeLoot(LootRules):
    kinds = (Item,)

    def about(self, item: Document) -> Text:
        return item.summary if isinstance(item, Item) else ""

    def give(self, play: Play, who: Sheet, key: str, quantity: int) -> None:
        item = play.get(Item, key)
        for _ in range(quantity):
            sheet = play.get(Character, who.id)
            if item.artefact:
                bestow(play, sheet, Relic(name=item.name, value=item.value))
            else:
                check_slot(play, sheet)
                write_in(play, sheet, item.truc())

    def take_back(self, play: Play, who: Sheet, key: str, quantity: int) -> None:
        """Only what is still as it was taken: a truc that has been used does not come back new."""
        item = play.get(Item, key)

        def is_it(thing: object) -> bool:
            if isinstance(thing, Artefact):
                return item.artefact and thing.name == item.name
            # A second one of the same name was numbered.
            named = isinstance(thing, Truc) and (
                thing.name == item.name or thing.name.startswith(f"{item.name[:74]} (")
            )
            return named and isinstance(thing, Truc) and thing.edited(id="", name=item.name) == item.truc()

        carried = [held for held in Stock.read(play).own(play.get(Character, who.id), BOOSTS) if is_it(held.thing)]
        if len(carried) < quantity:
            raise Conflict("table.loot.no_longer_has", name=who.name)
        for held in carried[-quantity:]:
            if isinstance(held.thing, Artefact):
                play.remove(held.thing)
            else:
                rewrite(play, held, lambda _: None)
