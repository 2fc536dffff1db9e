"""A roll as a button: its name, with its options, and its chance."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tablee import dice
from tablee.engine.actions import Rolling, chance_of_success
from tablee.engine.documents import Glance, Sheet
from tablee.engine.fields import Field, Shape, describe
from tablee.errors import TableeError
from tablee.features.search.favourite_actions import payload_of, rolling
from tablee.locales import Language, Text, decimal, msg, number, percent
from tablee.plugin.search_index import index_of
from tablee.table.acting.actions import Roll
from tablee.table.seats.permissions import controls
from tablee.table.views.sight import Sight

MOST_RECENT = 5
DICE_BUDGET = 10_000
"""In microseconds: these odds are worked out while someone types."""


@dataclass(frozen=True)
class Button:
    roll: dict[str, Any]
    name: Text
    figure: Text = ""
    """Its chance or, for dice that test nothing, their mean."""
    usable: bool = True
    id: str = ""
    options: tuple[str, ...] = ()
    """Those of the tab's roll options that it can take."""

    @property
    def private(self) -> bool:
        return bool(self.roll.get("secret") or self.roll.get("blind"))


@lru_cache(maxsize=1_024)
def _dice_figure(expression: str, language: Language) -> Text:
    odds = dice.distribution(dice.parse(expression), DICE_BUDGET)
    if odds.chance is not None:
        return percent(float(odds.chance), language)
    return msg("web.favourites.mean", mean=decimal(round(odds.mean * 100), language))


def is_repeatable(sight: Sight, action: str) -> bool:
    return action == Roll.action or action.partition(".")[2] in index_of(sight.game).repeatable


def figure_of(sight: Sight, roll: Mapping[str, Any], language: Language) -> Text:
    try:
        if roll["action"] == Roll.action:
            return _dice_figure(roll["expression"], language)
        odds = sight.odds(roll) if is_repeatable(sight, roll["action"]) else None
    except TableeError:
        return ""
    if odds is None:
        return ""
    success = chance_of_success(odds)
    if success is None:
        return ""
    chance = percent(float(success), language)
    return f"≈{chance}" if odds.sampled else chance


def _known(sight: Sight, field: Field, id: str) -> Text | None:
    """What is hidden and what is gone are alike."""
    thing = sight.documents.get(id) or sight.glances.get(id)
    played = field.reference and field.reference.controlled
    if isinstance(thing, Glance):
        return None if played else thing.name
    lost = played and isinstance(thing, Sheet) and not controls(sight.seat, thing.owner)
    return None if thing is None or lost else thing.title


def _word(sight: Sight, action: Rolling, field: Field, value: Any) -> Text | None:
    match field.shape:
        case Shape.REFERENCE:
            return _known(sight, field, value)
        case Shape.CHOICE:
            return dict(field.choices)[value]
        case Shape.NUMBER if field.name in ("modifier", "bonus"):
            return number(value, signed=True)
        case Shape.NUMBER:
            return msg("table.words", items=(field.label, value))
        case Shape.TEXT:
            sheet = sight.documents.get(getattr(action, "character", ""))
            return index_of(sight.game).spelt(sheet, field.name, value)
    return field.label


def _words(sight: Sight, action: Rolling) -> Iterator[Text | None]:
    """Who and what, then the figures and switches. None stands for someone who is no longer there."""
    fields = (field for field in describe(type(action)) if getattr(action, field.name) not in (field.default, False))
    for field in sorted(fields, key=lambda f: (f.name != "character", f.shape is Shape.FLAG, f.shape is Shape.NUMBER)):
        value = getattr(action, field.name)
        yield from (_word(sight, action, field, item) for item in (value if field.many else [value]))


def _button(sight: Sight, action: Rolling, language: Language, name: str = "", id: str = "") -> Button:
    words, roll = list(_words(sight, action)), payload_of(action)
    if action.action.partition(".")[2] not in ("", "test"):
        words.insert("character" in roll, action.label())
    said = name or msg("web.favourites.words", items=tuple(word or "?" for word in words))
    options = tuple(option for option in ("secret", "blind", "real_dice") if option in type(action).model_fields)
    return Button(roll, said, figure_of(sight, roll, language), None not in words, id, options)


def pinned(sight: Sight, language: Language) -> list[Button]:
    buttons = []
    for each in sight.me.favourites:
        try:
            action = rolling(json.loads(each.roll), sight.game, sight.seat)
        except TableeError:
            buttons.append(Button({}, each.name or "?", usable=False, id=each.id))
        else:
            buttons.append(_button(sight, action, language, each.name, each.id))
    return buttons


def pinnable(sight: Sight, recent: Iterable[dict[str, Any]], language: Language) -> list[Button]:
    """Of the rolls that a tab sent lately, those that could be made again and are not pinned yet."""
    seen, buttons = [json.loads(each.roll) for each in sight.me.favourites], list[Button]()
    for payload in recent:
        try:
            action = rolling(index_of(sight.game).for_keeps(payload), sight.game, sight.seat)
        except TableeError:
            continue
        if len(buttons) < MOST_RECENT and payload_of(action) not in seen and is_repeatable(sight, action.action):
            seen.append(payload_of(action))
            button = _button(sight, action, language)
            if button.usable:
                buttons.append(button)
    return buttons
