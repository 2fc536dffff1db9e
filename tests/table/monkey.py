"""A player who does anything: taps the buttons on their screen, and sends any action with plausible fields."""

import html
import json
import re
from dataclasses import replace

from tablee.engine.actions import Action
from tablee.engine.fields import Shape, describe
from tablee.web.ui.screen import Viewpoint, render
from tablee.web.ui.templating import game_files

WORDS = ["Alpha", "Bêta", "1d6", "2d4+1", "3"]
_UNWANTED = ("dice", "blind", "force")


def _value(field, sight, source):
    if field.many:
        return [_value(replace(field, many=False), sight, source) for _ in range(source.choice([1, 1, 2, 3]))]
    match field.shape:
        case Shape.GROUP:
            return _fields(field.members, sight, source)
        case Shape.REFERENCE:
            return source.choice(sight.choices(field.reference) or [("nobody",)])[0]
        case Shape.CHOICE:
            return source.choice(field.choices)[0]
        case Shape.FLAG:
            return source.random() < 0.5
        case Shape.NUMBER:
            low, high = -9 if field.low is None else field.low, 99 if field.high is None else field.high
            return source.choice([low, high, *(max(low, min(high, source.randint(-2, 6))) for _ in range(8))])
    return source.choice(WORDS)


def _fields(fields, sight, source):
    wanted = (field for field in fields if field.name not in _UNWANTED and (sight.is_gm or not field.gm_only))
    return {field.name: _value(field, sight, source) for field in wanted if field.required or source.random() < 0.3}


def plausible(kind, sight, source):
    return {"action": kind.action, **_fields(describe(kind), sight, source)}


def look_around(sight, source):
    """Draw the screen, on some sheet or page. Gives the actions of its buttons."""
    pages = [name[6:-5] for name in sorted(game_files(sight.game)) if re.fullmatch(r"pages/.*\.html", name)]
    sheets = [sheet.id for sheet in sight.of_kind("character")]
    picks = {"page": source.choice(pages)} if pages and source.random() < 0.4 else {}
    drawn = render(
        sight, Viewpoint(character=source.choice(sheets or [None]), picks=picks, cards=5), source.choice(["fr", "en"])
    )
    sent = (
        json.loads(html.unescape(found))
        for found in re.findall(r"data-send='([^']*)'", "".join(drawn.regions.values()))
    )
    return [action for action in sent if action["action"] not in ("undo", "remove")]


def any_request(sight, source, buttons=()):
    if sight.questions and source.random() < 0.7:
        asked = source.choice(sight.questions)
        answer = {"action": "answer", "question": asked.question}
        if asked.amount:
            return answer | {"amount": source.randint(asked.amount.low, min(asked.amount.high, asked.amount.low + 40))}
        return answer | ({"choice": source.choice(asked.offers).key} if asked.offers else {})
    if buttons and source.random() < 0.4:
        return source.choice(buttons)
    kind = source.choice([kind for kind in sight.requests.values() if issubclass(kind, Action)])
    extras = {"force": True} if sight.is_gm and source.random() < 0.2 else {}
    if "blind" in kind.model_fields and source.random() < 0.1:
        extras["blind"] = True
    return plausible(kind, sight, source) | extras
