"""What this feature hands to the program."""

from pathlib import Path

from tablee.plugin import Feature

RANDOM_TABLES = Feature(Path(__file__).parent)
