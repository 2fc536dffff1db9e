"""What the search box finds in The Tale of Great Cosmos."""

from collections.abc import Iterator
from typing import Any

from tablee.games.ttgc.rules.character.elements import Element, effectiveness
from tablee.games.ttgc.rules.character.sheet import Character
from tablee.games.ttgc.rules.character.stats import Stat
from tablee.games.ttgc.rules.character.table_content import Calling, Lore, Race, Skill
from tablee.games.ttgc.rules.settings import Rules
from tablee.games.ttgc.rules.summaries import perk_text, summary
from tablee.locales import Text, msg
from tablee.plugin.search_index import SHEET, Article, Place, SearchIndex
from tablee.table.views.sight import Sight

_PAGES = {
    "rules": "rules",
    "library": "define sample",
    "level": "advance",
    "traits": "goal destiny affiliate",
    "pilot": "pilot",
    "fight": "leave next end_fight declare move sprint board concentrate",
    "rest": "rest",
    "day": "time next_day",
    "bag": "give take drink pay",
    "skills": "learn bless",
    "genes": "gene mutate therapy",
}
_PLACES: dict[str, Place | None] = {
    **{action: Place(page=page) for page, actions in _PAGES.items() for action in actions.split()},
    **{action: Place(f"game/{action}") for action in ("character", "draft", "fight", "foes", "damage", "loot", "ask")},
    **{a: Place(f"game/{a}?character={{character}}") for a in ("adjust", "item", "container", "technique")},
    **dict.fromkeys(("test", "karma", "intuition", "luck", "aura", "level", "use", "posture", "point", "reset"), SHEET),
    **dict.fromkeys(("draft_roll", "draft_choose", "approve", "asked_test")),
}


def _rolls(sight: Sight, sheet: Character) -> Iterator[tuple[Text, dict[str, Any]]]:
    for stat in (stat for stat in Stat if stat not in sight.settings.absent):
        yield stat.label, {"action": "ttgc.test", "stats": [stat.value]}


def _lore(lore: Lore, rules: Rules) -> Article:
    figures = summary(lore, rules) if isinstance(lore, Skill) else [perk_text(perk) for perk in lore.perks]
    for limit in lore.limits if isinstance(lore, Race | Calling) else ():
        figures.append(msg("table.words", items=(limit.on_stat.label, f"{limit.at_least}–{limit.at_most}")))
    shelf = msg(f"ttgc.screen.all.{lore.kind}")
    return Article(lore.id, lore.name, shelf, lore.description, tuple(figures), Place(page="library"))


def _element(element: Element) -> Article:
    pairs = [(element, other) for other in Element] + [(other, element) for other in Element]
    figures = (
        msg("ttgc.harm.factor", element=striking.label, on=struck.label, percent=percent)
        for striking, struck in pairs
        if (percent := effectiveness(striking, struck)) != 100
    )
    return Article(
        f"element.{element}", element.label, msg("ttgc.index.element"), msg("ttgc.index.factors"), tuple(figures)
    )


def _articles(sight: Sight) -> Iterator[Article]:
    rules = sight.settings
    assert isinstance(rules, Rules)
    yield from (_lore(each, rules) for each in sight.all(Lore))
    yield from (_element(element) for element in Element if not rules.v3)


INDEX = SearchIndex(_PLACES, ("test", "use", "intuition", "luck", "pilot", "sprint"), _rolls, _articles)
