"""The program: its games and its features. Importing this module installs them."""

from tablee.cli.main import main
from tablee.features.handouts.plugin import HANDOUTS
from tablee.features.odds.plugin import ODDS
from tablee.features.printing.plugin import PRINTING
from tablee.features.recap.plugin import RECAP
from tablee.features.search.plugin import SEARCH
from tablee.features.television.plugin import TELEVISION
from tablee.features.trial.plugin import TRIAL
from tablee.games.scholar.plugin import SCHOLAR
from tablee.games.sixieme.plugin import SIXIEME
from tablee.games.ttgc.plugin import TTGC
from tablee.plugin import Program, install
from tablee.table.state.games import GAMES

__all__ = ["GAMES", "PROGRAM", "main"]

PROGRAM = Program(
    games=(TTGC, SCHOLAR, SIXIEME),
    features=(SEARCH, RECAP, PRINTING, HANDOUTS, TRIAL, TELEVISION, ODDS),
)
install(PROGRAM)
