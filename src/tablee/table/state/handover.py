"""A player reads and rewrites all of their own sheet, so the GM's asides leave it when it becomes theirs."""

from collections.abc import Callable, Iterable

from tablee.engine.asides import part_from_asides
from tablee.engine.documents import GM, GM_ONLY, Document, SeatId, Sheet
from tablee.engine.model import LONGEST_PROSE
from tablee.engine.notes import Note, Role
from tablee.engine.play import State
from tablee.locales import msg
from tablee.names import name_key, unused_name
from tablee.table.state.handouts import Handout


def _pages(asides: list[str]) -> list[str]:
    """As few as hold them, each whole."""
    pages = [asides[0]]
    for aside in asides[1:]:
        if len(pages[-1]) + len(aside) + 2 > LONGEST_PROSE:
            pages.append(aside)
        else:
            pages[-1] += f"\n\n{aside}"
    return pages


def set_aside(
    changed: Iterable[str], before: State, after: State, seat: SeatId, new_id: Callable[[], str]
) -> tuple[dict[str, Document], list[Note]]:
    """The writes that move them to a private handout, and what the GM is told of it."""
    writes: dict[str, Document] = {}
    notes = []
    for id in changed:
        sheet, earlier = after.get(id), before.get(id)
        if not isinstance(sheet, Sheet) or sheet.holder == GM:
            continue
        handed_over = earlier is not None and earlier.holder == GM
        if seat != GM and not handed_over:
            continue
        plain, asides = part_from_asides(sheet, since=None if handed_over else earlier)
        if not asides:
            continue
        writes[id] = plain.model_copy(update={"name": sheet.name})
        for text in _pages(asides):
            pages = (each for each in (*after.values(), *writes.values()) if isinstance(each, Handout))
            taken = {name_key(page.name) for page in pages if page.owner == GM}
            handout = Handout(id=new_id(), name=unused_name(sheet.name, taken), text=text)
            writes[handout.id] = handout
            moved = msg("table.handout.set_aside", name=sheet.name, handout=handout.name)
            notes.append(Note(moved, Role.REMINDER, audience=GM_ONLY))
    return writes, notes
