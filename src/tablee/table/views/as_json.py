"""What a seat sees, as plain JSON values: the API, the command line and the library all return these."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from tablee.engine.actions import Request, Rolling
from tablee.engine.fields import Field, describe
from tablee.engine.notes import Note, Role, note_text
from tablee.locales import Language, translate
from tablee.table.seats.permissions import may_set
from tablee.table.session import Session
from tablee.table.views.sight import Asked, Card, Sight

Json: TypeAlias = dict[str, Any]


def _note(note: Note, language: Language) -> Json:
    dice = [{"sides": die.sides, "face": die.face, "marks": list(die.marks)} for die in note.dice]
    return {"role": note.role.value, "text": note_text(note, language), "dice": dice}


def entry(card: Card, language: Language) -> Json:
    author = translate(card.author, language)
    notes = [_note(note, language) for note in card.notes]
    text = "\n".join(note["text"] for note in notes)
    return {
        "seq": card.seq,
        "text": f"{author}: {text}" if card.of(Role.SPEECH) else text,
        "root": card.root,
        "at": card.at,
        "author": author,
        "by": translate(card.speaker.by, language) or None,
        "to": [translate(name, language) for name in card.speaker.to],
        "action": card.action,
        "secrecy": card.secrecy.value,
        "undone": card.undone,
        "real_dice": card.real_dice,
        "notes": notes,
    }


def question(asked: Asked, language: Language) -> Json:
    return {
        "question": asked.question,
        "root": asked.root,
        "seat": asked.seat,
        "text": translate(asked.text, language),
        "dice": {"sides": asked.sides, "count": asked.count} if asked.count else None,
        "amount": asked.amount and vars(asked.amount),
        "unavailable": asked.obstacle and translate(asked.obstacle, language),
        "choices": [
            {
                "choice": offer.key,
                "label": translate(offer.label, language),
                "chance": None if offer.chance is None else str(offer.chance),
                "unavailable": offer.obstacle and translate(offer.obstacle, language),
            }
            for offer in asked.offers
        ],
    }


def view(sight: Sight, language: Language) -> Json:
    return {
        "table": sight.id,
        "name": sight.name,
        "game": sight.game.key,
        "seat": sight.seat,
        "deputy": sight.deputy,
        "invite": sight.invite,
        "seats": [{"id": id, "name": translate(name, language)} for id, name in sight.seats.items()],
        "documents": [{"kind": kept.kind, **kept.model_dump(mode="json")} for kept in sight.documents.values()],
        "glances": [
            glance.model_dump() | {"condition": glance.condition and translate(glance.condition, language)}
            for glance in sight.glances.values()
            if glance.id not in sight.seats
        ],
        "questions": [question(asked, language) for asked in sight.questions],
    }


def _field(field: Field, seat: str, language: Language) -> Json:
    return {
        "name": field.name,
        "label": translate(field.label, language),
        "type": field.shape.value,
        "required": field.required,
        "many": field.many,
        "choices": [key for key, _ in field.choices],
        "fields": [_field(member, seat, language) for member in field.members if may_set(member, seat)],
    }


def action(kind: type[Request], seat: str, language: Language) -> Json:
    fields = sorted(describe(kind), key=lambda field: not field.required)
    return {
        "action": kind.action,
        "label": translate(kind.label(), language),
        "odds": issubclass(kind, Rolling),
        "fields": [_field(field, seat, language) for field in fields if may_set(field, seat)],
    }


def actions(sight: Sight, language: Language) -> list[Json]:
    return [action(kind, sight.seat, language) for kind in sight.requests.values()]


def outcome(sight: Sight, seq: int, language: Language) -> Json:
    """The entry that an action made, and the question it now puts to this seat."""
    waiting = (question(asked, language) for asked in sight.questions if asked.question == seq)
    return entry(sight.step(seq), language) | {"question": next(waiting, None)}


def journal(sight: Sight, after: int, language: Language) -> list[Json]:
    return [entry(card, language) for card in sight.journal(after)]


def whole_journal(session: Session, after: int, language: Language) -> Iterator[Json]:
    while True:
        with session.look() as sight:
            page = journal(sight, after, language)
        if not page:
            return
        yield from page
        after = page[-1]["seq"]
