"""The second roll, the second request, the reloaded page: what is on screen is what is played."""

import re

from playwright.sync_api import expect

from tests.browser.sixieme_gestures import cell, demo, more, seats, tap_cell, tick, unfold

__all__ = ["demo", "seats"]

_BROKEN_WORDS = """() => [...document.querySelectorAll(".cell .name")].filter((name) => {
    const range = document.createRange();
    range.selectNodeContents(name);
    return range.getClientRects().length > 1 || range.getBoundingClientRect().width > name.clientWidth + 1;
}).map((name) => name.textContent)"""


def test_options_and_ticks_last_one_roll_even_a_combo(demo, dice):
    _, ana, conteur = demo
    unfold(ana, "Options du jet")
    more(ana, "Bonus", 4)
    more(ana, "Seuil", 2)
    ana.sheet.locator("#boosts input").first.check()
    unfold(ana, "Improviser un combo")
    for place in (0, 1):
        ana.sheet.locator("[name='combo[]']").nth(place).check()
    expect(ana.sheet).to_contain_text("Un combo se joue seul")
    dice.load(1, 1)
    ana.tap("Lancer à 13")
    expect(ana.asks).to_contain_text("Réussi, tout juste")
    expect(cell(ana, "Perception").locator(".value")).to_have_text("11")
    tap_cell(ana, "Perception")
    expect(ana.asks).to_contain_text("1 réussite à dépenser")
    assert re.findall(r"Score \d+, threshold \d", conteur.text) == ["Score 13, threshold 3", "Score 11, threshold 1"]
    assert conteur["Capucine"]["trucs"][0]["uses"] == 3


def test_a_ticked_truc_reaches_the_second_asked_roll_and_no_other(demo, dice):
    gm, ana, conteur = demo
    conteur.act("ask", characters=["Capucine", "Boulon"], reason="Guet", competence="intuition", bonus=1)
    conteur.act("ask", characters=["Capucine"], reason="Fuite", competence="naturel", bonus=2)
    expect(gm.scene.locator("#open-rolls .panel")).to_have_text(
        [re.compile("Guet.*Capucine, Boulon", re.S), re.compile("Fuite")]
    )
    expect(ana.asks).to_contain_text("Naturel 8")
    ana.sheet.locator("#boosts input").first.check()
    dice.load(1)
    ana.tap(re.compile(r"Naturel 11\s*55"), ana.asks)
    expect(ana.asks).to_contain_text("Intuition 5")
    expect(ana.sheet.locator("#boosts input").first).not_to_be_checked()
    assert ("Score 11 − d20 1" in conteur.text, conteur["Capucine"]["trucs"][0]["uses"]) == (True, 2)


def test_a_half_filled_split_survives_a_reload_and_no_further(demo, dice):
    _, ana, conteur = demo
    conteur.act("grant", characters=["Capucine"], amount=5)
    dice.load(1, 1)
    tap_cell(ana, "Perception")
    ana.tap("Répartir", ana.asks)
    more(ana, "Qualité du récit", 2)
    unfold(ana, "Créer un truc")
    for place, name in enumerate(("Corde", "Plan")):
        row = ana.sheet.locator(f"#new_trucs-{place}")
        row.get_by_role("textbox").fill(name)
        more(ana, "Valeur", within=row)
    expect(ana.sheet).to_contain_text("3 à payer en pouvoir")
    ana.page.reload()
    expect(ana.live().sheet).to_contain_text("3 à payer en pouvoir")
    expect(ana.sheet.get_by_role("spinbutton", name="Qualité du récit")).to_have_value("2")
    expect(ana.sheet.locator("#new_trucs-1").get_by_role("textbox")).to_be_visible()
    ana.tap("Valider", ana.sheet)
    tap_cell(ana, "Perception")
    ana.tap("Répartir", ana.asks)
    expect(ana.sheet).to_contain_text("Reste 1")
    assert [truc["name"] for truc in conteur["Capucine"]["trucs"]][1:] == ["Corde", "Plan"]


