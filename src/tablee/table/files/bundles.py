"""Several files that go together, as a folder or as its zip. A zip is never unpacked to disk."""

import os
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import BinaryIO, NamedTuple, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from tablee.errors import BadInput, Unavailable
from tablee.table.files.checks import MEGABYTE

MOST_FILES = 20_000
MOST_UNPACKED = 1_000 * MEGABYTE
MOST_LEVELS = 30
_MOST_ENTRIES = 10 * MOST_FILES
"""With those that are skipped, such as a `.git` folder."""
_ENTRY_MARK = b"PK\x01\x02"
_UTF8_NAME = 0x800
_ALREADY_PACKED = (".webp", ".png", ".jpg", ".jpeg")
_DAMAGED = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, NotImplementedError, OSError)

Files: TypeAlias = Iterable[tuple[str, bytes]]
"""Each path, with `/` between its folders, and its content."""


class _Member(NamedTuple):
    size: int
    read: Callable[[], bytes]


@dataclass(frozen=True)
class Bundle:
    _members: dict[str, _Member]

    @property
    def paths(self) -> list[str]:
        """Sorted and relative, with `/` between folders. Nothing whose name starts with a dot is among them."""
        return sorted(self._members)

    def __contains__(self, path: str) -> bool:
        return path in self._members

    def read(self, path: str, most: int) -> bytes:
        """Refused, unread, if it holds more than `most` bytes."""
        member = self._members[path]
        if member.size > most:
            raise BadInput("table.bundle.member_too_large", path=path[-120:], limit=max(1, most // MEGABYTE))
        try:
            return member.read()
        except _DAMAGED:
            raise BadInput("table.bundle.member_damaged", path=path[-120:]) from None


def _skipped(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _steps(path: str) -> tuple[str, ...]:
    """Windows' own tools write backslashes, and macOS writes accents apart from their letters."""
    parsed = PureWindowsPath(path)
    if path.startswith(("/", "\\")) or (parsed.drive and parsed.root) or ".." in parsed.parts:
        raise BadInput("table.bundle.outside", path=path[:120])
    steps = tuple(step for step in path.replace("\\", "/").split("/") if step not in ("", "."))
    if len(steps) > MOST_LEVELS or len(path) > 4_096:
        raise BadInput("table.bundle.too_deep", path=path[:120], limit=MOST_LEVELS)
    return tuple(unicodedata.normalize("NFC", step) for step in steps)


def _bundle(found: Iterable[tuple[str, _Member]]) -> Bundle:
    members: dict[str, _Member] = {}
    size = 0
    for name, member in found:
        steps = _steps(name)
        if not steps or any(map(_skipped, steps)):
            continue
        path = "/".join(steps)
        if path in members:
            raise BadInput("table.file.twice", name=path[-120:])
        members[path] = member
        size += member.size
        if len(members) > MOST_FILES:
            raise BadInput("table.bundle.too_many_files", limit=MOST_FILES)
        if size > MOST_UNPACKED:
            raise BadInput("table.bundle.too_large", limit=MOST_UNPACKED // MEGABYTE)
    return Bundle(members)


def _in_folder(root: Path) -> Iterator[tuple[str, _Member]]:
    """Links are not followed, since they may lead anywhere."""
    for folder, folders, names in os.walk(root):
        folders[:] = (name for name in folders if not _skipped(name))
        for file in (Path(folder, name) for name in names):
            if file.is_file() and not file.is_symlink():
                yield file.relative_to(root).as_posix(), _Member(file.stat().st_size, file.read_bytes)


def _name(info: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so. Windows writes its old code page, which is 850 in western Europe."""
    if info.flag_bits & _UTF8_NAME or info.filename != info.orig_filename:
        return info.filename
    written = info.filename.encode("cp437")
    try:
        return written.decode()
    except UnicodeDecodeError:
        return written.decode("cp850")


def _unzipped(archive: ZipFile, info: ZipInfo) -> bytes:
    """Asking for the declared size bounds the memory. A member that lied about it then fails its checksum."""
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise NotImplementedError
    with archive.open(info) as member:
        return member.read(info.file_size + 1)


def _opened_zip(file: Path) -> ZipFile:
    # Opening builds an object for each entry, so they are counted first.
    with file.open("rb") as opened:
        entries = sum(chunk.count(_ENTRY_MARK) for chunk in iter(partial(opened.read, MEGABYTE), b""))
    if entries > _MOST_ENTRIES:
        raise BadInput("table.bundle.too_many_files", limit=MOST_FILES)
    try:
        return ZipFile(file)
    except _DAMAGED:
        raise BadInput("table.bundle.not_a_zip") from None


@contextmanager
def open_bundle(path: Path) -> Iterator[Bundle]:
    try:
        if path.is_dir():
            yield _bundle(_in_folder(path))
            return
        with _opened_zip(path) as archive:
            members = (info for info in archive.infolist() if not info.filename.endswith(("/", "\\")))
            yield _bundle((_name(info), _Member(info.file_size, partial(_unzipped, archive, info))) for info in members)
    except OSError as error:
        raise Unavailable("cli.error.unreadable", file=str(path), cause=error.strerror or "") from error


def bundle_of_one(name: str, file: Path) -> Bundle:
    return _bundle([(name, _Member(file.stat().st_size, file.read_bytes))])


def write_zip(files: Files, target: BinaryIO) -> None:
    """It has no dates, so the same files give the same bytes."""
    with ZipFile(target, "w") as archive:
        for path, content in files:
            info = ZipInfo("/".join(_steps(path)))
            info.external_attr = 0o644 << 16
            archive.writestr(info, content, ZIP_STORED if path.endswith(_ALREADY_PACKED) else ZIP_DEFLATED)


def write_folder(files: Files, root: Path) -> None:
    """Other files that the folder holds stay."""
    try:
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        for path, content in files:
            file = root.joinpath(*_steps(path))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
    except OSError as error:
        raise Unavailable("cli.error.unwritable", file=str(root), cause=error.strerror or "") from error
