import pytest

from tablee.app import GAMES
from tablee.errors import TableeError

SECTIONS = {"ttgc": "talent", "scholar": "skill", "sixieme": "foe"}


def pack(game, *bodies):
    return "\n".join([f'game = "{game}"', *(f"[[{SECTIONS[game]}]]\n{body}" for body in bodies)]).encode()


def names(table):
    with table.gm.session.look() as sight:
        (shelf,) = (each for each in sight.game.shelves if each.name == SECTIONS[sight.game.key])
        return sorted(thing.name for thing in shelf.items(sight.documents))


@pytest.mark.parametrize("game", ["ttgc", "sixieme"])
def test_a_hidden_thing_stays_hidden_until_a_pack_says_otherwise(party, game):
    table = party(game)
    table.gm.session.import_pack(pack(game, 'name = "Sceau"\nhidden = true'))
    table.gm.session.import_pack(pack(game, 'name = "Sceau"'))
    assert "Sceau" not in str(table.ana.view) + table.ana.text
    table.gm.session.import_pack(pack(game, 'name = "Sceau"\nHidden = false'))
    assert "Sceau" in str(table.ana.view)


@pytest.mark.parametrize("game", GAMES)
def test_a_sign_tells_names_apart_and_case_and_accents_do_not(party, game):
    table = party(game)
    table.gm.session.import_pack(pack(game, 'name = "Soin"', 'name = "Feu"', 'name = "Feu+"', 'name = "Élan d’or"'))
    table.gm.session.import_pack(pack(game, 'name = "Soin+"', 'name = "elan  d\'OR"'))
    assert names(table) == ["Feu", "Feu+", "Soin", "Soin+", "elan d'OR"]


def test_a_reference_with_a_sign_does_not_find_the_name_without_it(party):
    with pytest.raises(TableeError, match=r"Soin\+"):
        party("ttgc").gm.session.import_pack(
            b'game = "ttgc"\n[[gene]]\nname = "Soin"\n[[gene]]\nname = "Vie"\nparents = "Soin+"'
        )


@pytest.mark.parametrize(
    "body",
    [
        'name = "A"\nperks = [{value = 5, stat = "force",}]',
        'name = "A"\nperks = [{\n  value = 5,  # Five.\n  stat = "force"\n}]',
        'name = "\\x41"\n[[talent.perks]]\nvalue = 5\nstat = "force"',
    ],
)
def test_toml_1_1_is_read(party, body):
    table = party("ttgc")
    table.gm.session.import_pack(pack("ttgc", body))
    assert [(perk["value"], perk["stat"]) for perk in table.gm["A"]["perks"]] == [(5, "force")]


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_no_break_spaces_are_kept_in_text_and_are_spaces_elsewhere(party, quotes):
    table, text = party("ttgc"), "Gain\u00a0: 5\u202f000 PO # à.b.c"
    body = f'name\u202f=\u00a0"A"  # l\'un "dit\ndescription\u00a0=\u00a0{quotes}{text}{quotes}\u00a0'
    table.gm.session.import_pack(pack("ttgc", body))
    assert table.gm["A"]["description"] == text


def test_a_description_may_hold_what_looks_like_toml(party):
    first, second = party("ttgc"), party("ttgc")
    text = 'Voir\n[[Le moulin]]\n"""\n\'\'\' \\ a.b.c.d.e.f.g.h.i.j.k.l.m.n.o.p.q.r.s\t"'
    first.gm.session.import_pack(pack("ttgc", 'name = "A"'))
    first.gm.act("edit", document="A", values={"description": text})
    second.gm.session.import_pack(first.gm.session.export_pack()[1].encode())
    assert second.gm["A"]["description"] == text


@pytest.mark.parametrize("game", GAMES)
def test_the_pack_of_an_empty_table_imports(party, game):
    table = party(game)
    table.gm.session.import_pack(table.gm.session.export_pack()[1].encode())
    assert "Content imported" in table.gm.journal[-1]["text"]


def test_default_rules_replace_another_table_s(party):
    table = party("sixieme", slots=9)
    table.gm.session.import_pack(party("sixieme").gm.session.export_pack()[1].encode())
    assert table.gm["settings"]["slots"] == 6


def test_namesakes_go_round_and_come_home_without_multiplying(party):
    game = "sixieme"
    first, second = party(game), party(game)
    first.gm.session.import_pack(pack(game, 'name = "Loup"', 'name = "Ours"', 'name = "Loup 2"'))
    first.gm.act("edit", document="Ours", values={"name": "loup"})
    exported = first.gm.session.export_pack()[1].encode()
    for table in (second, first):
        table.gm.session.import_pack(exported)
        assert names(table) == ["Loup", "Loup 2", "loup 3"]


def test_a_large_pack_and_a_large_character_go_round_over_http(party, server):
    first, second, third = party("ttgc"), party("ttgc"), party("ttgc")
    talents = [f'name = "T{number}"\ndescription = "{"🐉" * 12_000}"' for number in range(50)]
    first.gm.session.import_pack(pack("ttgc", *talents))
    first.gm.act("character", name="Léa", talents=[f"T{number}" for number in range(50)], force=True)
    for route, back, table in (("pack", "pack", second), ("characters/lea", "characters", third)):
        file = server.client(first.gm.token).get(f"/api/v1/tables/{first.links.table}/{route}").content
        assert len(file) > 2_400_000
        reply = server.client(table.gm.token).post(f"/api/v1/tables/{table.links.table}/{back}", content=file)
        assert reply.status_code == 200, reply.text
        assert table.gm["T49"]["description"] == "🐉" * 12_000
