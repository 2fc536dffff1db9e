import unicodedata

import pytest

from tablee.app import GAMES
from tablee.errors import BadInput, Conflict, Forbidden, NotFound, Refusal, Unauthorized
from tests.support import DRAGON


@pytest.fixture
def table(party):
    table = party("ttgc")
    table.ana.act("character", name=DRAGON)
    return table


@pytest.mark.parametrize("typed", [DRAGON, "coeur d'elan", "  CŒUR  D’ÉLAN ", unicodedata.normalize("NFD", DRAGON)])
def test_a_name_is_found_as_people_type_it(table, typed):
    table.ana.act("test", character=typed, stats=["force"], dice=[30])
    assert f"{DRAGON} tests Strength" in table.bob.text


def test_tables_and_seats_are_found_the_same_way(host):
    links = host.create(DRAGON, GAMES["ttgc"])
    token = host.join(links.invite, DRAGON)
    assert host.session("coeur d'elan", "coeur d'elan") == host.authenticate(links.table, token)


def test_namesakes_are_told_apart_by_whose_they_are_or_else_by_id(table):
    table.bob.act("character", name=DRAGON)
    table.bob.act("test", character=DRAGON, stats=["force"], dice=[42])
    assert (table.ana[DRAGON]["karma"], table.bob[DRAGON]["karma"]) == (0, -2)
    with pytest.raises(BadInput, match=table.bob[DRAGON]["id"]):
        table.gm.act("karma", character=DRAGON, shift=1)


