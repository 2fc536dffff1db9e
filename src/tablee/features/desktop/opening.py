"""Hand an address or a folder to the system."""

import os
import subprocess
import sys
from contextlib import suppress


def _outside_the_app() -> dict[str, str]:
    """A packaged app points the loader at its own libraries, which would break the browser."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    return environment


def hand_to_the_system(target: str) -> None:
    """The window also shows both, for a system that opens nothing."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.startfile(target)
        else:
            subprocess.Popen(["open" if sys.platform == "darwin" else "xdg-open", target], env=_outside_the_app())
