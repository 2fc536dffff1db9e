"""A GM brings a map, or draws one."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.map_gestures import MapScreen, TouchedMap, bring_file, middle, new_map
from tests.features.maps import cellar

DRAW = "Murs, portes et lumières"


def test_the_gm_draws_two_rooms_on_a_blank_grid_peoples_them_and_shows_them(server, party, device):
    table = party("sixieme")
    table.ana.act("character", name="Alba")
    table.gm.act("foe", name="Rat", as_model=True)
    screen = device("laptop", fresh=True).sit(server, table.gm)
    form = new_map(screen).locator(".map-blank")
    screen.assert_fits()
    for label, value in {"Nom": "Cellar", "Colonnes": "14", "Lignes": "10"}.items():
        form.get_by_label(label, exact=True).fill(value)
    screen.tap("Créer la grille")
    gm = MapScreen(screen).ready()

    def drawn(gesture, *places):
        gesture(*places)
        gm.settled()
        return cellar.view(table.gm)

    gm.choose(DRAW, "Salle")
    assert len(drawn(gm.drag, (1.1, 2.9), (10.8, 8.1)).walls) == 4
    gm.choose("Mur")
    gm.tap((6.1, 3.1))
    assert (6, 3, 6, 8) in drawn(gm.tap, (5.9, 7.9)).walls
    gm.choose("Porte")
    view = drawn(gm.tap, (6.05, 5.5))
    assert [door.line for door in view.doors] == [(6, 5, 6, 6)]
    assert {(6, 3, 6, 5), (6, 6, 6, 8)} <= set(view.walls)
    expect(gm.page.locator("[data-door]")).to_have_count(1)
    gm.tap((6, 5.5))
    screen.tap("Fenêtre", gm.panel)
    expect(gm.panel.get_by_role("heading")).to_have_text("Fenêtre fermée")
    screen.assert_fits()

    gm.choose("Case pleine")
    assert drawn(gm.drag, middle(3, 6), middle(4, 6)).blocks == ((3, 6), (4, 6))
    expect(gm.page.locator(".map-blocks")).not_to_have_attribute("d", "")
    gm.choose("Lumière")
    assert [dict(light) for light in drawn(gm.drag, middle(8, 4), middle(10, 4)).lights] == [
        {"x": 8.5, "y": 4.5, "radius": 2}
    ]
    gm.choose("Retoucher")
    assert {(11, 3, 12, 9), (12, 9, 1, 8)} <= set(drawn(gm.drag, (11, 8), (12.1, 9.1)).walls)
    gm.choose("Gomme")
    gm.tap(middle(3, 6))
    expect(gm.page.locator(".map-blocks")).to_have_attribute("d", "M4 6h1v1h-1z")
    screen.tap("Annuler le dernier préparatif", gm.board)
    expect(gm.page.locator(".map-blocks")).to_have_attribute("d", "M3 6h1v1h-1zM4 6h1v1h-1z")

    gm.choose("Déplacer")
    screen.tap("Poser des pions")
    screen.tap("Alba", gm.panel)
    gm.tap(middle(2, 4))
    gm.expect_at("Alba", 2, 4)
    screen.tap("Fermer", gm.panel)
    corner, spot = gm.view.bounding_box(), gm.pixel(middle(8, 5))
    gm.page.locator("#library").get_by_text("Rat", exact=True).drag_to(
        gm.view, target_position={axis: spot[axis] - corner[axis] for axis in "xy"}
    )
    gm.tap_token("Rat 1")
    gm.panel.get_by_label("Taille", exact=True).fill("2")
    screen.tap("Enregistrer", gm.panel)
    expect(gm.token("Rat 1")).to_have_attribute("data-size", "2")
    screen.tap("Réglages de la carte")
    screen.tap("Ligne de vue", gm.panel)
    expect(gm.panel.get_by_role("button", name="Dans le noir")).to_be_visible()
    screen.assert_fits()
    assert "Cellar" not in str(table.ana.view)

    screen.tap("Montrer aux joueurs", gm.panel)
    screen.tap("Fermer", gm.panel)
    screen.tap("Faire entrer", gm.board)
    ana = TouchedMap(device("phone").sit(server, table.ana)).ready()
    ana.expect_at("Rat 1", 8, 5)
    assert ana.page.locator(".map-walls").get_attribute("d")


def test_a_picture_has_its_grid_lined_up_and_its_fog_painted_on_a_phone(server, party, device):
    table = party("scholar")
    screen = device("phone").sit(server, table.gm)
    dialog = new_map(screen)
    bring_file(screen, "broken.png", b"not a picture", "image/png")
    expect(screen.page.locator(".toast")).to_contain_text("abîmée")
    screen.tap("Fermer", screen.page.locator(".toast"))
    bring_file(screen, "Old_mill 10x6.png", cellar.encoded(Image.new("RGB", (530, 318), "tan")), "image/png")
    expect(dialog.get_by_label("Pixels par case")).to_have_value("53")
    dialog.get_by_label("Marge à gauche").fill("30")
    dialog.locator(".map-lining").get_by_label("Colonnes").fill("10")
    expect(dialog.get_by_label("Pixels par case")).to_have_value("50")
    screen.assert_fits()
    screen.tap("Importer", dialog)
    gm = TouchedMap(screen).ready()
    expect(gm.board).to_have_attribute("data-name", "Old mill 10x6")
    expect(gm.board).to_have_attribute("data-columns", "10")

    gm.choose("Brouillard")
    screen.tap("Peint à la main", gm.board)
    expect(gm.board.get_by_role("radio", name="Révéler")).to_be_visible()
    gm.drag(middle(1, 3), middle(2, 4))
    gm.settled()
    screen.assert_fits()
    screen.tap("Montrer", gm.board)
    expect(gm.board).to_have_attribute("data-shown", "")
    assert cellar.squares(cellar.view(table.ana, "Old mill 10x6").known) == {(1, 3), (2, 3), (1, 4), (2, 4)}


@pytest.mark.parametrize("data", [b"{}", b"hello"])
def test_a_damaged_file_is_refused_in_the_dialog_and_adds_nothing(server, party, device, data):
    table = party("scholar")
    screen = device("laptop", fresh=True).sit(server, table.gm)
    dialog = new_map(screen)
    bring_file(screen, "tower.dd2vtt", data)
    expect(dialog.locator(".toast")).to_be_visible()
    assert not [each for each in table.gm.view["documents"] if each["kind"] == "map"]


def test_a_file_dropped_on_the_library_becomes_a_scene_s_map_and_its_entry_is_tapped(server, party, device):
    table = party("ttgc")
    table.ana.act("character", name="Alba")
    screen = device("laptop", fresh=True).sit(server, table.gm)
    transfer = screen.page.evaluate_handle(
        """(text) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "Cellar.dd2vtt"));
            return transfer;
        }""",
        cellar.universal_vtt().decode(),
    )
    screen.page.locator("[data-library]").dispatch_event("drop", {"dataTransfer": transfer})
    gm = MapScreen(screen).ready()
    expect(gm.page.locator(".map-axes")).to_contain_text("ABCDEFGHIJKL")
    gm.choose("Mesurer")
    gm.drag(middle(0, 5), middle(4, 2))
    expect(gm.measure).to_have_text("7 cases · 10,5 m")

    table.gm.act("prepare_scene", name="Below", map="Cellar")
    gm.page.locator("#library").get_by_text("Below", exact=True).click()
    screen.tap("Choisir l’entrée du groupe")
    expect(gm.page.locator(".map-aiming")).to_be_visible()
    gm.ready().tap(middle(7, 3))
    expect(gm.page.locator(".map-entry")).to_have_attribute("transform", "translate(7 3) scale(.01)")
    table.gm.act("open_scene", scene="Below")
    assert cellar.places(table.ana) == {"Alba": (7, 3)}
