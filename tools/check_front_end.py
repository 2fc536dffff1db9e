"""Lint scripts and styles with Biome and templates with djLint, and type-check scripts with tsc."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
NODE_TOOLS = Path(sys.prefix, "node_modules", ".bin")
EXEMPT = frozenset(Path(__file__).with_name("front_end_exempt.txt").read_text("utf-8").splitlines())


def checked(*suffixes: str) -> list[str]:
    found = (path.relative_to(ROOT).as_posix() for path in (ROOT / "src").rglob("*") if path.suffix in suffixes)
    return sorted(path for path in found if path not in EXEMPT)


def passes(command: list[str | Path], files: list[str]) -> bool:
    return not files or subprocess.run([*command, *files], cwd=ROOT, check=False).returncode == 0


def types_hold() -> bool:
    """tsc follows imports into exempt scripts, which gives their types, and what it says of those is dropped."""
    command = [NODE_TOOLS / "tsc", "--checkJs", "--pretty", "false"]
    report = subprocess.run(command, cwd=ROOT, check=False, stdout=subprocess.PIPE, text=True).stdout
    # An error starts with its file, and goes on in indented lines.
    errors = report.replace("\n ", " ").splitlines()
    faults = [error for error in errors if error.partition("(")[0] not in EXEMPT]
    for fault in faults:
        print(fault)
    return not faults


def main() -> int:
    results = [
        passes([NODE_TOOLS / "biome", "ci", "--error-on-warnings"], checked(".js", ".css")),
        passes([sys.executable, "-m", "djlint", "--lint", "--quiet"], checked(".html")),
        types_hold(),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
