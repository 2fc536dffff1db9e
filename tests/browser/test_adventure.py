"""Three linked scenes are prepared from nothing, played with two phones, and played again at another table."""

import re

import pytest
from playwright.sync_api import expect

from tests.features.scenes.stagehand import seated

SECRET = "Le patron vend ses clients."
START = {"ttgc": "combat", "scholar": "combat", "sixieme": "Sortir les jauges"}
UNDER_WAY = {"ttgc": "Tour 1", "scholar": "Combat · Tour 1", "sixieme": "Traverser"}


def entry(gm, name):
    return gm.page.locator("#library .filed").filter(has=gm.page.get_by_text(name, exact=True))


def editor(gm):
    return gm.page.locator("#staged")


def editing(gm, name):
    expect(editor(gm).get_by_role("heading", name=name, exact=True)).to_be_visible()


def name_and_send(gm, name):
    gm.dialog.locator("[name=name]").first.fill(name)
    gm.dialog.locator("footer .primary").click()
    expect(gm.dialog).to_be_hidden()


def write(gm, field, text):
    box = editor(gm).locator(f".editor[data-field={field}]")
    box.locator(".begin").click()
    box.get_by_role("textbox").fill(text)
    box.locator(".end").click()
    expect(box.locator(".markdown")).to_contain_text(text.partition("\n")[0])


def cast(gm, name, copies=1):
    gm.tap("Ajouter à la distribution", editor(gm))
    gm.tap("Nouveaux PNJ", editor(gm))
    gm.dialog.locator("[name=copies]").fill(str(copies))
    name_and_send(gm, name)
    expect(editor(gm).locator("[id^=role-]")).to_have_count(copies)


def lead_on_to(gm, name):
    gm.tap("Ajouter une scène suivante", editor(gm))
    gm.tap("Nouvelle scène", editor(gm))
    name_and_send(gm, name)
    gm.tap(name, editor(gm).locator("[id^=next-of-]"))
    editing(gm, name)


def prepare(gm, game):
    gm.tap("Nouveau…")
    gm.tap("Dossier", gm.dialog)
    name_and_send(gm, "Acte 1")
    entry(gm, "Acte 1").hover()
    gm.tap("Organiser", entry(gm, "Acte 1"))
    gm.tap("Nouveau", gm.dialog)
    gm.tap("Scène", gm.dialog)
    name_and_send(gm, "L’auberge")
    editing(gm, "L’auberge")
    write(gm, "description", f"Un feu crépite.\n\n> [!secret]\n> {SECRET}")
    write(gm, "notes", "Il ment sur le prix.")
    cast(gm, "Aubergiste")
    lead_on_to(gm, "Le gué")
    write(gm, "description", "La rivière gronde.")
    cast(gm, "Brigand", copies=3)
    gm.tap("Mettre Brigand 3 en embuscade", editor(gm))
    if game == "sixieme":
        gm.tap("Préparer une jauge", editor(gm))
        name_and_send(gm, "Traverser")
    else:
        expect(editor(gm).locator(".victory")).to_contain_text("% de victoire", timeout=120_000)
    gm.assert_fits()
    lead_on_to(gm, "La tour")
    write(gm, "description", "Personne ne répond.")


def counted(gm, most):
    assert gm.taps <= most
    gm.taps = 0


def play(gm, phones, game):
    """Gives what the players' stage read at each step."""
    read = []

    def everyone_sees(*words):
        for phone in phones:
            for word in words:
                expect(phone.scene.get_by_text(word).first).to_be_visible()
        read.append([phones[0].scene.locator(part).all_inner_texts() for part in (".setting", ".company .who b")])

    def nobody_has(*words):
        assert [word for word in words for phone in phones if word in phone.page.content()] == []

    nobody_has("auberge", "Aubergiste", "Brigand", "gué")
    gm.page.get_by_role("searchbox").and_(gm.page.locator("[name=find]")).fill("L’a")
    gm.taps = 0
    gm.tap("L’auberge", gm.page.locator("#shelves"))
    gm.tap("Ouvrir la scène")
    everyone_sees("Un feu crépite.", "Aubergiste")
    counted(gm, 2)
    nobody_has(SECRET, "Il ment", "Le gué")

    gm.tap("Révéler", gm.scene.locator(".setting"))
    everyone_sees(SECRET)
    counted(gm, 1)

    gm.tap("Le gué", gm.scene.locator("#cues"))
    everyone_sees("La rivière gronde.", "Brigand 1", "Brigand 2")
    counted(gm, 2)
    nobody_has("Brigand 3")
    expect(phones[1].scene).not_to_contain_text("Aubergiste")

    gm.tap(re.compile(START[game]), gm.scene.locator("#cues"))
    expect(gm.scene.locator("#cues .primary")).to_have_count(0)
    under_way = UNDER_WAY[game]
    # Sixième Monde brings out those who lay in wait, while a fight leaves them hidden.
    everyone_sees(under_way, "Brigand 3" if game == "sixieme" else "Brigand 2")
    counted(gm, 1)
    for screen in (gm, *phones):
        screen.assert_fits()

    gm.tap("La tour", gm.scene.locator("#cues"))
    everyone_sees("Personne ne répond.")
    expect(phones[0].scene.get_by_text(under_way)).to_have_count(0)
    counted(gm, 2)

    gm.tap("Changer de scène", gm.scene)
    gm.tap("Le gué", gm.dialog)
    everyone_sees("La rivière gronde.", "Brigand 1", under_way)
    counted(gm, 2)
    assert [phone.taps for phone in phones] == [0, 0]
    return read


def sit_down(device, server, table):
    phones = [device("phone").sit(server, seat) for seat in (table.ana, table.bob)]
    return device("laptop", fresh=True).sit(server, table.gm), phones


@pytest.mark.parametrize("game", START)
def test_an_adventure_is_prepared_played_and_played_the_same_at_another_table(device, server, party, game, monkeypatch):
    monkeypatch.setattr("tablee.features.trial.victories.FIGHTS", 4)
    table = seated(party, game)
    gm, phones = sit_down(device, server, table)
    prepare(gm, game)
    first = play(gm, phones, game)

    address = "/api/v1/tables/{}/adventure"
    adventure = server.client(table.gm.token).get(address.format(table.links.table), params={"folder": "Acte 1"})
    for screen in (gm, *phones):
        screen.page.close()
    other = seated(party, game)
    server.client(other.gm.token).post(address.format(other.links.table), content=adventure.content).raise_for_status()
    assert play(*sit_down(device, server, other), game) == first
