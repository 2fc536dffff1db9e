"""What this feature hands to the program."""

from pathlib import Path

from tablee.plugin import Feature

MOMENT = Feature(Path(__file__).parent)
