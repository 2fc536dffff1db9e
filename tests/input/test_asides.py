"""What a note's editor hides stays with its author, behind every door."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablee.app import GAMES
from tablee.engine.asides import asides_in, without_asides
from tablee.features.handouts.pictures import add_picture
from tablee.table.files.imaging import prepare
from tests.drawings import drawing

NOTE = "---\ncoupable: le meunier\n---\nVenez ce soir. %%C’est un piège du meunier.%%"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (NOTE, "Venez ce soir."),
        ("+++\ncoupable = 1\n+++\n\nVenez", "Venez"),
        ("---  \ncoupable: lui\n...\nVenez", "Venez"),
        ("Venez %%un\n\npiège%% ce soir", "Venez ce soir"),
        ("Venez\n%%piège%%\nce soir", "Venez\nce soir"),
        ("Venez\n\n%%piège%%\n\n<!-- encore -->\n\nce soir", "Venez\n\nce soir"),
        ("- un\n  %%piège%%\n  - deux", "- un\n  - deux"),
        ("Venez %% piège\n\njamais fermé", "Venez"),
        ("Venez <!-- piège", "Venez"),
        ("1. Venez\n2. > [!secret] piège", "1. Venez"),
        ("---\ncoupable: lui\n\njamais fermé", ""),
        ("Voyez [[Coupable à 90%|un inconnu]].", "Voyez [[un inconnu]]."),
        ("Venez {>>piège<<} seul", "Venez seul"),
        ("Venez\n\n> [!secret] Le vrai\n> piège\nsuite\n\nseul", "Venez\n\nseul"),
        ("Venez\n\n>[!MJ]- Replié\n> %%un\n\npiège%% ici\n\nseul", "Venez\n\nseul"),
        ("Venez\n\n>\u00a0[! Secret ]\n> piège\n\n[//]:\u00a0#\u00a0(piège)", "Venez"),
        ("> Venez\n> > [!gm|red]\n> > piège", "> Venez"),
        ("Venez\n[//]: # (piège)\n[comment]: <> (piège)\nseul", "Venez\nseul"),
        ("Voyez [[Meunier coupable|un inconnu]].", "Voyez [[un inconnu]]."),
        ("Venez\n\n![[meunier démasqué.png|300]]\n\nseul ![[Le traître#Aveu]]", "Venez\n\nseul"),
        ('Venez <section class="secret" id="s"><section>un</section> piège</section> seul', "Venez seul"),
        ('Venez <span style="display: none">piège</span><DIV hidden>piège</DIV> seul', "Venez seul"),
        ("Venez <script>piège</script>", "Venez"),
        ("Un ` seul %%piège%%\net ` un autre", "Un ` seul\net ` un autre"),
        ("```\njamais fermé %%piège%%", "```\njamais fermé"),
    ],
)
def test_an_aside_is_cut_without_a_trace(written, read):
    assert without_asides(written) == read


@pytest.mark.parametrize(
    "text",
    [
        "De 50 % à 80 %",
        "Un\n\n---\n\ndeux\n\n---\n\ntrois",
        "---\nUne ligne sous un filet",
        "Tapez `%%ceci%%`",
        "```\n%% du code\n```\nsuite",
        "~~~\n%% du code\n~~~\nsuite ``%%``",
        "> [!note] Pour tous\n> Venez",
        "[[Le moulin]] et [plan]: https://example.org",
        '<b class="secretaire">gras</b>, 1 <a 2',
    ],
)
def test_what_an_editor_draws_is_left_as_it_is(text):
    assert (without_asides(text), asides_in(text)) == (text, [])


WORDS = st.lists(st.sampled_from(["mot", " ", "\n", "\n\n", "*", "# ", "- ", "> ", "|", "[", "é"])).map("".join)


@given(WORDS, st.sampled_from(["%%{}%%", "<!--{}-->", "{{>>{}<<}}"]), WORDS, WORDS, WORDS)
def test_readers_get_the_same_whatever_a_comment_holds(before, comment, one, other, after):
    first, second = (without_asides(f"{before}{comment.format(f' {each} ')}{after}") for each in (one, other))
    assert first == second
    assert "".join(first.split()) == "".join((before + after).split())


@pytest.mark.parametrize("game", GAMES)
def test_no_door_gives_a_player_the_gm_s_asides(party, server, game):
    table = party(game)
    picture = add_picture(table.gm.session, prepare(drawing()))
    table.gm.act("handout", name="Lettre", text=f"{NOTE}\n%%![](picture:{picture})%%")
    table.gm.act("show_handout", handout="Lettre")
    table.gm.act("edit", document="scene", values={"heading": "Le pont %%du meunier%%", "description": NOTE})
    table.gm.act("say", text=NOTE)
    table.gm.act("say", text="%%Rien que le meunier%%")
    id, letter = table.links.table, table.ana["Lettre"]
    api, ana, gm = f"/api/v1/tables/{id}", server.client(table.ana.token), server.client(table.gm.token)
    doors = [api, f"{api}/journal", f"{api}/search?q=venez", f"/t/{id}"]
    doors += [f"{api}/pages/Lettre", f"{api}/home.html", f"/t/{id}/dialog/handout/{letter['id']}"]
    for door in doors:
        assert "Venez ce soir." in (text := ana.get(door).text)
        assert "meunier" not in text
    assert "meunier" not in gm.get(f"/t/{id}~{table.ana.session.seat}").text
    assert "meunier" not in ana.get(f"{api}/search?q=meunier").text
    assert ana.get(f"{api}/pictures/{picture}").status_code == 404
    assert (letter["text"], table.ana.journal[-1]["text"]) == ("Venez ce soir.", "GM: Venez ce soir.")

    assert table.gm["scene"]["description"] == NOTE
    assert "Lettre" in gm.get(f"{api}/search?q=meunier").text
    for page in (gm.get(doors[-1]), gm.get(f"{api}/pages/Lettre")):
        shown, _, kept = page.text.partition("For you alone")
        assert ("meunier" in shown, "coupable: le meunier" in kept) == (False, True)


def test_a_talent_s_asides_stay_out_of_a_player_s_sheet_and_its_file(party):
    table = party("ttgc")
    table.gm.session.import_pack(b'game = "ttgc"\n[[talent]]\nname = "Don"\ndescription = "Un don. %%Maudit.%%"')
    table.ana.act("character", name="Léa", talents=["Don"])
    assert table.ana["Don"]["description"] == "Un don."
    for seat, description in ((table.ana, "Un don."), (table.gm, "Un don. %%Maudit.%%")):
        (talent,) = json.loads(seat.session.export_character("Léa")[1])["content"]
        assert talent["body"]["description"] == description


def test_a_player_s_own_words_are_left_alone(party):
    table = party("scholar")
    table.ana.act("notes", text=NOTE)
    table.ana.act("say", text="Sûre à 100%% !")
    assert table.ana[f"notes-{table.ana.session.seat}"]["text"] == NOTE
    assert table.bob.journal[-1]["text"] == "Ana: Sûre à 100%% !"


@pytest.mark.parametrize(("game", "field"), [("scholar", "history"), ("sixieme", "notes")])
@pytest.mark.parametrize("claimed", [False, True])
def test_the_gm_s_asides_leave_a_sheet_that_goes_to_a_player_and_theirs_stay(party, game, field, claimed):
    table = party(game)
    table.gm.act("character", name="Léa", **{field: "Née ici. %%Fille du meunier.%%"})
    table.gm.act("edit", document="Léa", values={"offered": True})
    before = table.gm.view
    for _ in range(2):
        assert table.gm.view == before
        if claimed:
            table.ana.act("claim", character="Léa")
        else:
            table.gm.act("assign", character="Léa", seat="Ana")
        assert "moved to the private handout “Léa”" in table.gm.journal[-1]["text"]
        assert table.ana["Léa"][field] == "Née ici."
        table.gm.act("undo")
    table.gm.act("assign", character="Léa", seat="Ana")
    table.ana.act("edit", document="Léa", values={field: "Née ici. %%À moi.%%"})
    table.gm.act("edit", document="Léa", values={field: "Née là. %%À moi.%% <!--Le meunier ment.-->"})
    assert table.ana["Léa"][field] == "Née là. %%À moi.%%"
    assert "meunier" not in str(table.ana.view) + table.ana.text + table.ana.session.export_character("Léa")[1]
    kept = [each["text"] for each in table.gm.view["documents"] if each["kind"] == "handout"]
    assert kept == ["%%Fille du meunier.%%", "<!--Le meunier ment.-->"]


def test_players_do_not_learn_that_an_aside_was_rewritten(party):
    table = party("ttgc")
    table.gm.act("edit", document="scene", values={"description": "Un pont. %%Sûr.%%"})
    before = table.ana.view, table.ana.journal
    table.gm.act("edit", document="scene", values={"description": "Un pont. %%Piégé.%%"})
    assert (table.ana.view, table.ana.journal) == before
