"""What this feature hands to the program."""

from pathlib import Path

from tablee.features.desktop.cli import window
from tablee.plugin import Feature

DESKTOP = Feature(Path(__file__).parent, commands={"window": window})
