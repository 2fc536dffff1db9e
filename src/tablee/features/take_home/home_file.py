"""One HTML file with all that a seat may see of its characters, its pages, its notes and the evenings."""

from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

import tablee
from tablee.engine.documents import GM, Sheet
from tablee.engine.game import Game
from tablee.features.printing.sheets import sheet_of
from tablee.features.recap.build import every_recap
from tablee.features.recap.translate import plain_recap
from tablee.features.take_home.standalone import Standalone, data_address
from tablee.locales import Language, Text, translate
from tablee.names import fold
from tablee.plugin import plugin_of
from tablee.table.session import Session
from tablee.table.state.documents import Notebook
from tablee.table.state.handouts import Handout
from tablee.table.state.ledger import Ledger
from tablee.table.views.sight import Sight
from tablee.web.ui.templating import templates

_SOURCE = Path(tablee.__file__).parent
_STYLES = (
    "web/static/css/tokens.css",
    "web/static/css/base.css",
    "features/printing/static/css/paper.css",
    "features/handouts/static/css/texts.css",
    "features/take_home/home.css",
)


@dataclass(frozen=True)
class Page:
    anchor: str
    name: str
    author: Text
    """Empty for the GM's."""
    html: Markup


def _styles(game: Game) -> Markup:
    files = [*(_SOURCE / path for path in _STYLES), plugin_of(game).folder / "screens/static/theme.css"]
    return Markup("\n".join(file.read_text("utf-8") for file in files))


def _drawn(ledger: Ledger, sight: Sight, language: Language) -> str:
    environment = templates(language)
    mine = [sheet for sheet in sight.every(Sheet) if sheet.owner == sight.seat and not (sheet.npc and sight.is_gm)]
    sheets = [sheet_of(sight, sheet.id, language) for sheet in mine]
    pages = sorted(sight.every(Handout), key=lambda page: fold(page.name))
    anchors = {sheet.id: f"sheet-{number}" for number, sheet in enumerate(mine, 1)}
    anchors |= {page.id: f"page-{number}" for number, page in enumerate(pages, 1)}
    loose = Standalone(ledger.records.pictures(ledger.campaign.id).get, anchors)

    def page_of(page: Handout) -> Page:
        html = loose.html(environment.get_template("handouts/bare.html").render(sight=sight, id=page.id))
        return Page(anchors[page.id], page.name, "" if page.owner == GM else sight.seats[page.owner], html)

    emblem = plugin_of(sight.game).folder / "screens/static/emblem.svg"
    return environment.get_template("take_home/home.html").render(
        table=sight.name,
        game=sight.game,
        reader=sight.my_name,
        styles=_styles(sight.game),
        emblem=data_address("image/svg+xml", emblem.read_bytes()),
        sheets=[(anchors[each["id"]], each, each["portrait"] and loose.picture(each["portrait"])) for each in sheets],
        pages=list(map(page_of, pages)),
        pictures_left_out=loose.pictures_left_out,
        notes="\n".join(notebook.text for notebook in sight.every(Notebook)),
        recaps=[plain_recap(recap, language) for recap in every_recap(ledger)],
    )


def home_file(session: Session, language: Language, *, borrowed: bool = False) -> tuple[str, str]:
    """Its name and its content. `borrowed`, it leaves out what is the seat's alone."""
    with session.database.read(patient=True) as records:
        ledger = Ledger(records, session.table, session.own_seat)
        sight = Sight(ledger, borrowed=borrowed or session.borrowed)
        return f"{sight.name} {translate(sight.me.title, language)}", _drawn(ledger, sight, language)
