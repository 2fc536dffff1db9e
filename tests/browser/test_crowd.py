"""A GM finds one NPC in a crowd."""

from playwright.sync_api import expect


def test_the_gm_searches_a_long_cast_then_unfolds_it(device, server, party):
    table = party("ttgc")
    table.gm.act("character", name="Badaud", npc=True, copies=20)
    gm = device("phone").sit(server, table.gm)
    rows, search = gm.page.locator("#foes .person"), gm.page.get_by_label("Chercher un nom")
    # The one whose sheet is open, the first four others and the eight newest.
    expect(rows).to_have_count(13)
    gm.assert_fits()
    search.fill("aud 17")
    search.press("Enter")
    expect(rows).to_have_count(1)
    expect(search).to_have_value("aud 17")
    search.fill("")
    gm.tap("Tout voir (20)")
    expect(rows).to_have_count(20)
    gm.tap("Réduire")
    expect(rows).to_have_count(13)
