"""The host sets the bot up on screen, against the loopback gateway."""

import gzip

import pytest

from tests.discord.gateway import TOKEN
from tests.discord.test_service import gateway  # noqa: F401
from tests.features.invite.cloud import eventually
from tests.support import LiveServer, exported

pytestmark = pytest.mark.slow


def laptop_at(server):
    client = server.client(Accept="text/html")
    client.follow_redirects = True
    client.get(f"/host/{server.host.host_token()}")
    return client


def shows(laptop, words):
    return eventually(lambda: words in (text := laptop.get("/discord").text) and text)


def test_a_pasted_token_starts_the_bot_stays_secret_and_outlives_a_restart(host, party, tmp_path, capfd, caplog):
    table, file = party("ttgc"), tmp_path / "discord-token.txt"
    with LiveServer(host) as server:
        laptop = laptop_at(server)
        assert "Reset Token" in laptop.get("/discord").text
        pasted = laptop.post("/discord", data={"token": f' "Bot {TOKEN}"\r\n'})
        connected = shows(laptop, "Tablée is connected")
    assert "oauth2/authorize?client_id=2&amp;scope=bot+applications.commands" in connected
    assert (file.read_text(), file.stat().st_mode & 0o777) == (TOKEN, 0o600)
    backup = gzip.decompress(host.database.back_up("manual").read_bytes())
    assert TOKEN.encode() not in backup + exported(table.gm.session)
    assert TOKEN not in "".join([pasted.text, str(pasted.url), connected, *capfd.readouterr(), caplog.text])

    with LiveServer(host) as server:
        laptop = laptop_at(server)
        shows(laptop, "Tablée is connected")
        for _ in range(2):
            assert "No bot yet" in laptop.post("/discord/remove").text
        dialog = server.client(table.gm.token).get(f"/t/{table.links.table}/dialog/discord").text
    assert ("is not connected" in dialog, file.exists()) == (True, False)


def test_a_refused_token_is_said_and_changed_with_no_restart(server, gateway, capfd):  # noqa: F811
    laptop = laptop_at(server)
    for token, words in (("the-wrong-token", "refuses this token"), (TOKEN, "is connected")) * 2:
        laptop.post("/discord", data={"token": token})
        assert token not in shows(laptop, words)
    assert len(gateway.identities) == 2
    assert "TABLEE_DISCORD_TOKEN" not in capfd.readouterr().err


def test_what_is_no_token_is_named_and_goes_nowhere(server, gateway, tmp_path):  # noqa: F811
    laptop = laptop_at(server)
    causes = dict.fromkeys(("1234567890123456789", "ab" * 32), "id or public key")
    causes |= dict.fromkeys(("", "two words here", "jeton-accentué", "line\nbreak-inside", "x" * 201), "not a bot")
    for pasted, cause in causes.items():
        reply = laptop.post("/discord", data={"token": pasted})
        assert (reply.status_code, cause in reply.text) == (422, True), pasted
    assert (gateway.sign_ins, (tmp_path / "discord-token.txt").exists()) == ([], False)


def test_the_variable_wins_and_is_not_the_screen_s_to_change(host, tmp_path, monkeypatch):
    (tmp_path / "discord-token.txt").write_text("an-older-token")
    monkeypatch.setenv("TABLEE_DISCORD_TOKEN", TOKEN)
    with LiveServer(host) as server:
        laptop = laptop_at(server)
        page = shows(laptop, "is connected")
        assert ("TABLEE_DISCORD_TOKEN" in page, 'name="token"' in page) == (True, False)
        replies = laptop.post("/discord", data={"token": "another-token"}), laptop.post("/discord/remove")
        assert ([reply.status_code for reply in replies], server.bot.state) == ([409, 409], "connected")


def test_without_the_extra_the_page_says_so_and_asks_for_no_token(host, monkeypatch):
    monkeypatch.setattr("tablee.discord.switch.find_spec", lambda name: None)
    with LiveServer(host) as server:
        page = laptop_at(server).get("/discord").text
    assert ("installed without Discord" in page, 'name="token"' in page) == (True, False)
