import json

import pytest

from tablee.app import GAMES
from tablee.features.handouts.completion import offers
from tests.features.handouts.reading import get, words


@pytest.fixture
def table(party, server):
    table = party("ttgc")
    table.read = lambda seat, name: get(server, seat, name).json()
    return table


def rename(table, old, new):
    table.gm.act("handout", handout=old, name=new, text=table.gm[old]["text"])


def leads_to(table, page):
    with table.gm.session.look() as sight:
        return [each.id for each in sight.reader.links(table.gm[page]["id"])]


@pytest.mark.parametrize("made_first", [True, False])
def test_a_link_survives_a_rename_and_a_new_bearer_of_the_old_name(table, made_first):
    pages = [{"name": "Le port"}, {"name": "Plan", "text": "Voir [[le PORT]] et [[Le port|là-bas]]."}]
    for page in pages if made_first else reversed(pages):
        table.gm.act("handout", **page)
    assert words(table.read(table.gm, "Plan")["html"]) == "Voir le PORT et là-bas."
    rename(table, "Le port", "Le repaire")
    table.gm.act("handout", name="Le port")
    table.gm.act("write_text", document="Plan", text="Voir [[le PORT]] et [[Le port|là-bas]], ce soir.")
    plan = table.read(table.gm, "plan")
    assert (words(plan["html"]), plan["links"]) == ("Voir Le repaire et là-bas, ce soir.", ["Le repaire"])
    assert [table.read(table.gm, name)["backlinks"] for name in ("Le repaire", "Le port")] == [["Plan"], []]


def test_a_reader_gets_the_typed_words_and_no_id_until_the_target_is_shown(table, server):
    table.gm.act("handout", name="Le meunier")
    table.gm.act("handout", name="Lettre", text="Signé [[Le meunier|un ami]], près de [[Le meunier]].")
    table.gm.act("show_handout", handout="Lettre")
    rename(table, "Le meunier", "Le traître")
    letter, id = table.read(table.ana, "Lettre"), table.gm["Le traître"]["id"]
    assert (letter["html"], letter["links"]) == ("<p>Signé un ami, près de Le meunier.</p>", [])
    assert id not in json.dumps(table.ana.view)
    hidden, absent = (get(server, table.ana, name) for name in ("Le traître", "Personne"))
    assert (hidden.status_code, hidden.text.replace("Le traître", "Personne")) == (404, absent.text)

    table.gm.act("show_handout", handout="Le traître", to=["Ana"])
    assert f'data-thing="{id}">un ami</a>' in table.read(table.ana, "Lettre")["html"]
    assert table.read(table.bob, "Lettre") == letter


@pytest.mark.parametrize("game", GAMES)
def test_a_link_leads_to_a_character_once_it_is_known(party, server, game):
    table = party(game)
    table.gm.act("character", name="Ombre")
    table.gm.act("edit", document="Ombre", values={"hidden": True})
    table.gm.act("handout", name="Avis", text="[[Ombre]]")
    table.gm.act("show_handout", handout="Avis")
    table.gm.act("edit", document="Ombre", values={"name": "Irma"})
    assert [get(server, seat, "Avis").json()["links"] for seat in (table.gm, table.ana)] == [["Irma"], []]
    table.gm.act("edit", document="Irma", values={"hidden": False})
    assert get(server, table.ana, "Avis").json()["links"] == ["Irma"]


def test_backlinks_come_only_from_what_the_reader_reads(table):
    table.gm.act("handout", name="Port")
    texts = {
        "Ouvert": "[[Port]]",
        "Commentaire": "%%[[Port]]%%",
        "Secret": "> [!MJ]\n> [[Port]]",
        "Propriétés": "---\nlieu: '[[Port]]'\n---\nTexte",
        "Code": "`[[Port]]`",
        "Gardé": "[[Port]]",
    }
    for name, text in texts.items():
        table.gm.act("handout", name=name, text=text)
    for name in {"Port", *texts} - {"Gardé"}:
        table.gm.act("show_handout", handout=name)
    assert table.read(table.ana, "Port")["backlinks"] == ["Ouvert"]
    assert table.read(table.gm, "Port")["backlinks"] == ["Commentaire", "Gardé", "Ouvert", "Propriétés", "Secret"]
    assert [table.read(table.ana, name)["links"] for name in ("Commentaire", "Secret", "Propriétés")] == [[], [], []]


