"""Draw a row, and whatever it holds: dice are rolled, and other tables drawn in their turn."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from tablee import dice
from tablee.engine.asides import passages_in
from tablee.engine.documents import GM, GM_ONLY, Audience, Document
from tablee.engine.expressions import rolled
from tablee.engine.narration import tell
from tablee.engine.notes import Note, Role
from tablee.engine.play import Play
from tablee.engine.wikilinks import Link, escaped, with_links
from tablee.errors import BadInput
from tablee.features.random_tables.documents import RandomTable
from tablee.features.random_tables.layout import layout_of
from tablee.locales import msg, number
from tablee.names import name_key
from tablee.table.state.links import Links, last_step, links_id, name_of
from tablee.table.views.wiki import plain_words

DEEPEST = 5
MOST_THROWS = 50
"""Of tables and dice together, in one draw."""

_DICE = r"\d{0,3}[dD]\d{1,4}(?:[+*x×-]\d{1,5})?"
# "2d6 wolves" is rolled, and "a sword (1d8)" is not.
_LEADING_DICE = re.compile(rf"\A({_DICE})(?=\s|$)")


def _notation(link: Link) -> str | None:
    typed = link.address if re.fullmatch(_DICE, link.address) else link.dice
    try:
        return str(dice.parse(typed)) if typed else None
    except BadInput:
        return None


@dataclass
class Drawing:
    play: Play
    throws: int = 0
    things: dict[str, Document] = field(default_factory=dict)
    """What the drawn rows link to."""
    asides: list[str] = field(default_factory=list)
    was_cut_short: bool = False

    def words_from(self, table: RandomTable) -> str | None:
        """None for a total that has no row."""
        markdown = self._row(table, ())
        return None if markdown is None else plain_words(markdown) or markdown.strip()

    def remind_the_gm(self) -> None:
        for aside in self.asides:
            self.play.say(Note(aside, Role.REMINDER, audience=GM_ONLY))
        for thing in self.things.values():
            tell(self.play, Role.REMINDER, "table.draw.open", to=GM_ONLY, name=thing.title, thing=thing.id)
        if self.was_cut_short:
            tell(self.play, Role.REMINDER, "table.draw.cut_short", to=GM_ONLY, depth=DEEPEST, throws=MOST_THROWS)

    def _throw(self, notation: str, tables: Sequence[RandomTable]) -> int:
        """A table that is not shown keeps its name and its dice to the GM, who also throws them."""
        self.throws += 1
        is_shown = all(each.shown for each in tables)
        audience: Audience = None if is_shown else GM_ONLY
        why = msg("table.draw.throw", name=tables[-1].name, expression=notation)
        if len(tables) > 1:
            self.play.say(Note(tables[-1].name, audience=audience))
        return rolled(self.play, why, notation, self.play.seat if is_shown else GM, audience).total

    def _row(self, table: RandomTable, above: tuple[RandomTable, ...]) -> str | None:
        tables, layout = (*above, table), layout_of(table)
        index = layout.row_at(self._throw(layout.expression, tables))
        if index is None:
            return None
        passages = list(passages_in(_LEADING_DICE.sub(r"[[\1]]", table.rows[index].text)))
        self.asides += (passage.strip() for kind, passage in passages if kind)
        return "".join(with_links(passage, partial(self._followed, tables)) for kind, passage in passages if not kind)

    def _followed(self, tables: tuple[RandomTable, ...], link: Link) -> str:
        notation = _notation(link)
        thing = None if notation or link.dice is not None else self._behind(link, tables[-1])
        nested = thing if isinstance(thing, RandomTable) and thing.rows else None
        if (notation or nested) and (self.throws >= MOST_THROWS or (nested and len(tables) >= DEEPEST)):
            self.was_cut_short = True
            return "…"
        if notation:
            return number(self._throw(notation, tables))
        if nested:
            return self._row(nested, tables) or "—"
        if thing:
            self.things[thing.id] = thing
        return "" if link.embeds else escaped(link.words)

    def _behind(self, link: Link, table: RandomTable) -> Document | None:
        """What the link holds or, if that was made later, whatever bears its name: a table first."""
        links = self.play.find(Links, links_id(table.id))
        if links and (held := self.play.find(Document, links.thing_by_key.get(link.key, ""))):
            return held
        things = (each for each in self.play.every(Document) if each.holder == GM and name_of(each))
        named = [each for each in things if name_key(str(each.title)) in (link.key, last_step(link.key))]
        return min(named, key=lambda each: not isinstance(each, RandomTable), default=None)
