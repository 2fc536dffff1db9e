"""Every page draws, for every seat, in both languages, whatever the table's rules."""

import pytest

from tablee.app import GAMES
from tablee.errors import Refusal
from tablee.games.ttgc.rules import Character, Rules
from tablee.games.ttgc.rules.character.hero import Hero
from tablee.games.ttgc.rules.summaries import notices_among
from tablee.locales import translate
from tablee.web.ui.screen import Viewpoint, render
from tablee.web.ui.templating import game_files

pytestmark = pytest.mark.slow

PAGES = ["", *sorted(name[6:-5] for name in game_files(GAMES["ttgc"]) if name.startswith("pages/"))]


def drawn(session, language="fr", **picks):
    with session.look() as sight:
        return "".join(render(sight, Viewpoint(picks=picks), language).regions.values())


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_demo_s_pages_draw_and_keep_its_hidden_foe_from_the_players(host, language):
    links = host.demo(GAMES["ttgc"], language)
    gm = host.authenticate(links.table, links.gm_token)
    player, newcomer = (host.authenticate(links.table, host.join(links.invite, name)) for name in ("Ana", "Bob"))
    player.act({"action": "claim", "character": "Sacha"})
    with gm.look() as sight:
        (warden,) = (sheet for sheet in sight.of_kind("character") if sheet.hidden)
        nodes = [sight.of_kind(kind)[-3].id for kind in ("gene", "skill")]
    assert warden.name in drawn(gm, language, page="fight")
    for page in PAGES:
        for node in nodes if page in ("genes", "skills") else [""]:
            assert drawn(gm, language, page=page, node=node)
            seen = drawn(player, language, page=page, node=node) + drawn(newcomer, language, page=page)
            assert warden.name not in seen
            assert warden.id not in seen


def test_the_order_of_play_gives_way_to_a_player_s_actions_on_their_turn(table):
    t = table("turn_order")
    t.hero(agilite=40)
    t.do("foes", name="Loup")
    t.do("fight")
    assert 'id="page-fight"' in drawn(t.ana.session, page="fight")
    t.next()
    assert 'id="arsenal"' in drawn(t.ana.session, page="fight")


def test_a_rule_that_is_off_is_absent_from_the_sheet(party):
    def sheet(**rules):
        table = party("ttgc", **rules)
        table.ana.act("character", name="Léa")
        assert all(drawn(table.gm.session, page=page) for page in PAGES)
        return drawn(table.ana.session)

    words = ("Pilotage", "Anti-aura", "Santé mentale", "Repos", "slots", "Jet de chance", "Précision")
    full = sheet(extension="xyord", options=["piloting", "sanity", "endurance", "inventory"], skill_model="standard")
    bare, third = sheet(), sheet(edition="3", options=["destiny"])
    assert [word for word in words if word not in full] == ["Jet de chance"]
    assert [word for word in words if word in bare] == ["Précision"]
    assert [word for word in words if word in third] == ["slots", "Jet de chance"]


def test_whoever_walks_onto_a_hidden_foe_shares_its_square_for_the_gm_alone(table):
    t = table("grid")
    t.hero("Brann")
    t.do("foes", name="Braise", hidden=True)
    t.do("fight")
    t.place("Braise", 3, 5)
    t.ana.act("move", character="Brann", x=3, y=5)
    assert [[token.square for token in t.map(seat).tokens] for seat in (t.gm, t.ana)] == [[(3, 5)] * 2, [(3, 5)]]


def test_every_dialog_opens_and_none_shows_a_player_the_gm_s_secrets(server, host):
    links = host.demo(GAMES["ttgc"], "fr")
    token = host.join(links.invite, "Ana")
    host.authenticate(links.table, token).act({"action": "claim", "character": "Sacha"})
    with host.authenticate(links.table, links.gm_token).look() as sight:
        ids = {each.name: each.id for each in sight.of_kind("character")}
        skill = sight.of_kind("skill")[0].id
    gm, player = server.client(links.gm_token), server.client(token)
    aimed = {"character": ids["Sacha"], "target": ids["Loup de suie 1"]}
    for name in (name[8:-5] for name in game_files(GAMES["ttgc"]) if name.startswith("dialogs/")):
        for query in (aimed, aimed | {"lore": skill, "npc": 1}):
            for client in (gm, player):
                response = client.get(f"/t/{links.table}/dialog/game/{name}", params=query)
                assert (response.status_code, client is player and "Veilleur" in response.text) == (200, False), name
    assert player.get(f"/t/{links.table}/dialog/game/edit", params={"character": ids["Maëlle"]}).status_code == 404
    unseen = aimed | {"target": ids["Le Veilleur"]}
    assert player.get(f"/t/{links.table}/dialog/game/aim", params=unseen).status_code == 404


def test_the_setting_s_page_tells_only_what_the_table_s_rules_use(table):
    words = ("possède l’aura", "santé mentale 80", "pilotage astral", "en déplacement", "de charge", "karma de base +2")
    for t, shown in (
        (table(), words[-1:]),
        (table("sanity", "piloting", "grid", "inventory", extension="xyord"), words),
    ):
        t.gm.act("sample")
        page = drawn(t.ana.session, page="library")
        assert tuple(word for word in words if word in page) == shown


def test_a_sheet_has_neither_precision_nor_chance_until_it_is_converted(table):
    t = table()
    t.ana.act("character", name="Léa", edition_3=True)
    assert "Précision" not in drawn(t.ana.session)
    with pytest.raises(Refusal) as refused:
        t.ana.act("test", character="Léa", stats=["chance"])
    assert refused.value.text("en") == "Léa has no Luck yet: convert the sheet first."


@pytest.mark.parametrize(
    ("state", "said"),
    [
        ({"surge": {"point": "dark", "karma_before": 0, "tour": 2, "revived": True}}, "tour 2 sur 3 · Revive utilisé"),
        ({"backlash": {"point": "light", "rounds": 2}}, "encore 2 tours : ni action"),
        ({"provoked_by": "loup"}, "la prochaine attaque vise Loup"),
        ({"openings": [{"cause": "riposte", "against": "loup"}]}, "Riposte possible contre Loup"),
        ({"hexes": [4]}, "Bonus retirés et −20"),
        ({"casting": {"name": "Nova", "rounds": 0}}, "Nova peut être libérée"),
        ({"sanity_points": 0}, "Folie"),
        ({"fm": 10}, "12 h de repos"),
    ],
)
def test_a_sheet_tells_what_weighs_on_it(state, said):
    hero = Hero(Character(name="Léa", **state), Rules(options=["sanity", "endurance"]))
    (notice,) = notices_among(hero, [Character(id="loup", name="Loup").outline()])
    assert said in " ".join(translate(notice, "fr").split())
    assert translate(notice, "en") != translate(notice, "fr")
