"""Scholar on a phone of 360 × 740: the room that its sheet has, what is in view, and the taps that it takes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.measures import in_view, room
from tests.browser.scholar_gestures import says, starting, taps, tick, unfold

THREE_QUARTERS = 555
NEVER = [{"topic": f"scholar.topic.{topic}", "standing": "never"} for topic in ("defend", "reroll_failure")]


@pytest.fixture
def table(demo):
    table = demo("scholar")
    table.gm.act("preferences", habits=NEVER)
    return table


@pytest.fixture
def nour(device, server, table):
    screen = device("phone").sit(server, table.ana)
    screen.tap("Jouer Nour")
    expect(screen.sheet.locator("#attack.mine")).to_be_visible()
    return screen


def button(screen, name):
    return screen.sheet.get_by_role("button", name=starting(name)).first


def end_turn(table):
    fight = table.gm["fight"]
    table.gm.act("next", tour=fight["tour"], turn=fight["current"])


def explanation(screen, name):
    screen.tap(name, screen.sheet)
    return screen.page.locator(".bubble")


def test_my_turn_opens_on_my_attack_and_my_best_skills(nour, table, dice):
    expect(nour.page.locator("#turn")).to_contain_text(re.compile("puis Gaspard.*À vous de jouer"))
    expect(nour.sheet.locator("summary", has_text="Options du jet")).to_have_count(1)
    assert in_view(nour.sheet.get_by_role("heading", name="Attaquer"))
    for name in ("Sbire 1", "Sbire 3", "Athlétisme", "Acrobaties"):
        assert in_view(button(nour, name)), name
    assert room(nour) >= THREE_QUARTERS
    nour.assert_fits()

    dice.load(1, 2)
    table.ana.act("test", character="Nour", skill="soigner")
    expect(nour.asks).to_contain_text("Relancer")
    expect(nour.page.locator("#moment")).to_contain_text("Échec")
    nour.page.reload()
    expect(nour.live().asks).to_contain_text("Relancer")
    assert room(nour) >= THREE_QUARTERS
    nour.answer("Garder")
    expect(nour.asks).not_to_contain_text("Relancer")

    nour.tap("Ordre", nour.sheet)
    expect(nour.sheet.locator("[aria-current=step]")).to_contain_text("Nour")


def test_a_test_is_one_tap_a_burst_two_and_the_same_again_one(nour, table, dice):
    dice.load(4, 4)
    with taps(nour, 1):
        nour.tap(starting("Athlétisme"), nour.sheet)
    says(nour, "Réussite : 15")

    tick(nour, "Rafale d6")
    expect(nour.sheet.get_by_label("Toucher aussi Sbire 2")).to_be_visible()
    expect(nour.sheet.locator("#attack").get_by_text("Sbire 2", exact=True).filter(visible=True)).to_have_count(1)
    places = [button(nour, f"Sbire {number}").bounding_box() for number in (1, 2, 3)]
    dice.load(4, 5, 4, 6, 5)
    nour.tap(starting("Sbire 1"), nour.sheet)
    assert nour.taps == 1 + 2
    expect(nour.page.locator("#moment")).to_contain_text("Sbire 1 succombe")
    expect(button(nour, "Sbire 1")).to_have_attribute("aria-disabled", "true")
    assert [button(nour, f"Sbire {number}").bounding_box() for number in (1, 2, 3)] == places
    expect(nour.page.locator("#turn")).to_contain_text("Action faite")

    end_turn(table)
    expect(nour.page.locator("#turn")).to_contain_text("Gaspard joue")
    nour.tap("Matériel", nour.sheet.locator(".sections"))
    while table.gm["fight"]["tour"] == 1:
        end_turn(table)
    expect(button(nour, "Sbire 2")).to_be_in_viewport(ratio=1)
    dice.load(4, 5, 4, 6, 5)
    with taps(nour, 1):
        nour.tap(starting("Sbire 2"), nour.sheet)
    says(nour, "Sbire 2 succombe")
    expect(nour.sheet.locator(".count")).to_have_text("18/30")


def test_each_figure_gives_its_arithmetic(nour, table):
    table.gm.act("edit", document="Nour", values={"wounds": [{"severity": "serious"}, {"severity": "light"}]})
    table.ana.act("declare", character="Nour", defences=1)
    # Constitution 3 and Increvable 1 bear 7 boxes, of which those wounds strike out 2 and 1.
    expect(nour.sheet.locator(".health-track .lost")).to_have_count(3)
    expect(nour.sheet.locator(".health-track > span")).to_have_count(7)
    for name, said in (
        ("Malus −2 à tout", "Blessures −3, Increvable +1"),
        ("1 action, 1 défense", "chacune retire 2 à toutes : ici, −2"),
        (starting("Initiative"), "Perception 3 + 4"),
        ("Dégâts Force +2", "2d6 + Force 4 +2, soit 2d6 +6"),
        ("Force requise 5", "ce personnage a 4"),
        ("Échelle 4", "Avec une Échelle de 3"),
    ):
        expect(explanation(nour, name)).to_contain_text(said)
    button(nour, "Vigilance").click(button="right")
    expect(nour.page.locator(".bubble")).to_contain_text("2d6, Perception +3, Vigilance +3, Blessures −2. Il faut 10.")


def test_the_gm_sees_the_npc_s_targets_on_its_turn_and_asks_for_a_roll(device, server, table):
    table.ana.act("claim", character=table.gm["Nour"]["id"])
    gm = device("laptop", fresh=True).sit(server, table.gm)
    for _ in range(2):
        end_turn(table)
    expect(gm.sheet.locator("h2").first).to_have_text("Sbire 1")
    assert in_view(button(gm, "Nour"))
    for row in gm.scene.locator("#order li").all():
        assert in_view(row.get_by_role("progressbar"))
    gm.tap("Demander un jet")
    tick(gm, "Autre", gm.dialog.locator(".picked-skills"))
    gm.dialog.get_by_label("Autre compétence").select_option(label="Histoire")
    tick(gm, "Furtivité", gm.dialog.locator(".picked-skills"))
    tick(gm, "Difficile −2", gm.dialog)
    gm.tap("Demander", gm.dialog.locator("footer"))
    expect(gm.asks).to_contain_text("Furtivité à −2")


def test_the_builder_starts_from_an_example_and_says_what_each_choice_gives(device, server, party):
    table = party("scholar")
    ana = device("phone").sit(server, table.ana)
    ana.tap("Créer un personnage")
    expect(explanation(ana, "PCP à dépenser")).to_contain_text("points de création")
    ana.sheet.get_by_label("Nom", exact=True).fill("Inès")
    for example in ("Gros bras", "Limier"):
        ana.tap(example)
    expect(ana.sheet.locator("#step-gimmicks > summary small")).to_have_text("Sens du détail 1")
    expect(ana.sheet.locator(".budget")).to_contain_text("20/20")
    ana.tap("Étape suivante")
    expect(ana.sheet.locator(".step[open]")).to_have_id("step-caracs")
    unfold(ana, starting("Compétences"))
    # 2d6 + 2 + 1 reaches 10 on 7 or more: 21 throws in 36.
    expect(ana.sheet.locator("#skill-athletisme-1")).to_contain_text("Force 2 + 1 : 58 %")
    ana.assert_fits()
    ana.tap("Créer et s’équiper")
    expect(ana.sheet.locator("#outfitting")).to_be_visible()
    assert table.ana["Inès"]["caracs"]["perception"] == 4


def test_the_weapons_of_the_file_to_take_home_fit_a_phone(device, server, table):
    table.ana.act("claim", character=table.gm["Nour"]["id"])
    file = server.client(table.ana.token, **{"Accept-Language": "fr"}).get(
        f"/api/v1/tables/{table.links.table}/home.html"
    )
    page = device("phone").page
    page.set_content(file.text)
    weapons = page.locator("section:has(> table)", has_text="Fusil d’assaut")
    clipped = (
        "(box) => [box, ...box.querySelectorAll('th, td')].filter((each) => each.scrollWidth > each.clientWidth + 1)"
    )
    assert weapons.evaluate(clipped + ".map((each) => each.textContent)") == []
