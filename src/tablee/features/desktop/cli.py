"""`tablee window`, which is what the app runs when it is given no argument."""

import sys
from pathlib import Path

from tablee.cli.output import Lang, Whole
from tablee.cli.serve import DEFAULT_PORT
from tablee.errors import Unavailable

LOG = "tablee.log"
LARGEST_LOG = 1_000_000


def _log_to(file: Path) -> None:
    """A windowed program has no standard output, and the server could not start without one."""
    too_long = file.exists() and file.stat().st_size > LARGEST_LOG
    sys.stdout = sys.stderr = file.open("w" if too_long else "a", encoding="utf-8", buffering=1)


def window(*, port: Whole = DEFAULT_PORT, data: Path | None = None, lang: Lang) -> None:
    from tablee.features.desktop.background import Background
    from tablee.features.desktop.instance import Instance
    from tablee.table.host import Location

    try:
        from tablee.features.desktop.window import Window
    except ImportError:
        raise Unavailable("desktop.no_tk") from None

    location = Location.of(data)
    with Instance(location.file.parent) as instance:
        if not instance.is_first:
            instance.wake_the_first()
            return
        if sys.stdout is None:
            _log_to(location.file.with_name(LOG))
        Window(Background(location, port, lang), instance, lang).run()
