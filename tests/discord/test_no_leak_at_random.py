"""Random play over every action: whatever the secrets are, the channel and a member read the same."""

import pytest

from tablee.app import GAMES
from tests.discord.simulator import Server
from tests.twin_evenings import WORDS, TwinEvenings, assert_alike


@pytest.mark.parametrize("game", GAMES)
def test_two_evenings_that_differ_by_their_secrets_look_alike_on_discord(host, dice, monkeypatch, game):
    evenings = TwinEvenings(host, dice, monkeypatch, seed=7, steps=40)

    def received(which):
        evenings.begin(which)
        with Server(host) as guild:
            guild.open(game, demo=True)
            for requests, _ in evenings.play():
                guild.wait()
                read = guild.text, guild.ana.slash("status").text, guild.ana.suggestions("attack", "target")
                yield requests, evenings.compared(read)
            assert WORDS[which] in guild.gm.web.text

    assert_alike(list(received(0)), list(received(1)))
