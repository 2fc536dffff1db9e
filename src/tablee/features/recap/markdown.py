"""A recap as Markdown that also reads well as plain text."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from tablee.dice.bars import bars
from tablee.locales import Language, decimal, msg, translate
from tablee.table.views.as_json import Json

BAR_WIDTH = 24

Say = Callable[[str], str]


def _text(words: str) -> str:
    """Users' words stay words. None of them starts a line, so only inline marks matter."""
    return re.sub(r"[\\`*_\[\]<>|#&~$]", r"\\\g<0>", " ".join(words.splitlines()))


def _sheet(sheet: Json, say: Say) -> Iterator[str]:
    yield f"### {_text(sheet['name'])} ({_text(sheet['player'])})"
    rows = [f"| | {say('before')} | {say('after')} |", "|-|-|-|"]
    for line in sheet["lines"]:
        after = f"**{_text(line['after'])}**" if line["changed"] else _text(line["after"])
        rows.append(f"| {_text(line['label'])} | {_text(line['before'])} | {after} |")
    yield "\n".join(rows)


def _roll(roll: Json) -> str:
    thrown = groupby(roll["dice"], lambda die: die["sides"])
    faces = ", ".join(f"d{sides} → " + " ".join(str(die["face"]) for die in dice) for sides, dice in thrown)
    told = (_text(roll[name]) for name in ("player", "occasion", "about", "outcome") if roll[name])
    heading = f"- **{roll['feat']}**"
    if faces:
        heading += f" ({faces})"
    return " · ".join([heading, *told])


def _chart(series: Json, say: Say, language: Language) -> str:
    counts = [each["count"] for each in series["bars"]]
    # A block for each die, for as long as they fit.
    drawn = bars(counts, min(BAR_WIDTH, max(counts)))
    rows = [(say("faces"), say("rolled"), say("expected"), "")]
    for each, bar in zip(series["bars"], drawn, strict=True):
        rows.append((each["faces"], str(each["count"]), decimal(round(100 * each["expected"]), language), bar))
    width = max(len(figure) for row in rows for figure in row[:3])
    lines = ("  ".join([*(figure.rjust(width) for figure in row[:3]), row[3]]).rstrip() for row in rows)
    return "\n".join(["```text", *lines, "```"])


def _paragraphs(recap: Json, say: Say, language: Language) -> Iterator[str]:
    yield f"# {_text(recap['table'])}" + (f" · {recap['evening']['title']}" if recap["evening"] else "")
    yield f"{recap['summary']} {_text(recap['version'])}"
    if recap["sheets"]:
        yield f"## {say('sheets')}"
        yield from (paragraph for sheet in recap["sheets"] for paragraph in _sheet(sheet, say))
        if any(sheet["private"] for sheet in recap["sheets"]):
            yield say("private")
    if recap["paliers"]:
        yield f"## {say('paliers')}"
        yield "\n".join(f"- ✓ {_text(won)}" for won in recap["paliers"])
    if recap["rolls"]:
        yield f"## {say('rolls')}"
        yield "\n".join(map(_roll, recap["rolls"]))
    if recap["dice"]:
        yield f"## {say('dice')}"
        yield recap["dice_hint"]
    for luck in recap["dice"]:
        yield f"### {_text(luck['player'])}"
        if luck["feats"]:
            yield " · ".join(f"{each['feat']} ×{each['count']}" for each in luck["feats"])
        for series in luck["series"]:
            yield f"**{series['title']}.** {_text(series['text'])}"
            yield _chart(series, say, language)


def markdown(recap: Json, language: Language) -> str:
    def say(name: str) -> str:
        return translate(msg(f"table.recap.{name}"), language)

    return "\n\n".join(_paragraphs(recap, say, language)) + "\n"