def test_a_folder_tells_namesakes_apart_and_a_later_one_takes_no_link(table):
    table.gm.act("handout", name="Avant", text="[[Port]]", folder="Acte 2")
    for folder in ("Acte 1", "Acte 2"):
        table.gm.act("handout", name="Port", text=folder, folder=folder)
    first, second = (table.read(table.gm, f"{folder}/port")["id"] for folder in ("acte 1", "Acte 2"))
    table.gm.act("handout", name="Index", text="[[acte 2/Port]] [[Acte 1/Port]]")
    table.gm.act("handout", name="Voisine", text="[[Port]]", folder="Acte 2")
    assert [leads_to(table, page) for page in ("Index", "Voisine", "Avant")] == [[second, first], [second], [first]]
    assert table.read(table.gm, "Port")["code"] == "table.error.ambiguous"
    with table.gm.session.look() as sight:
        assert [each.typed for each in offers(sight, "por")] == ["Acte 2/Port|Port", "Acte 1/Port|Port"]


def test_a_link_comes_back_with_its_target(table):
    table.gm.act("handout", name="Port")
    table.gm.act("handout", name="Plan", text="[[Port]]")
    rename(table, "Port", "Quai")
    table.gm.act("remove_handout", handout="Quai")
    assert table.read(table.gm, "Plan")["links"] == []
    table.gm.act("undo", preparation=True)
    assert table.read(table.gm, "Plan")["links"] == ["Quai"]
    table.gm.act("undo", preparation=True)
    assert table.read(table.gm, "Plan")["links"] == ["Port"]


def test_a_text_copied_onto_the_stage_leads_where_its_original_does(table):
    table.gm.act("handout", name="Port")
    table.gm.act("handout", name="Plan", text="Au [[Port]].")
    rename(table, "Port", "Quai")
    table.gm.act("edit", document="scene", values={"description": "Au [[Port]]."})
    assert leads_to(table, "scene") == [table.gm["Quai"]["id"]]


def test_completion_offers_only_what_its_writer_knows_of(table):
    for name in ("Vieux pont", "Pont levis", "Pont secret"):
        table.gm.act("handout", name=name, folder="Ponts")
    for name in ("Vieux pont", "Pont levis"):
        table.gm.act("show_handout", handout=name)
    table.bob.act("handout", name="Pont de Bob")

    def offered(seat):
        with seat.session.look() as sight:
            return [each.typed for each in offers(sight, "PÔNT")]

    assert offered(table.ana) == ["Pont levis", "Vieux pont"]
    assert offered(table.gm) == ["Pont secret", "Pont levis", "Vieux pont"]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Un ==**mot**== et a == b == c", "<p>Un <mark><strong>mot</strong></mark> et a == b == c</p>"),
        ("> [!WARNING]\n> Gare", 'data-tone="warning">\n<p class="title untitled">Warning</p><p>Gare</p>'),
        ("> [!rumeur]- On dit\n> que", '<details class="callout" data-tone="note">\n<summary class="title">On dit<'),
        ("- [x] fait\n- [ ] non", 'aria-label="To do"></span>non</li>'),
        ("Fin ^a1b2", "<p>Fin</p>"),
        ("# Le Quai\n[[#le quai]]", 'data-heading="le quai">le quai</a>'),
        (
            "[[/r 2d6+3]]",
            '&quot;expression&quot;: &quot;2d6+3&quot;}" data-takes="secret blind real_dice">2d6+3</button>',
        ),
        ("[[/roll 1d20|Esquive]]", ">Esquive</button>"),
        ("[[/r 2d]] [[/r 9999999999d6]]", "<p>2d 9999999999d6</p>"),
        ("|a|b|\n|-|-|\n|[[Cachée\\|ici]]|2|", "<td>ici</td>\n<td>2</td>"),
        ("[[<b>*x*</b>]] `[[y]]`", "<p>&lt;b&gt;*x*&lt;/b&gt; <code>[[y]]</code></p>"),
        ("Avant ![[Cachée]] ![[50% cachée.png]] après", "<p>Avant après</p>"),
        ("~~~\n%% du code\n~~~\nsuite ``%%``", "<p>suite <code>%%</code></p>"),
    ],
)
def test_obsidian_s_markdown_is_drawn_for_a_reader(table, text, html):
    table.gm.act("handout", name="Cachée")
    table.gm.act("handout", name="Page", text=text)
    table.gm.act("show_handout", handout="Page")
    assert html in table.read(table.ana, "Page")["html"]


def test_a_comment_within_a_tag_or_a_link_leaves_its_author_s_html_whole(table):
    table.gm.act("handout", name="Page", text='[a %%"><i>%% b](https://example.org "c %%d%%")')
    html = table.read(table.gm, "Page")["html"]
    assert ("<i>" in html, "\x01" in html, 'title="c "' in html) == (False, False, True)
