"""Who may do what. Every request passes here, from every door."""

from collections.abc import Hashable, Iterable
from functools import cache
from typing import Any, TypeVar

from tablee.engine.actions import Request
from tablee.engine.asides import without_asides
from tablee.engine.documents import GM, Document, Glance, Named, SeatId, Someone
from tablee.engine.fields import Field, Shape, describe
from tablee.engine.game import Game
from tablee.engine.model import ANYTHING, SOMEONE, Model, Reference
from tablee.errors import BadInput, Forbidden, NotFound
from tablee.locales import LANGUAGES, msg, translate
from tablee.names import LONGEST_TYPED, fold, matching, name_key
from tablee.table.state.deputies import Deputy
from tablee.table.state.documents import FormerSeat, Seat, editable_kinds, kinds_of
from tablee.table.state.ledger import Ledger
from tablee.table.state.links import full_name, last_step

M = TypeVar("M", bound=Model)
R = TypeVar("R", bound=Request)


def may_send(kind: type[Request], seat: SeatId) -> bool:
    return seat == GM or not kind.gm_only


def may_set(field: Field, seat: SeatId) -> bool:
    return seat == GM or not field.gm_only


def controls(seat: SeatId, holder: SeatId) -> bool:
    """The GM plays any character and answers any question."""
    return seat in (GM, holder)


def require_gm(seat: SeatId) -> None:
    if seat != GM:
        raise Forbidden("table.error.gm_only")


def check_sender(kind: type[Request], seat: SeatId) -> None:
    if kind.gm_only:
        require_gm(seat)


def check_fields(fields: Iterable[Field], seat: SeatId) -> None:
    for field in fields:
        if not may_set(field, seat):
            raise Forbidden("table.error.gm_only_field", field=field.label)


def authorize(request: R, ledger: Ledger) -> R:
    """The request with its names turned into ids, provided this seat may send it."""
    used = (field for field in describe(type(request)) if getattr(request, field.name) != field.default)
    check_fields(used, ledger.seat)
    return resolved(request, describe(type(request)), ledger)


def resolved(model: M, fields: Iterable[Field], ledger: Ledger) -> M:
    changes: dict[str, Any] = {}
    for field in fields:
        value = getattr(model, field.name)
        if value is not None and (field.reference or field.shape is Shape.GROUP):
            items = [
                look_up(item, field.reference, ledger) if field.reference else resolved(item, field.members, ledger)
                for item in (value if field.many else [value])
            ]
            changes[field.name] = tuple(items) if field.many else items[0]
    return model.edited(**changes) if changes else model


@cache
def _kinds_named(kind: str | None, game: Game) -> frozenset[str]:
    if kind is None:
        return frozenset(each.kind for each in editable_kinds(game))
    kinds = kinds_of(game).items()
    if kind == SOMEONE:
        return frozenset(name for name, each in kinds if issubclass(each, Someone))
    if kind == ANYTHING:
        named = (name for name, each in kinds if "name" in each.model_fields)
        return frozenset(named) - {Seat.kind, Deputy.kind, FormerSeat.kind}
    return frozenset([kind])


def candidates(reference: Reference, ledger: Ledger) -> list[Document | Glance]:
    """What this seat knows of, among the things that a reference can name."""
    kinds = _kinds_named(reference.kind, ledger.game)
    return _as_known(ledger.state.of_kinds(kinds), ledger)


def _as_known(documents: Iterable[Document], ledger: Ledger) -> list[Document | Glance]:
    seen = ledger.seen
    return [known for each in documents if (known := seen.documents.get(each.id) or seen.glances.get(each.id))]


def _names(thing: Document | Glance) -> list[str]:
    if thing.id == GM:
        return [translate(msg("table.gm"), language) for language in LANGUAGES]
    if isinstance(thing, Glance | Named | Seat):
        return [thing.name]
    return [translate(thing.title, language) for language in LANGUAGES]


_NAMELESS = None


def _spellings(document: Document) -> frozenset[Hashable]:
    if "name" not in type(document).model_fields:
        return frozenset([(_NAMELESS, document.kind)])
    # Players know a name without the GM's asides.
    return frozenset(fold(known) for name in _names(document) for known in (name, without_asides(name)))


def _namesakes(typed: str, reference: Reference, ledger: Ledger) -> list[Document | Glance]:
    """The few candidates that these words may name, found without walking the library."""
    kinds = _kinds_named(reference.kind, ledger.game)
    keys = (fold(typed[:LONGEST_TYPED]), *((_NAMELESS, kind) for kind in kinds))
    found = {each.id: each for key in keys for each in ledger.state.having(_spellings, key)}
    if typed in ledger.state:
        found[typed] = ledger.state[typed]
    return _as_known((each for each in found.values() if each.kind in kinds), ledger)


def _by_path(typed: str, reference: Reference, ledger: Ledger) -> set[str]:
    """`Acte 1/Le port`. The whole path wins over the end of a longer one. Only the GM knows of folders."""
    if ledger.seat != GM or "/" not in typed:
        return set()
    wanted = f"/{name_key(typed[:LONGEST_TYPED]).lstrip('/')}"
    found = (ledger.state[each.id] for each in _namesakes(last_step(typed), reference, ledger))
    paths = {each.id: f"/{name_key(full_name(ledger.state, each)).lstrip('/')}" for each in found}
    whole = {id for id, path in paths.items() if path == wanted}
    return whole or {id for id, path in paths.items() if path.endswith(wanted)}


def look_up(typed: str, reference: Reference, ledger: Ledger) -> str:
    """A hidden thing is refused in the same words as one that does not exist."""
    by_id = ledger.seen.documents.get(typed) or ledger.seen.glances.get(typed)
    allowed = by_id and (not reference.controlled or controls(ledger.seat, ledger.state[typed].holder))
    if by_id and allowed and by_id.kind in _kinds_named(reference.kind, ledger.game):
        return typed
    known = _namesakes(typed, reference, ledger)
    named = [(thing.id, name) for thing in known for name in _names(thing)]
    ids = {thing.id for thing in known if thing.id == typed} or {id for id, _ in matching(typed, named, lambda n: n[1])}
    ids = ids or _by_path(typed, reference, ledger)
    if not ids:
        keys = {"seat": "table.error.no_seat", "character": "table.error.no_character"}
        keys[SOMEONE] = keys["character"]
        raise NotFound(keys.get(reference.kind or "", "table.error.no_such_thing"), name=typed[:80])
    if reference.controlled:
        ids = {id for id in ids if controls(ledger.seat, ledger.state[id].holder)}
        if not ids:
            raise Forbidden("table.error.not_yours")
    # A namesake in the library does not stand in the way of one on stage.
    ids = {id for id in ids if ledger.state[id].listed} or ids
    if len(ids) > 1:
        raise BadInput("table.error.ambiguous", name=typed[:80], ids=tuple(sorted(ids)))
    return ids.pop()
