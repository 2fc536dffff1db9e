import pytest

from tablee.app import GAMES
from tablee.errors import BadInput, Forbidden, NotFound


def readers(table, words):
    return {name for name in ("gm", "ana", "bob", "cy") if words in getattr(table, name).text}


def card(seat, seq):
    with seat.session.look() as sight:
        return sight.card(seq)


@pytest.fixture
def table(party):
    table = party("ttgc")
    table.cy = table.join("Cy")
    return table


@pytest.mark.parametrize(
    ("sender", "to", "expected"),
    [
        ("gm", ["Ana"], {"gm", "ana"}),
        ("gm", ["ana", "BOB"], {"gm", "ana", "bob"}),
        ("ana", ["MJ"], {"gm", "ana"}),
        ("ana", ["GM"], {"gm", "ana"}),
        ("ana", ["Bob"], {"gm", "ana", "bob"}),
    ],
)
@pytest.mark.parametrize("action", ["say", "chat"])
def test_a_whisper_reaches_those_named_and_the_gm(table, action, sender, to, expected):
    getattr(table, sender).act(action, text="psst", to=to)
    assert readers(table, "psst") == expected
    assert table.gm.journal[-1]["secrecy"] == "secret"


def test_a_whisper_to_nobody_is_refused_rather_than_said_aloud(table):
    with pytest.raises(BadInput):
        table.gm.act("say", text="psst", to=[])
    with pytest.raises(NotFound):
        table.gm.act("say", text="psst", to=["Ana", "Zoé"])
    assert readers(table, "psst") == set()


def test_a_reply_goes_to_the_others_in_the_conversation(table):
    gm, ana, bob = (each.session.seat for each in (table.gm, table.ana, table.bob))
    seq = table.gm.act("say", text="psst", to=["Ana", "Bob"])
    assert [card(seat, seq).reply_to for seat in (table.gm, table.ana, table.bob)] == [(), (gm, bob), (gm, ana)]
    assert table.ana.journal[-1]["to"] == ["Ana", "Bob"]
    table.gm.act("dismiss", seat="Bob")
    assert card(table.ana, seq).reply_to == (gm,)
    assert card(table.gm, table.ana.act("say", text="psst", secret=True)).reply_to == (ana,)


def test_a_whisper_is_revealed_by_its_sender_and_its_undo_has_the_same_readers(table):
    seq = table.ana.act("say", text="psst", to=["Bob"])
    with pytest.raises(Forbidden):
        table.bob.act("reveal", entry=seq)
    table.ana.act("reveal", entry=seq)
    assert readers(table, "psst") == {"gm", "ana", "bob", "cy"}
    table.gm.act("say", text="oops", to=["Bob"])
    before = table.cy.journal
    table.gm.act("undo")
    assert (readers(table, "oops"), table.cy.journal) == ({"gm"}, before)


def test_whispered_dice_are_for_the_same_seats_and_blind_ones_stay_blind(table):
    table.ana.act("chat", text="1d1+41", to=["Bob"])
    assert readers(table, "Total: 42") == {"gm", "ana", "bob"}
    table.ana.act("chat", text="1d1+50", to=["Bob"], blind_dice=True)
    assert readers(table, "Total: 51") == {"gm"}


@pytest.mark.parametrize("game", GAMES)
def test_the_gm_speaks_as_anyone_on_stage(host, game):
    links = host.demo(GAMES[game], "fr")
    gm, ana = host.session(links.table), host.authenticate(links.table, host.join(links.invite, "Ana"))
    with gm.look() as sight:
        parts = [part for part in sight.voices if not part.veiled]
    assert parts
    for part in parts:
        seq = gm.act({"action": "say", "text": "Halte !", "character": part.id})
        with ana.look() as sight:
            assert sight.card(seq).author == part.name


def test_a_player_speaks_only_as_their_own_character_and_is_named_beside_it(table):
    table.ana.act("character", name="Léa")
    table.ana.act("say", text="Hello", character="lea")
    said = table.bob.journal[-1]
    assert (said["text"], said["by"]) == ("Léa: Hello", "Ana")
    with pytest.raises(Forbidden):
        table.bob.act("say", text="Hello", character="Léa")
    table.gm.act("say", text="In your head", character="Léa", to=["Bob"])
    assert readers(table, "Léa: In your head") == {"gm", "bob"}


def test_someone_hidden_is_only_a_voice_on_every_screen(table, server):
    table.gm.act("character", name="Morgane", npc=True, hidden=True)
    table.gm.act("say", text="Who goes there?", character="Morgane")
    assert table.gm.journal[-1]["text"] == "Morgane: Who goes there?"
    assert table.ana.journal[-1]["text"] == "A voice: Who goes there?"
    assert "Morgane" not in server.client(table.ana.token).get(f"/t/{table.links.table}").text
