"""What a turn of The Tale of Great Cosmos costs in height and in taps."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.measures import in_view, room
from tests.browser.ttgc_gestures import attack, play_until, take_up

THREE_QUARTERS = 555
STATS = ("Force", "Esprit", "Charisme", "Agilité", "Précision", "Chance")


@pytest.fixture
def maelle(device, server, demo):
    """The demo on her turn, with its handout unread and the first hint still up."""
    table = demo("ttgc")
    table.ana.act("claim", character="Maëlle")
    return table, device("phone").sit(server, table.ana)


def stat(screen, name):
    return screen.sheet.locator("#tests").get_by_role("button", name=re.compile(f"^{name}"))


def next_round(table):
    """Until Maëlle plays again."""
    while True:
        with table.gm.session.look() as sight:
            turn = sight.documents["fight"].turn
        if turn.startswith(f"2:{table.gm['Maëlle']['id']}"):
            return
        table.gm.act("next", turn=turn)


def test_my_turn_opens_on_my_actions_and_my_tests_however_many_skills_i_have(maelle):
    table, ana = maelle
    for number in range(8):
        table.gm.act("technique", character="Maëlle", written={"name": f"Botte {number}", "stats": ["force"]})
    expect(ana.sheet).to_contain_text("Botte 7")
    assert room(ana) >= THREE_QUARTERS
    for name in ("Attaquer", "Espadon 3d10", "Offensif", "Light 3"):
        assert in_view(ana.sheet.get_by_role("button", name=name)), name
    assert [name for name in STATS if not in_view(stat(ana, name))] == []
    ana.assert_fits()


def test_a_sheet_that_was_scrolled_comes_back_to_my_actions_on_my_turn(device, server, party):
    table = party("ttgc", options=["turn_order"])
    table.ana.act("character", name="Léa", stats={"agilite": 40})
    table.gm.act("foes", name="Loup")
    table.gm.act("fight")
    ana = device("phone").sit(server, table.ana)
    lead = ana.sheet.get_by_role("button", name="Attaquer")
    ana.sheet.locator("#other-rolls").scroll_into_view_if_needed()
    expect(lead).not_to_be_in_viewport()
    table.gm.act("next", turn=f"1:{table.gm['Loup']['id']}-0")
    expect(lead).to_be_in_viewport()
    ana.tap("Sac et plus")
    expect(lead).not_to_be_in_viewport()
    ana.tap("À vous de jouer")
    expect(lead).to_be_in_viewport()


def test_a_test_is_one_tap_and_its_figure_is_the_one_on_its_result(maelle, dice):
    _, ana = maelle
    # 70, with 5 from her gauntlets and 4 from a gene, less 5 for fatigue; the 66 fails all the same.
    expect(stat(ana, "Force")).to_have_text(re.compile(r"Force\s*74\s*73\s%"))
    stat(ana, "Force").click(button="right")
    for said in ("Force 70", "Fatigue légère −5 = 74", "Le 66 rate toujours"):
        expect(ana.page.locator(".bubble")).to_contain_text(said)
    dice.load(38)
    ana.tap(re.compile("^Force"), ana.sheet)
    for shown in ("Réussite", "38", "Il faut 74 ou moins"):
        expect(ana.page.locator("#moment")).to_contain_text(shown)
    assert ana.taps == 1


def test_an_attack_is_two_taps_the_same_again_is_one_and_nothing_moves(maelle, dice):
    table, ana = maelle
    lead, done = ana.sheet.locator(".lead-action"), ana.page.get_by_role("button", name="J’ai fini")
    places = [lead.bounding_box(), stat(ana, "Chance").bounding_box()]
    expect(ana.page.locator("#turn")).to_contain_text("1 action, 3 cases")
    expect(done).not_to_have_class(re.compile("primary"))
    dice.load(30, 3, 3, 8)
    ana.tap("Attaquer", ana.sheet)
    assert in_view(ana.sheet.get_by_role("button", name="Loup de suie 1"))
    ana.tap("Loup de suie 1", ana.sheet)
    for shown in ("touché", "Le d100 fait 30", "Il faut 74 ou moins", "24 dégâts", "Loup de suie 1 · Mal en point"):
        expect(ana.page.locator("#moment")).to_contain_text(shown)
    assert ana.taps == 2
    expect(done).to_have_class(re.compile("primary"))
    expect(ana.page.locator("#turn")).to_contain_text(re.compile("encore 3 cases.*Action jouée"))
    expect(lead).to_have_attribute("data-explain", re.compile("a déjà agi"))

    next_round(table)
    ana.page.reload()
    expect(ana.live().sheet.locator(".lead-action:not([aria-disabled])")).to_contain_text(
        re.compile(r"Encore.*73\s%", re.S)
    )
    assert in_view(lead)
    dice.load(30, 3, 3, 8)
    ana.tap("Encore", ana.sheet)
    expect(ana.page.locator("#moment .fatal")).to_contain_text("Loup de suie 1 perd connaissance")
    assert ana.taps == 3
    expect(lead).to_contain_text("Changer de cible")
    ana.page.mouse.move(0, 0)
    assert [lead.bounding_box(), stat(ana, "Chance").bounding_box()] == places


def test_a_defence_is_one_tap_and_leaves_the_sheet_its_room(maelle, dice):
    table, ana = maelle
    dice.load(30, 30)
    table.gm.act("use", character="Loup de suie 1", technique="Morsure", targets=["Maëlle"], force=True)
    expect(ana.asks).to_contain_text("il faut réussir le test")
    ana.page.reload()
    assert room(ana.live()) >= THREE_QUARTERS
    ana.answer("Parade")
    expect(ana.page.locator("#moment")).to_contain_text("Parade : 30")
    assert ana.taps == 1


def test_an_area_says_whom_else_it_reaches(maelle):
    table, ana = maelle
    table.gm.act("technique", character="Maëlle", written={"name": "Onde", "reach": 9, "area": 30, "amount": "5"})
    take_up(ana, "Onde")
    caught = ana.sheet.get_by_role("button", name=re.compile("^Loup de suie 1"))
    expect(caught).to_contain_text("Atteint aussi : Orphée, Sacha, Loup de suie 2, Loup de suie 3")
    assert "Veilleur" not in ana.page.content()


def test_the_gm_has_the_order_the_foe_who_plays_and_a_roll_for_the_party_at_hand(device, server, demo, dice):
    table = demo("ttgc")
    table.ana.act("claim", character="Maëlle")
    gm = device("laptop", fresh=True).sit(server, table.gm)
    wolf = gm.page.locator("#order li", has_text="Loup de suie 1")
    expect(wolf.locator(".who b")).to_have_text("Loup de suie 1")
    expect(wolf.locator(".place")).to_have_text("60")
    expect(wolf.locator(".vitals")).to_contain_text("41")
    assert all(in_view(row) for row in gm.page.locator("#order li").all())

    play_until(gm, "Loup de suie 1")
    expect(gm.sheet.locator(".hero")).to_contain_text("Loup de suie 1")
    assert in_view(gm.sheet.get_by_role("button", name="Attaquer"))
    dice.load(80)
    attack(gm, "Morsure", "Maëlle")
    expect(gm.card).to_contain_text("Échec")
    gm.tap("Faire tester le groupe : Esprit")
    expect(gm.asks).to_contain_text("Esprit")
    assert gm.taps == 3


def test_the_gm_is_shown_one_way_to_start_a_fight(device, server, party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    table.gm.act("foes", name="Loup", in_library=True)
    table.gm.act("prepare_scene", name="Embuscade", cast=["Loup"])
    starts = device("laptop").sit(server, table.gm).page.get_by_role("button", name=re.compile("Lancer (un|le) combat"))
    expect(starts).to_have_text(["Lancer un combat"])
    table.gm.act("open_scene", scene="Embuscade")
    expect(starts).to_have_text(["Lancer le combat"])
