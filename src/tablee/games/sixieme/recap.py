"""Sixième Monde, in a recap."""

from collections.abc import Iterator

from tablee.engine.notes import Note
from tablee.engine.play import State, find
from tablee.games.sixieme.rules.character.belongings import Stock
from tablee.games.sixieme.rules.character.sheet import Addon, Character, Desagrement
from tablee.games.sixieme.rules.scene.gauges import Gauge
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import Message, Text, msg
from tablee.plugin.recap_rules import Fact, Feat, RecapRules, key_of

_FEATS = {
    "sixieme.critical_die": Feat(msg("table.recap.critique"), great=True),
    "sixieme.fumbled": Feat(msg("table.recap.fumble"), great=False),
}


def _facts(sheet: Character, known: State) -> Iterator[Fact]:
    stock = Stock.among(find(known, Rules, "settings"), known.values())

    def line(name: str, where: Text, value: int | Text) -> Fact:
        return Fact(msg("table.recap.qualified", what=name, detail=where), value)

    yield Fact(msg("sixieme.field.pouvoir"), sheet.pouvoir, vital=True)
    entries: tuple[Addon | Desagrement, ...] = (*sheet.addons, *sheet.desagrements)
    yield from (line(each.name, sheet.label(each.competence, stock.rules), each.value) for each in entries)
    for truc in sheet.trucs:
        left = truc.value if truc.permanent else msg("table.recap.uses", value=truc.value, uses=truc.uses)
        yield line(truc.name, msg("sixieme.field.truc"), left)
    yield from (line(each.name, msg("sixieme.field.artefact"), each.value) for each in stock.carried(sheet))
    yield from (line(each.name, stock.rules.grosse_merde, each.value) for each in sheet.grosses_merdes)


def _feat(note: Note) -> Feat | None:
    return _FEATS.get(key_of(note))


def _paliers(before: Gauge, after: Gauge) -> Iterator[Message]:
    earlier = {each.at for each in before.paliers if each.won}
    for palier in (each for each in after.paliers if each.won and each.at not in earlier):
        key = "table.recap.named_palier" if palier.label else "table.recap.palier"
        yield msg(key, gauge=after.name, at=palier.at, label=palier.label)
    if before.room and not after.room:
        yield msg("sixieme.gauge.full", name=after.name)


RECAP = RecapRules(20, _facts, _feat, goals=(Gauge,), reached=_paliers)