@pytest.mark.parametrize(
    ("action", "fields", "error", "words"),
    [
        ("test", {"character": "Nobody", "stats": ["force"]}, NotFound, "No character is called “Nobody”"),
        ("test", {"character": DRAGON, "stats": ["force"]}, Forbidden, "not yours"),
        ("edit", {"document": DRAGON, "values": {"pv": 0}}, Forbidden, "not yours"),
        ("edit", {"document": "settings", "values": {"edition": "3"}}, Forbidden, "not yours"),
        ("karma", {"character": DRAGON, "shift": 1}, Forbidden, "Only the GM"),
        ("claim", {"character": DRAGON}, Conflict, "free to claim"),
        ("character", {"name": "Tom", "hidden": True}, Forbidden, "Only the GM can set"),
        ("character", {"name": "Tom", "stats": {"force": 99}}, Refusal, "from 20 to 80"),
        ("character", {"name": "Tom", "stats": {"force": 99}, "force": True}, Forbidden, "Only the GM can set"),
        ("character", {"name": "Tom", "stats": {"force": "big"}}, BadInput, "“Stats › Strength” needs a whole number"),
        ("character", {"name": " "}, BadInput, "“Name” is required"),
        ("character", {"nom": "Tom"}, BadInput, "no field “nom”"),
        ("roll", {"expression": "1d20", "dice": [21]}, BadInput, "A d20 cannot show 21"),
        ("roll", {"expression": "1d20", "dice": [1, 2]}, BadInput, "Too many dice"),
        ("say", {"text": "a" * 4001}, BadInput, "at most 4000"),
        ("answer", {"question": 1, "choice": "keep"}, Conflict, "no longer waiting"),
        ("dance", {}, BadInput, "no action “dance”"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(table, action, fields, error, words):
    before = table.gm.view, table.gm.journal
    with pytest.raises(error) as refused:
        table.bob.act(action, **fields)
    assert words in refused.value.text("en")
    assert refused.value.text("fr") != refused.value.text("en")
    assert (table.gm.view, table.gm.journal) == before


def test_the_gm_sets_any_value_and_it_is_logged(table):
    table.gm.act("edit", document="coeur d'elan", values={"karma": -7, "stats.force": 99})
    assert table.ana.journal[-1]["text"] == f"The GM edits “{DRAGON}”\nStrength: 50 → 99\nKarma: 0 → −7"
    assert table.ana[DRAGON]["stats"]["force"] == 99


def test_a_player_corrects_their_own_sheet_within_the_rules(table):
    table.ana.act("edit", document=DRAGON, values={"stats": {"force": 60}})
    assert "Strength: 50 → 60" in table.gm.text
    with pytest.raises(Forbidden):
        table.ana.act("edit", document=DRAGON, values={"karma": 10})
    with pytest.raises(Refusal):
        table.ana.act("edit", document=DRAGON, values={"stats.force": 99})


def test_two_edits_stand_together_unless_they_are_of_the_same_value(table):
    table.gm.act("edit", document=DRAGON, values={"pv": 200}, seen={"pv": "250"})
    table.ana.act("edit", document=DRAGON, values={"pm": 100}, seen={"pm": "250"})
    with pytest.raises(Conflict, match="200"):
        table.ana.act("edit", document=DRAGON, values={"pv": 240}, seen={"pv": "250"})
    assert (table.ana[DRAGON]["pv"], table.ana[DRAGON]["pm"]) == (200, 100)


def test_the_gm_creates_plays_and_assigns_a_character(table):
    table.gm.act("character", name="Tom", stats={"force": 99}, force=True)
    table.gm.act("test", character="Tom", stats=["force"], dice=[42])
    table.gm.act("assign", character="Tom", seat="bob")
    assert table.bob["Tom"]["karma"] == -2


def test_five_foes_take_one_step_and_later_ones_carry_on_the_count(table):
    table.gm.act("character", name="Wolf", npc=True, copies=5)
    table.gm.act("character", name="Wolf", npc=True, copies=2)
    wolves = [glance for glance in table.ana.view["glances"] if glance["npc"]]
    assert [(wolf["name"], wolf["condition"]) for wolf in wolves] == [(f"Wolf {n}", "Unhurt") for n in range(1, 8)]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_demo_s_character_goes_to_the_first_who_claims_it(host, game, language):
    links = host.demo(GAMES[game], language)
    ana, bob = (host.authenticate(links.table, host.join(links.invite, name)) for name in ("Ana", "Bob"))
    with ana.look() as sight:
        offered = [each for each in sight.outlines("character") if each.offered]
    assert len(offered) == 3
    ana.act({"action": "claim", "character": offered[0].name})
    with pytest.raises(Conflict):
        bob.act({"action": "claim", "character": offered[0].name})


@pytest.mark.parametrize(("typed", "text"), [("2d1+3", "Total: 5"), ("/r 1d1", "Total: 1"), ("12", "Ana: 12")])
def test_the_chat_box_rolls_what_is_dice_and_says_the_rest(table, typed, text):
    table.ana.act("chat", text=typed)
    assert table.bob.journal[-1]["text"].endswith(text)


@pytest.mark.parametrize("name", ["ANA", "Àna ", "MJ"])
def test_a_name_cannot_be_taken_twice(table, name):
    with pytest.raises(Conflict):
        table.join(name)


@pytest.mark.parametrize("allow", [True, False])
def test_a_returning_player_waits_for_the_gm_and_adds_nothing_to_the_pot(party, host, allow):
    table = party("sixieme")
    token = host.knock(table.links.invite, table.ana.session.seat)
    with pytest.raises(Unauthorized):
        host.authenticate(table.links.table, token)
    (knock,) = (each for each in table.gm.view["documents"] if each["kind"] == "knock")
    assert knock["code"] == host.knock_code(token)
    table.gm.act("admit", knock=knock["id"], allow=allow)
    if allow:
        assert host.authenticate(table.links.table, token) == table.ana.session
    else:
        assert host.credential(token) is None
    assert table.gm["pot"]["dice"] == 7


def test_nobody_knocks_for_the_gm_s_seat(table, host):
    with pytest.raises(NotFound):
        host.knock(table.links.invite, "gm")


def test_tokens_are_stored_hashed(table, host):
    stored = b"".join(file.read_bytes() for file in host.database.path.parent.iterdir())
    assert table.links.invite.encode() in stored
    assert not any(seat.token.encode() in stored for seat in (table.gm, table.ana))


def test_joining_twice_with_one_long_key_takes_one_seat(table, host):
    assert len({host.join(table.links.invite, "Eve", key="k" * 16) for _ in range(2)}) == 1
    for name, key in (("Eve", "other" * 4), ("Eve", "k")):
        with pytest.raises(Conflict):
            host.join(table.links.invite, name, key=key)
    with pytest.raises(BadInput):
        table.join("\u200b")


def test_an_edited_list_is_logged_by_the_rows_that_changed_in_words(party):
    table = party("scholar")
    table.ana.act("character", name="Léa", skills=[{"skill": "survie"}, {"skill": "histoire", "level": 2}])
    values = {
        "skills": [{"skill": "survie"}, {"skill": "histoire", "level": 3}],
        "wounds": [{"severity": "serious", "location": "head", "treated": True}],
        "magazines": [{"weapon": "arc_court", "jam": 2}],
    }
    table.gm.act("edit", document="Léa", values=values)
    assert table.gm.journal[-1]["text"].splitlines()[1:] == [
        "Skills: History Level 2 → History Level 3",
        "Wounds: — → serious head Treated",
        "Magazines: — → Short bow Jam 2",
    ]
