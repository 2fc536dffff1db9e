"""From an empty data folder to a restart, with a GM on a laptop and two players on phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import SITE
from tests.support import DRAGON, ServerProcess, free_port


def enter_ttgc(form):
    form.get_by_label("Force", exact=True).fill("60")


def enter_scholar(form):
    form.get_by_role("button", name="Compétences").click()
    form.get_by_role("combobox", name="Compétence").select_option(label="Vigilance")
    form.get_by_role("spinbutton", name="Niveau", exact=True).fill("1")


def enter_sixieme(form):
    form.get_by_role("button", name="Addons").click()
    row = form.locator("[data-row]")
    row.get_by_label("Nom").fill("Elfe")
    row.get_by_label("Valeur").fill("7")
    row.get_by_role("combobox").select_option(label="Perception")


# The game, how a sheet is filled in, the stat and its chance, then a roll with real dice and what it does.
EVENINGS = {
    "ttgc": (
        "The Tale of Great Cosmos",
        enter_ttgc,
        "Force",
        60,
        [[42]],
        "Réussite super-critique",
        r"Karma\s+−2",
        r"Karma\s+0",
    ),
    "scholar": (
        "Scholar System",
        enter_scholar,
        "Vigilance",
        72,
        [[1, 2], "Relancer", [4, 4]],
        "Réussite : 12, marge 2",
        r"Volonté\s*2",
        r"Volonté\s*3",
    ),
    "sixieme": (
        "Sixième Monde",
        enter_sixieme,
        "Perception",
        35,
        [[18], "Accepter"],
        "3 échecs",
        r"Pot\s+10",
        r"Pot\s+7",
    ),
}


@pytest.mark.parametrize("game", EVENINGS)
def test_a_first_evening(device, tmp_path, game):
    title, enter, stat, chance, steps, verdict, changed, restored = EVENINGS[game]
    port = free_port()
    with ServerProcess(tmp_path, "--public-url", f"http://{SITE}:{port}", port=port) as server:
        gm = device("laptop")
        gm.page.goto(server.host_link)
        gm.page.get_by_label("Nom de la table").fill(DRAGON)
        gm.page.get_by_role("radio", name=title).check()
        gm.tap("Créer la table")
        gm.live().tap("Inviter")
        expect(gm.dialog.get_by_role("img", name="QR code")).to_be_visible()
        link = gm.dialog.get_by_label("Ou envoyez ce lien").input_value()
        gm.tap("Fermer", gm.dialog)
        ana, bob = device("phone").join(link, "Ana"), device("phone").join(link, "Bob")
        assert ana.page.evaluate("isSecureContext") is False

        ana.tap("Saisir un personnage")
        ana.dialog.get_by_label("Nom", exact=True).fill(DRAGON)
        enter(ana.dialog)
        ana.assert_fits()
        ana.tap("Valider")
        expect(ana.sheet.get_by_role("button", name=stat)).to_contain_text(f"{chance} %")
        ana.assert_fits()

        ana.sheet.locator("summary", has_text="Options du jet").first.click()
        ana.sheet.get_by_label("Je lance de vrais dés").first.check()
        ana.tap(stat, ana.sheet)
        for step in steps:
            ana.tap(step, ana.asks) if isinstance(step, str) else ana.enter_dice(*step)
        for phone in (ana, bob):
            expect(phone.latest).to_contain_text(verdict)
        expect(gm.card.locator(".verdict")).to_have_text(verdict)
        own = ana.page.locator(".bar") if game == "sixieme" else ana.sheet
        expect(own).to_contain_text(re.compile(changed))
        # Having no character, Bob has the latest result on every tab but the sheet's.
        bob.tap("Scène", bob.page.locator(".tabs"))
        bob.tap(DRAGON, bob.latest)
        expect(bob.card.locator(".working")).to_be_visible()
        expect(bob.card.locator(".working")).to_contain_text(re.compile("Force 60|Vigilance \\+1|Elfe 7"))
        bob.assert_fits()

        gm.tap("Annuler", gm.card)
        expect(bob.page.locator(".card.undone")).to_contain_text(verdict)
        expect(own).to_contain_text(re.compile(restored))

        server.restart()
        gm.page.reload()
        expect(gm.page.locator(".card.undone")).to_contain_text(verdict)
        expect(gm.sheet).to_contain_text(DRAGON)

        # The phones were not touched: they find the server again by themselves, and one tap rolls.
        ana.sheet.locator("summary", has_text="Options du jet").first.click()
        ana.sheet.get_by_label("Je lance de vrais dés").first.uncheck()
        ana.taps = 0
        ana.tap(stat, ana.sheet)
        for screen in (gm, bob):
            expect(screen.card.get_by_role("img", name=re.compile("^d")).first).to_be_visible()
            expect(screen.card).not_to_have_class(re.compile("undone"))
        assert ana.taps == 1
