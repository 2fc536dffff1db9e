"""Build the app with the Python that runs this, where Tablée and PyInstaller are installed: `build.py WORK DIST`.

`TABLEE_BUNDLE` may name a folder that holds cloudflared and its `LICENSE`, for the app to carry.
"""

import os
import shutil
import sys
from pathlib import Path

import icon
import licences
import PyInstaller.__main__


def add_cloudflared(bundle: Path, app: Path) -> None:
    """Beside the program, where Tablée looks first. A missing file fails the build."""
    shutil.copy2(bundle / ("cloudflared.exe" if sys.platform == "win32" else "cloudflared"), app)
    (app / "licences" / "cloudflared").mkdir(parents=True)
    shutil.copy2(bundle / "LICENSE", app / "licences" / "cloudflared")


def build(work: Path, dist: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    icon.drawn().save(work / "icon.png")
    icon.drawn().save(work / "icon.ico")
    spec = Path(__file__).with_name("tablee.spec")
    PyInstaller.__main__.run([str(spec), "--noconfirm", "--log-level=WARN", f"--workpath={work}", f"--distpath={dist}"])
    app = dist / "Tablee"
    libraries = (work / "tablee" / "libraries.txt").read_text("utf-8").splitlines()
    licences.gather(app / "licences", list(map(Path, libraries)))
    if bundle := os.environ.get("TABLEE_BUNDLE"):
        add_cloudflared(Path(bundle), app)


if __name__ == "__main__":
    build(*(Path(argument).resolve() for argument in sys.argv[1:]))
