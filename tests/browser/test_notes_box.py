import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("kind", ["phone", "laptop"])
def test_the_notes_say_right_under_their_box_where_else_they_go(device, server, party, kind):
    ana = device(kind).sit(server, party("scholar").ana)
    if kind == "phone":
        ana.tap("Notes")
    notes, told = ana.page.get_by_label("Mes notes"), ana.page.get_by_text("quand le MJ l’exporte")
    notes.fill("Le meunier ment.")
    expect(told).to_be_visible()
    box = notes.bounding_box()
    assert 0 <= told.bounding_box()["y"] - box["y"] - box["height"] < 24
