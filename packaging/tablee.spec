# PyInstaller's description of the app. `build.py` runs it.

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

import tablee

package = Path(tablee.__file__).parent
icon = str(Path(workpath).parent / "icon.png") if sys.platform != "linux" else None
# Alembic finds migrations by their path, so they go as files.
migrations = [(str(file), str("tablee" / file.parent.relative_to(package))) for file in package.glob("store/migrations/**/*.py")]
# A package compiled by mypyc, such as tomli, imports its shared part from C, where PyInstaller does not look.
compiled = [file.name.partition(".")[0] for file in package.parent.glob("*__mypyc.*")]
# Typefaces and icons are served from their packages, which are found by name.
looks = [folder.name for folder in package.parent.glob("fontpkg_*") if folder.suffix != ".dist-info"] + ["lucide"]

analysis = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    datas=[file for name in ("tablee", *looks) for file in collect_data_files(name)] + migrations,
    hiddenimports=collect_submodules("uvicorn") + compiled + looks,
    excludes=["mypy", "pip", "pkg_resources", "setuptools", "readline", "PIL.ImageTk"],
)
modules = PYZ(analysis.pure)


def program(name, *, console):
    return EXE(modules, analysis.scripts, [("X utf8", None, "OPTION")], name=name, console=console, icon=icon, exclude_binaries=True, upx=False)


# A program on Windows has a console or has none, so the Start menu gets one of its own.
programs = [program("tablee", console=True)]
if sys.platform == "win32":
    programs.append(program("tablee-window", console=False))
COLLECT(*programs, analysis.binaries, analysis.datas, name="Tablee", upx=False)
Path(workpath, "libraries.txt").write_text("".join(f"{source}\n" for _, source, _ in analysis.binaries), "utf-8")
