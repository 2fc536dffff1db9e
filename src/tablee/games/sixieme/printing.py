"""The printed sheet: the grid on the first page, and all that is spent on it overleaf."""

from collections.abc import Iterator, Mapping

from tablee.engine.documents import Document
from tablee.engine.play import find
from tablee.games.sixieme.rules.character.belongings import Stock
from tablee.games.sixieme.rules.character.sheet import ADDONS_PER_CELL, USES_PER_POINT, Character
from tablee.games.sixieme.rules.grid import GRID, Category, Competence, Niveau
from tablee.games.sixieme.rules.outcomes.powas import Powa, powa_cost
from tablee.games.sixieme.rules.outcomes.prices import IMPROVE, WEAR, WORSEN, healing
from tablee.games.sixieme.rules.settings import Rules
from tablee.locales import Text, msg
from tablee.plugin.paper import (
    Band,
    Beside,
    Blank,
    Cell,
    Column,
    Entry,
    Grid,
    Paper,
    Square,
    Stack,
    Table,
    Value,
    Writing,
    listed,
    reminder,
    table,
)

_SCORES = ("≤ 0", "1–10", "11–20", "21+")
_VALUES = ("0", "1–3", "4–6", "7–9")


def _square(sheet: Character | None, competence: Competence, rules: Rules) -> Square:
    if sheet is None:
        unnamed = competence in GRID[Category.ACOLYTES]
        name = msg("sixieme.paper.acolyte") if unnamed else rules.label(competence)
        return Square(name, "", "… d6", "… powas", [Entry()] * ADDONS_PER_CELL, [Entry()])
    addons = [Entry(each.name, each.value) for each in sheet.addons if each.competence is competence]
    troubles = [Entry(each.name, each.value) for each in sheet.desagrements if each.competence is competence]
    score = sheet.score(competence)
    limits = rules.limits(score)
    return Square(
        sheet.label(competence, rules),
        score,
        f"{limits.dice_limit}d6",
        msg("sixieme.screen.powas", count=limits.powa_limit),
        addons + [Entry()] * (ADDONS_PER_CELL - len(addons)),
        troubles or [Entry()],
    )


def _trucs(sheet: Character, stock: Stock) -> Iterator[tuple[Cell | Value, ...]]:
    def wear(used: int) -> Cell:
        return Cell(boxes=USES_PER_POINT, ticked=used, note=msg("sixieme.permanent"))

    for truc in sheet.trucs:
        powas = listed(powa.described(niveau, stock.rules) for powa, niveau in truc.paid.items())
        uses = Cell(boxes=truc.uses) if truc.uses <= USES_PER_POINT else Cell(truc.uses)
        yield truc.name, Cell(truc.value, strong=True), wear(truc.wear) if truc.permanent else uses, powas
    for artefact in stock.carried(sheet):
        name = Cell(artefact.name, msg("sixieme.field.artefact"))
        yield name, Cell(artefact.value, strong=True), wear(artefact.wear), ""
    for trouble in sheet.grosses_merdes:
        yield Cell(trouble.name, stock.rules.grosse_merde, strong=True), Cell(trouble.value, strong=True), "", ""


def _niveaux(rules: Rules) -> Table:
    lines: dict[Text, list[Value]] = {
        msg("sixieme.paper.score"): [*_SCORES],
        msg("sixieme.field.thing"): [*_VALUES],
        msg("sixieme.field.dice_limit"): [rules.column(each).dice_limit for each in Niveau],
        msg("sixieme.field.powa_limit"): [rules.column(each).powa_limit for each in Niveau],
        msg("sixieme.paper.powa_cost"): [powa_cost(each) for each in Niveau],
    }
    lines |= {powa.label: [powa.reach(each, rules) for each in Niveau] for powa in Powa}
    columns = [Column(msg("sixieme.field.niveau")), *(Column(each.label, 18) for each in Niveau)]
    rows = ((label, *values) for label, values in lines.items())
    return table(msg("sixieme.paper.niveaux"), columns, rows, reference=True)


def _prices(rules: Rules) -> Table:
    scales = {"improve": IMPROVE, "heal": healing(rules.soin), "worsen": WORSEN, "wear_down": WEAR}
    paid_in = ("successes", "successes", "failures", "failures")
    rows = (
        (Cell(msg(f"sixieme.field.{name}"), msg(f"sixieme.paper.in_{coin}")), *scale.bands)
        for (name, scale), coin in zip(scales.items(), paid_in, strict=True)
    )
    columns = [Column(msg("sixieme.paper.from_value")), *(Column(band, 14) for band in ("0–3", "4–6", "7–9"))]
    return table(msg("sixieme.paper.prices"), columns, rows, reference=True)


def paper(sheet: Character | None, known: Mapping[str, Document]) -> Paper:
    rules = find(known, Rules, "settings")
    bands = [
        Band(rules.label(category), [_square(sheet, competence, rules) for competence in row])
        for category, row in GRID.items()
    ]
    columns = [
        Column(msg("sixieme.field.name")),
        Column(msg("sixieme.field.value"), 8),
        Column(msg("sixieme.field.uses"), 31),
        Column(msg("sixieme.field.powa_limit")),
    ]
    trucs = _trucs(sheet, Stock.among(rules, known.values())) if sheet else ()
    recalled = ["roll", "critical"]
    if rules.fumble:
        recalled.append("fumble")
    recalled.append(rules.mode)
    if rules.successes_too:
        recalled.append("successes_too")
    dimensions = [msg(f"sixieme.paper.{name}") for name in ("emotional", "physical", "spiritual")]
    heading = [
        Blank(msg("sixieme.field.people"), sheet.people if sheet else "", 5),
        Blank(msg("sixieme.field.pouvoir"), sheet.pouvoir if sheet else "", 2),
    ]
    if sheet and sheet.unplaced:
        heading.insert(1, Blank(msg("sixieme.paper.dice_left"), listed(sheet.unplaced), 5))
    return Paper(
        "#9e3e0c",
        msg("sixieme.paper.mode", mode=rules.mode.label),
        [heading],
        [
            Grid(dimensions, bands),
            table(msg("sixieme.field.trucs"), columns, trucs, least=rules.slots),
            Beside([Stack([_niveaux(rules)], 3), Stack([_prices(rules)], 2)]),
            reminder("sixieme.paper.rule", [*recalled, "combo", "surplus", "failures", "trucs"]),
            Writing(msg("sixieme.field.riches"), sheet.riches if sheet else "", 4),
            Writing(msg("sixieme.field.notes"), sheet.notes if sheet else "", 8),
        ],
    )
