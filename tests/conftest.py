import os
import shutil

import pytest
from hypothesis import settings

from tablee.table.host import Host, Location
from tests.support import Dice, LiveServer, Party

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# Or the servers that tests start would sign in as the developer's own bot.
os.environ.pop("TABLEE_DISCORD_TOKEN", None)


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="count a skipped test as a failure")


def pytest_collection_modifyitems(items):
    for item in items:
        if "server" in item.fixturenames or "postgresql" in item.name:
            item.add_marker(pytest.mark.slow)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--fail-on-skip") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def dice():
    return Dice()


@pytest.fixture
def location(tmp_path):
    return Location.of(tmp_path)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrating a new one would take most of a test's time."""
    location = Location.of(tmp_path_factory.mktemp("empty"))
    location.open().close()
    return location.file


@pytest.fixture
def host(location, dice, empty_database):
    if not (location.url or location.file.exists()):
        shutil.copy(empty_database, location.file)
    with Host(location, draw=dice) as opened:
        yield opened


@pytest.fixture
def party(host):
    """`party("scholar")` opens a table with its GM, and Ana and Bob seated."""
    return lambda game, **settings: Party(host, game, settings)


@pytest.fixture
def server(host):
    with LiveServer(host) as running:
        yield running
