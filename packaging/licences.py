"""Copy the licences of all that the app carries: its Python packages, Python itself, and the system's libraries."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

_LICENCE = re.compile("licen[cs]e|copying|notice|authors", re.IGNORECASE)
_ONLY_BUILD = {"altgraph", "macholib", "pefile", "pip", "setuptools", "tablee", "wheel"}

Found = Iterator[tuple[str, list[Path]]]


def _of_packages() -> Found:
    for package in distributions():
        if package.name.lower() not in _ONLY_BUILD:
            named = (
                file
                for file in package.files or ()
                if _LICENCE.search(str(file)) and file.suffix not in (".py", ".pyc")
            )
            # Some give their licence only by name, in their metadata.
            described = (file for file in package.files or () if file.name == "METADATA")
            yield f"{package.name}-{package.version}", [Path(file.locate()) for file in list(named) or described]


def _of_python() -> Found:
    folders = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    yield "Python", [file for folder in folders for file in folder.glob("LICENSE*")]
    for terms in Path(sys.base_prefix).glob("tcl/tk*/license.terms"):
        yield "Tcl-Tk", [terms]


def _of_conda_packages() -> Found:
    """`windows.sh` leaves each one's licences beside its record."""
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        texts = record.with_suffix(".licences").rglob("*")
        yield json.loads(record.read_text("utf-8"))["name"], [file for file in texts if file.is_file()]


def _of_debian_libraries(libraries: list[Path]) -> Found:
    system = [f"*/{file.resolve().name}" for file in libraries if file.parts[1] in ("lib", "usr")]
    if system and shutil.which("dpkg"):
        listing = subprocess.run(["dpkg", "--search", *system], capture_output=True, text=True).stdout
        for package in sorted({line.partition(":")[0] for line in listing.splitlines()}):
            yield package, list(Path("/usr/share/doc", package).glob("copyright"))


def gather(folder: Path, libraries: list[Path]) -> None:
    for name, files in (*_of_packages(), *_of_python(), *_of_conda_packages(), *_of_debian_libraries(libraries)):
        for number, file in enumerate(files):
            (folder / name).mkdir(parents=True, exist_ok=True)
            copy = folder / name / file.name
            shutil.copyfile(file, copy.with_name(f"{number}-{file.name}") if copy.exists() else copy)
