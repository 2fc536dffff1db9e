"""Tablée's own sample of races, classes, talents, genes and skills. None of it comes from the books."""

from typing import Any

from tablee.engine.play import Play
from tablee.games.ttgc import data
from tablee.games.ttgc.rules.character.table_content import KINDS, Lore
from tablee.locales import Language, msg, translate
from tablee.names import name_key

_WORDS = ("for_race", "for_calling", "group", "deity", "prerequisite")
_LINKS = ("parents", "excludes", "parents_needed")


def word(key: str, language: Language) -> str:
    return translate(msg(f"ttgc.sample.{key}"), language)


def add_sample(play: Play, language: Language) -> dict[str, str]:
    """Gives the id of each entry. One whose name the table already uses is left as the table has it."""
    entries = data.read("sample")
    present = {(lore.kind, name_key(lore.name)): lore.id for lore in play.all(Lore)}
    ids: dict[str, str] = {}
    for kind in KINDS:
        for key, entry in entries[kind.kind].items():
            fields: dict[str, Any] = entry | {"name": word(key, language), "description": word("label", language)}
            fields |= {name: word(entry[name], language) for name in _WORDS if name in entry}
            fields |= {name: [ids[link] for link in entry[name]] for name in _LINKS if name in entry}
            if "for_affiliation" in entry:
                fields["for_affiliation"] = ids[entry["for_affiliation"]]
            ids[key] = present.get((kind.kind, name_key(fields["name"]))) or play.add(kind.model_validate(fields)).id
    return ids
