"""Questions before destroying, two versions of a text, and drafts."""

import pytest
from playwright.sync_api import expect

from tablee.features.handouts import pictures
from tablee.table.files import imaging
from tests.drawings import drawing


def question_on(screen):
    return screen.page.get_by_role("alertdialog")


def test_a_seat_goes_only_after_a_yes(device, server, party):
    table = party("scholar")
    gm = device("phone").sit(server, table.gm)
    gm.tap("Menu")
    gm.tap("Places et liens")
    gm.dialog.get_by_text("Ana", exact=True).click()
    gm.dialog.get_by_role("button", name="Retirer sa place").first.dblclick()
    expect(question_on(gm)).to_contain_text("Retirer la place d’Ana ?")
    gm.assert_fits()
    gm.page.keyboard.press("Escape")
    for name in ("Retirer sa place", "Déconnecter ses appareils", "Changer l’invitation", "Changer le lien"):
        gm.tap(name, gm.dialog)
        gm.tap("Non", question_on(gm))
    assert table.ana.journal[-1]["text"] == "Bob joins the table"
    gm.tap("Retirer sa place")
    gm.tap("Retirer sa place", question_on(gm))
    expect(gm.latest).to_contain_text("Ana quitte la table")


def test_a_player_is_asked_before_losing_a_favourite_or_a_portrait(device, server, party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    table.ana.act("pin", roll={"action": "roll", "expression": "1d20"}, name="Chance")
    pictures.set_picture(table.ana.session, "Léa", imaging.prepare(drawing()))
    ana = device("laptop").sit(server, table.ana)
    ana.tap("Jets favoris")
    ana.tap("Retirer des favoris")
    expect(question_on(ana)).to_contain_text("Retirer « Chance » de vos favoris ?")
    ana.page.keyboard.press("Escape")
    assert len(table.ana["Ana"]["favourites"]) == 1
    ana.tap("Retirer des favoris")
    ana.confirm()
    expect(ana.dialog.get_by_text("Chance")).to_have_count(0)
    ana.tap("Fermer", ana.dialog)
    ana.tap("Portrait", ana.sheet)
    ana.tap("Retirer", ana.dialog)
    expect(ana.sheet.locator(".avatar img")).to_have_count(1)
    ana.confirm()
    expect(ana.sheet.locator(".avatar img")).to_have_count(0)


@pytest.mark.parametrize(
    ("choice", "kept"),
    [
        ("Garder les deux", "Suspects\n{theirs}\nZoé\nFin"),
        ("Garder l’autre", "Suspects\n{theirs}\nFin"),
        ("Garder ma version", "Suspects\nZoé\nFin"),
    ],
)
def test_notes_written_on_two_devices_offer_either_or_both(device, server, party, choice, kept):
    table, theirs = party("ttgc"), "Tom, " + "très louche, " * 30 + "vraiment"
    table.ana.act("notes", text="Suspects\nFin")
    ana = device("phone").sit(server, table.ana)
    ana.tap("Notes")
    ana.page.context.set_offline(True)
    ana.page.get_by_label("Mes notes").fill("Suspects\nZoé\nFin")
    expect(ana.page.get_by_text("Gardé sur cet appareil")).to_be_visible()
    table.ana.act("notes", text=f"Suspects\n{theirs}\nFin")
    ana.page.context.set_offline(False)
    expect(question_on(ana).locator(".version")).to_have_text([f"Suspects {theirs} Fin", "Suspects Zoé Fin"])
    ana.assert_fits()
    ana.tap("Plus tard")
    ana.tap("Deux versions : choisir")
    with ana.page.expect_response(lambda response: response.url.endswith("/actions") and response.ok):
        ana.tap(choice)
    expect(ana.page.get_by_label("Mes notes")).to_have_value(kept.format(theirs=theirs))
    assert table.ana[f"notes-{table.ana.session.seat}"]["text"] == kept.format(theirs=theirs)
    ana.page.reload()
    expect(ana.live().page.get_by_label("Mes notes")).to_have_value(kept.format(theirs=theirs))
    expect(question_on(ana)).to_have_count(0)


def test_each_text_of_the_scene_is_settled_in_turn_even_if_it_changes_again(device, server, party):
    table = party("ttgc")
    gm = device("laptop").sit(server, table.gm)
    gm.tap("Décrire la scène")
    gm.dialog.get_by_label("Titre").fill("La crypte")
    gm.dialog.get_by_label("Description").fill("Il fait froid.")
    table.gm.act("edit", document="scene", values={"heading": "La cave", "description": "Il fait noir."})
    gm.tap("Enregistrer")
    expect(question_on(gm)).to_contain_text("Deux versions : Titre")
    gm.tap("Garder l’autre")
    expect(question_on(gm)).to_contain_text("Il fait noir.")
    table.gm.act("edit", document="scene", values={"description": "Il fait très noir."})
    gm.tap("Garder les deux")
    expect(question_on(gm)).to_contain_text("Il fait très noir.")
    gm.tap("Garder l’autre")
    expect(gm.dialog).to_be_hidden()
    assert [table.gm["scene"][field] for field in ("heading", "description")] == ["La cave", "Il fait très noir."]


def test_a_scene_announces_its_draft(device, server, party):
    gm = device("laptop").sit(server, party("scholar").gm)
    gm.tap("Décrire la scène")
    gm.dialog.get_by_label("Description").fill("Une longue description")
    gm.page.keyboard.press("Escape")
    gm.tap("Décrire la scène")
    gm.tap("Reprendre le brouillon")
    gm.tap("Enregistrer")
    expect(gm.scene).to_contain_text("Une longue description")
    gm.tap("Décrire la scène")
    expect(gm.dialog.get_by_label("Description")).to_have_value("Une longue description")
    expect(gm.dialog).not_to_contain_text("brouillon")
