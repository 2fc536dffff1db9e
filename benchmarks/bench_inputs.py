"""Time and memory of each reader on the worst input known, each in a process of its own under a memory cap."""

import json
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from PIL import Image

from tablee import dice
from tablee.app import GAMES
from tablee.discord.messages import literal
from tablee.discord.option_parser import read_options
from tablee.engine.asides import without_asides
from tablee.engine.fields import describe
from tablee.engine.wikilinks import without_links
from tablee.errors import TableeError
from tablee.features.search.finder import search
from tablee.table.acting.requests import requests_of
from tablee.table.files.characters import read_character
from tablee.table.files.checks import MAX_CONTENT_FILE, MEGABYTE
from tablee.table.files.imaging import prepare
from tablee.table.files.packs import read_pack
from tablee.table.host import Host, Location
from tablee.table.session import Session
from tablee.web.ui.prose import html_of

MEMORY_CAP = 500 * MEGABYTE
REFUSAL_SECONDS = 1
MOST_GROWTH = 3
"""Of the time, when an accepted input doubles. Quadratic work would give 4."""

PACK = b'game = "ttgc"\n[[talent]]\nname = "A"\n'

Reader = Callable[[bytes, Session], object]


def act(data: bytes, session: Session) -> object:
    return session.act(json.loads(data))


def look_for(data: bytes, session: Session) -> object:
    with session.recall(documents=True) as recall:
        return search(recall, data.decode(), "fr")


READERS: dict[str, Reader] = {
    "action": act,
    "search": look_for,
    "pack": lambda data, _: read_pack(data, "ttgc"),
    "character": lambda data, _: read_character(data, "ttgc"),
    "picture": lambda data, _: prepare(data),
    "dice": lambda data, _: dice.odds(data.decode()),
    "markdown": lambda data, _: html_of(without_links(without_asides(data.decode())), "table", "fr"),
    "Discord text": lambda data, _: literal(data.decode()),
    "Discord options": lambda data, _: read_options(data.decode(), describe(requests_of(GAMES["ttgc"])["ttgc.test"])),
}


def action(name: str, /, **fields: object) -> bytes:
    return json.dumps({"action": name, **fields}, ensure_ascii=False, separators=(",", ":")).encode()