def test_a_grosse_merde_on_a_pnj_shows_its_price_first(demo, dice):
    _, ana, conteur = demo
    conteur.act("foe", name="Chef", niveau="professionnel")
    conteur.act(
        "edit", document="Capucine", values={"addons": [{"name": "Arc", "value": 6, "competence": "performance"}] * 2}
    )

    def aim():
        tick(ana.sheet, "Chef")
        ana.sheet.get_by_label("à infliger").fill("Pierre")

    ana.tap("Sans dés")
    more(ana, "Réussites")
    unfold(ana, "Frapper")
    aim()
    expect(ana.sheet.locator("#till")).to_contain_text("Il faut 3 réussites contre ce niveau de PNJ, et le coup en a 2")
    ana.tap("Retour")
    dice.load(1)
    tap_cell(ana, "Performance")
    ana.tap("Répartir", ana.asks)
    expect(ana.sheet).to_contain_text("Valider (+2 pouvoir)")
    aim()
    expect(ana.sheet.locator("#till")).to_contain_text("Reste 0")
    ana.tap("Valider", ana.sheet)
    expect(ana.latest).to_contain_text("2 réussites dépensées")
    assert (conteur["Chef"]["grosses_merdes"][0]["name"], conteur["Capucine"]["pouvoir"]) == ("Pierre", 2)


def test_any_amount_of_pouvoir_lessens_an_attack(demo, dice):
    _, ana, conteur = demo
    for threshold, name in ((5, "Sommeil"), (9, "Pierre")):
        conteur.act("ask", characters=["Capucine"], threshold=threshold, inflicts=name)
        dice.load(1)
        ana.tap("Évitement 4", ana.asks)
        expect(ana.asks).to_contain_text(f"1 réussite, pour un seuil de {threshold}")
        ana.assert_fits()
        if threshold == 5:
            ana.tap("2 pouvoir : subir 2", ana.asks)
        else:
            more(ana, "Pouvoir à ajouter", 3, ana.asks)
            ana.tap("Ajouter ce pouvoir", ana.asks)
        expect(ana.asks).to_be_empty()
    expect(ana.page.locator("#strip")).to_contain_text("Sommeil 2, Pierre 5")


def test_a_released_result_stays_its_player_s_until_everyone_has_rolled(seats, server, device, dice):
    conteur, *players = seats
    gm = device("laptop").sit(server, conteur)
    ana, bob = (device("phone").sit(server, each) for each in players)
    conteur.act(
        "ask", characters=["Capucine", "Boulon"], competence="perception", bonus=6, threshold=3, secret_threshold=True
    )
    dice.load(1, 1)
    ana.tap("Perception 17", ana.asks)
    ana.answer("Remettre au conteur")
    gm.tap("Donner le résultat", gm.asks)
    expect(ana.latest).to_contain_text("Réussi")
    expect(gm.asks).to_contain_text("dit à son seul joueur")
    bob.tap("Perception 10", bob.asks)
    expect(bob.asks).to_contain_text("2 réussites, pour un seuil secret")
    expect(bob.page.locator("#cards")).not_to_contain_text("excédentaire")
    bob.tap("Remettre au conteur")
    expect(gm.asks).to_contain_text("Donner le résultat")
    gm.tap("L’annoncer à tous", gm.asks)
    ana.tap("Garder 1 pouvoir")
    expect(ana.sheet).to_contain_text("Pouvoir 3")


def test_the_pencil_renames_a_line_that_an_open_roll_was_made_for(demo, dice):
    _, ana, conteur = demo
    aimed = conteur["Capucine"]["addons"][0]
    conteur.act("test", character="Capucine", competence="perception", aim=aimed["name"], dice=[1])
    ana.sheet.locator("[data-open^='game/edit']").click()
    ana.tap("Tout modifier", ana.dialog)
    ana.dialog.locator("[data-rows=addons] [name=name]").first.fill("Drow")
    ana.tap("Enregistrer", ana.dialog)
    ana.tap("Un point", ana.asks)
    expect(cell(ana, "Intuition")).to_contain_text("Drow 5")


def test_no_name_of_the_grid_breaks_on_a_phone_in_a_wide_typeface(seats, server, device):
    for locale in ("fr-FR", "en-GB"):
        ana = device("phone", locale).sit(server, seats[1])
        ana.sheet.locator("#others summary").click()
        ana.page.evaluate("document.querySelector('#sheet').style.fontFamily = 'DejaVu Sans'")
        assert [name for name in ana.page.evaluate(_BROKEN_WORDS) if not re.search(r"[ -]", name)] == []
        expect(ana.sheet.get_by_role("searchbox")).to_have_css("font-size", "16px")
        ana.assert_fits()
