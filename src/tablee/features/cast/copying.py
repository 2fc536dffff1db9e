"""Numbered copies of a model, with its portrait and all that is written about it."""

from collections.abc import Collection, Iterator

from tablee.engine.documents import Document, Presence, Someone
from tablee.engine.maps.documents import Token
from tablee.engine.play import Play
from tablee.engine.presence import numbered
from tablee.features.cast.documents import description_id, notes_id
from tablee.table.state.games import game_of
from tablee.table.state.handouts import illustration_id


def _parts(play: Play, who: Someone) -> Iterator[Document]:
    for id in (illustration_id(who.id), description_id(who.id), notes_id(who.id)):
        if part := play.find(Document, id):
            yield part


def copies_of(play: Play, model: Someone, count: int, taken: Collection[str], extra_of: str = "") -> list[Someone]:
    """They wait off stage. Their numbers pass over the names that are `taken`."""
    blank = (
        game_of(play).staging.fresh(model).edited(id="", presence=Presence.OFF_STAGE, hidden=True, extra_of=extra_of)
    )
    copies = [play.add(blank.edited(name=name)) for name in numbered(model.name, count, taken)]
    for part in _parts(play, model):
        for copy in copies:
            play.add(part.edited(id=part.id.replace(model.id, copy.id), of=copy.id))
    return copies


def discard(play: Play, copy: Someone) -> None:
    tokens = (token for token in play.all(Token) if token.character == copy.id)
    for document in (*_parts(play, copy), *tokens, copy):
        play.remove(document)