def accents(count: int) -> str:
    return "a" + "\u0301" * (count // 2) + "\u0316" * (count // 2 - 1)


def character(content: list[object], **body: object) -> bytes:
    sheet = {"kind": "character", "version": 1, "body": {"id": "a", "name": "A", **body}}
    return json.dumps({"format": "tablee.character", "game": "ttgc", "character": sheet, "content": content}).encode()


def picture(format: str, mode: str, pixels: float, **options: object) -> bytes:
    file, side = BytesIO(), int(pixels**0.5)
    Image.new(mode, (side, side)).save(file, format, **options)
    return file.getvalue()


def talents(count: int) -> bytes:
    return PACK + b"".join(
        b'[[talent]]\nname = "T%d"\ndescription = "%b"\n' % (n, b"mot " * 3_000) for n in range(count)
    )


def refused() -> Iterator[tuple[str, str, bytes]]:
    yield "action", "140,000 accents said", action("say", text=accents(140_000))
    yield "action", "140,000 accents as a name", action("claim", character=accents(140_000))
    yield "action", "95,000 ligatures as a choice", action("character", name="A", elements=["\ufdfa" * 95_000])
    yield "action", "95,000 empty rows", action("character", name="A", bonuses=[{}] * 95_000)
    yield "action", "25,000 unknown fields", action("say", **dict.fromkeys(map(str, range(25_000)), 1))
    yield "search", "60,000 accents", accents(60_000).encode()
    yield "dice", "300,000 brackets", b"(" * 300_000
    yield "dice", "odds of 10000d1000000", b"10000d1000000"
    yield "Discord options", "600 options", b"secret=oui" * 600
    yield "pack", "a key of 16,000 parts", PACK + b"a" + b".a" * 16_000 + b" = 1"
    yield "pack", "19,000 dotted headings", PACK + b"".join(b"[a%d.b.c.d.e]\n" % n for n in range(19_000))
    yield "pack", "95,000 unknown fields", PACK + b"".join(b"a%d=1\n" % n for n in range(95_000))
    yield "pack", "100 MB of empty rows", PACK + b"perks = [" + b"{}," * 33_000_000
    yield "pack", "100 MB of empty headings", PACK + b"[[gene]]\n" * 11_000_000
    yield "pack", "one byte too many", b" " * (MAX_CONTENT_FILE + 1)
    yield "character", "100 MB of empty rows", b'{"a":[' + b"{}," * 33_000_000
    yield "character", "450,000 empty things", character([{}] * 450_000)
    yield "character", "450,000 empty techniques", character([], techniques=[{}] * 450_000)
    yield "character", "450,000 unknown fields", character([], **dict.fromkeys(map(str, range(450_000)), 1))
    yield "picture", "85 million pixels", picture("PNG", "1", 85e6)
    yield "picture", "a WebP of 21 million", picture("WEBP", "RGB", 21e6, lossless=True, method=0)


def markdown(unit: str, start: str = "") -> Callable[[float], bytes]:
    return lambda share: (start + unit * 50_000)[: int(50_000 * share)].encode()


ACCEPTED: list[tuple[str, str, Callable[[float], bytes]]] = [
    ("action", "notes of accents", lambda share: action("notes", text=accents(int(50_000 * share)))),
    ("markdown", "words", markdown("mot ")),
    ("markdown", "[", markdown("[")),
    ("markdown", "![", markdown("![")),
    ("markdown", "[a](", markdown("[a](")),
    ("markdown", "emphasis", markdown("**a*")),
    ("markdown", "deep quote", markdown("a\n", start=">" * 99)),
    ("markdown", "wide tables", markdown("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n")),
    ("markdown", "asides", markdown("a%%b%%<i hidden></i>")),
    ("Discord text", "empty lines", markdown("\n")),
    ("pack", "5,000 longest talents", lambda share: talents(int(5_000 * share))),
    ("picture", "PNG, 51 million pixels", lambda share: picture("PNG", "RGBA", 51e6 * share, compress_level=1)),
    (
        "picture",
        "JPEG, 51 million",
        lambda share: picture("JPEG", "RGB", 51e6 * share, progressive=True, subsampling=0),
    ),
    ("picture", "WebP, 20 million", lambda share: picture("WEBP", "RGBA", 20e6 * share, lossless=True, method=0)),
]


@dataclass(frozen=True)
class Cost:
    refused: bool
    seconds: float
    megabytes: int
    """The whole process at its peak."""


def read_once(reader: str, file: Path) -> Cost:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    with Host(Location.of(file.parent)) as host:
        session, data = host.session(host.create("Bench", GAMES["ttgc"]).table), file.read_bytes()
        start, was_refused = time.process_time(), False
        try:
            READERS[reader](data, session)
        except TableeError:
            was_refused = True
        seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1_024)
    return Cost(was_refused, seconds, peak // MEGABYTE)


def main() -> bool:
    met = True
    # A process forked from this one would inherit its peak.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tablee.table.host", "tablee.web.ui.prose"])
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:

        def cost_of(reader: str, data: bytes) -> Cost:
            file = Path(folder) / "input"
            file.write_bytes(data)
            return pool.submit(read_once, reader, file).result()

        def report(title: str, cost: Cost, *, within: bool, more: str = "") -> None:
            nonlocal met
            met &= within
            print(
                f"{title:46}{cost.seconds:7.2f} s{cost.megabytes:6} MB{more}{'' if within else '  MISSED'}", flush=True
            )

        print(f"\nRefusals, within {REFUSAL_SECONDS} s of CPU and {MEMORY_CAP // MEGABYTE} MB")
        for reader, title, data in refused():
            cost = cost_of(reader, data)
            report(f"{reader}: {title}", cost, within=cost.refused and cost.seconds < REFUSAL_SECONDS)
        print(f"\nAt the limit, and against half of it: at most {MOST_GROWTH}× the time")
        for reader, title, make in ACCEPTED:
            half, whole = (cost_of(reader, make(share)) for share in (0.5, 1))
            # Below a tenth of a second, the clock's noise is all that a ratio would show.
            growth = whole.seconds / max(half.seconds, 0.1)
            report(
                f"{reader}: {title}", whole, within=not whole.refused and growth <= MOST_GROWTH, more=f"{growth:6.1f}×"
            )
    return met


if __name__ == "__main__":
    sys.exit(not main())
