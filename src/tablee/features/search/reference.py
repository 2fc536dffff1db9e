"""Each game's rules in our own words, and the way from a result to those that produced it."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache

from pydantic import Field

from tablee.engine.documents import Settings
from tablee.engine.fields import describe, display
from tablee.engine.game import Game
from tablee.engine.model import Model
from tablee.engine.notes import Note
from tablee.errors import NotFound
from tablee.locales import LANGUAGES, Argument, Language, Message, msg
from tablee.plugin import plugin_of
from tablee.table.views.sight import Card, Sight


class Rule(Model):
    """`actions` and `notes` go without the game's prefix; `notes` are patterns of message keys."""

    id: str
    title: tuple[str, str]
    chapter: str
    book: dict[Language, str] = Field(default_factory=dict)
    ours: dict[Language, str] = Field(default_factory=dict)
    actions: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    rare: bool = False
    """When it comes up, it is what people are asking about."""
    switches: tuple[str, ...] = ()
    when: dict[str, str] = Field(default_factory=dict)

    def named(self, language: Language) -> str:
        return self.title[LANGUAGES.index(language)]

    def holds_under(self, settings: Settings) -> bool:
        return all(getattr(settings, name) == value for name, value in self.when.items())

    def switched(self, settings: Settings) -> list[Message]:
        """How a table has set the options that bear on it."""
        fields = (field for field in describe(type(settings)) if field.name in self.switches)
        return [msg("table.labelled", label=f.label, value=display(f, getattr(settings, f.name))) for f in fields]


@cache
def reference(game: Game) -> tuple[Rule, ...]:
    text = (plugin_of(game).folder / "data" / "reference.toml").read_text("utf-8")
    return tuple(Rule(id=id, **fields) for id, fields in tomllib.loads(text).items())


def rules_at(sight: Sight) -> list[Rule]:
    return [rule for rule in reference(sight.game) if rule.holds_under(sight.settings)]


def rule_named(game: Game, id: str) -> Rule:
    for rule in reference(game):
        if rule.id == id:
            return rule
    raise NotFound("table.error.no_such_thing", name=id[:80])


def _keys(value: Argument) -> Iterator[str]:
    if isinstance(value, tuple):
        for item in value:
            yield from _keys(item)
    elif isinstance(value, Message):
        yield value.key
        for _, argument in value.args:
            yield from _keys(argument)


def _comes_from(note: Note, rule: Rule, game: Game) -> bool:
    keys = _keys((note.text, *(part.label for part in note.parts)))
    return any(fnmatchcase(key, f"{game.key}.{pattern}") for key in keys for pattern in rule.notes)


@dataclass(frozen=True)
class Reason:
    rule: Rule
    notes: tuple[Note, ...]
    """The lines of the card that come from it."""
    acted: bool
    """It is the rule of the card's action."""

    @property
    def striking(self) -> bool:
        return self.rule.rare and bool(self.notes)


def card_seen(sight: Sight, root: int) -> Card:
    """Even the name of a secret action's rule would tell, so it is refused as if there were none."""
    card = sight.card(root)
    if not card.notes:
        raise NotFound("table.error.no_entry")
    return card


def reasons(sight: Sight, card: Card) -> list[Reason]:
    """The rare first, then the action's own, then as they came up. A card holds only the notes that its seat sees."""
    found = (
        Reason(
            rule,
            tuple(note for note in card.notes if _comes_from(note, rule, sight.game)),
            card.action in (f"{sight.game.key}.{action}" for action in rule.actions),
        )
        for rule in rules_at(sight)
    )

    def place(reason: Reason) -> tuple[bool, bool, int]:
        order = [card.notes.index(note) for note in reason.notes] or [0]
        # Of two rare events the later is the news: the jam, rather than the double 1 that led to it.
        return not reason.striking, not reason.acted, -order[0] if reason.striking else order[0]

    return sorted((reason for reason in found if reason.notes or reason.acted), key=place)
