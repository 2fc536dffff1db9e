"""What this feature hands to the program."""

from pathlib import Path

from tablee.plugin import Feature


def _view() -> object:
    from tablee.features.asking import view

    return view


ASKING = Feature(Path(__file__).parent, view=_view)
