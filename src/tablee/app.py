"""The program: its games and its features. Importing this module installs them."""

from tablee.cli.main import main
from tablee.features.asking.plugin import ASKING
from tablee.features.backups.plugin import BACKUPS
from tablee.features.calls.plugin import CALLS
from tablee.features.cast.plugin import CAST
from tablee.features.desktop.plugin import DESKTOP
from tablee.features.discord_setup.plugin import DISCORD_SETUP
from tablee.features.exchange.plugin import EXCHANGE
from tablee.features.handouts.plugin import HANDOUTS
from tablee.features.invite.plugin import INVITE
from tablee.features.library.plugin import LIBRARY
from tablee.features.loot.plugin import LOOT
from tablee.features.manual.plugin import MANUAL
from tablee.features.map_screen.plugin import MAP_SCREEN
from tablee.features.maps.plugin import MAPS
from tablee.features.memory.plugin import MEMORY
from tablee.features.moment.plugin import MOMENT
from tablee.features.odds.plugin import ODDS
from tablee.features.printing.plugin import PRINTING
from tablee.features.random_tables.plugin import RANDOM_TABLES
from tablee.features.recap.plugin import RECAP
from tablee.features.scenes.plugin import SCENES
from tablee.features.search.plugin import SEARCH
from tablee.features.take_home.plugin import TAKE_HOME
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
    features=(
        SEARCH,
        RECAP,
        PRINTING,
        HANDOUTS,
        TRIAL,
        TELEVISION,
        ODDS,
        LIBRARY,
        SCENES,
        CAST,
        LOOT,
        ASKING,
        RANDOM_TABLES,
        MEMORY,
        TAKE_HOME,
        EXCHANGE,
        MAPS,
        MAP_SCREEN,
        DESKTOP,
        INVITE,
        BACKUPS,
        DISCORD_SETUP,
        MANUAL,
        MOMENT,
        CALLS,
    ),
)
install(PROGRAM)
