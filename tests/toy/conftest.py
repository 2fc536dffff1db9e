from dataclasses import replace

import pytest

from tablee.app import PROGRAM
from tablee.plugin import install
from tests.toy.plugin import DARE


@pytest.fixture(autouse=True)
def with_dare():
    install(replace(PROGRAM, games=(*PROGRAM.games, DARE)))
    yield
    install(PROGRAM)
