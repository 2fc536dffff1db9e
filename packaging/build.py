"""Build the app with the Python that runs this, where Tablée and PyInstaller are installed: `build.py WORK DIST`."""

import sys
from pathlib import Path

import icon
import licences
import PyInstaller.__main__


def build(work: Path, dist: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    icon.drawn().save(work / "icon.png")
    icon.drawn().save(work / "icon.ico")
    spec = Path(__file__).with_name("tablee.spec")
    PyInstaller.__main__.run([str(spec), "--noconfirm", "--log-level=WARN", f"--workpath={work}", f"--distpath={dist}"])
    app = dist / "Tablee"
    libraries = (work / "tablee" / "libraries.txt").read_text("utf-8").splitlines()
    licences.gather(app / "licences", list(map(Path, libraries)))


if __name__ == "__main__":
    build(*(Path(argument).resolve() for argument in sys.argv[1:]))
