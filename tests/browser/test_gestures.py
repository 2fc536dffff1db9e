"""A gesture does what it says, once, in any browser that Tablée supports; and its result is in sight."""

import pytest
from playwright.sync_api import expect

from tablee.features.handouts import pictures
from tablee.table.files import imaging
from tests.drawings import drawing


@pytest.fixture
def table(party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    table.ana.act("pin", roll={"action": "test", "character": "Léa", "stats": ["force"]})
    return table


def test_what_is_typed_after_the_padlock_or_the_arrow_goes_in_the_box(device, server, table):
    ana = device("laptop").sit(server, table.ana)
    box, padlock = ana.page.get_by_placeholder("Un mot"), ana.page.get_by_label("Chuchoter au MJ")
    expect(ana.page.locator("[data-favourite]")).to_be_visible()
    padlock.click()
    ana.page.keyboard.type("t1")
    expect(box).to_have_value("t1")
    ana.tap("Envoyer")
    ana.page.keyboard.type("1 mot")
    padlock.focus()
    ana.page.keyboard.type(" 1")
    expect(box).to_have_value("1 mot1")
    expect(padlock).not_to_be_checked()
    expect(ana.card).to_contain_text("Chuchoté")
    assert "Léa tests" not in table.gm.text


@pytest.mark.parametrize(("option", "badge"), [("Le MJ et moi", "Secret"), ("Le MJ seul", "À l’aveugle")])
def test_favourites_and_typed_dice_follow_the_roll_options(device, server, table, option, badge):
    ana = device("laptop").sit(server, table.ana)
    ana.sheet.get_by_text("Options du jet").first.click()
    ana.sheet.get_by_role("radio", name=option).check()
    ana.page.locator("[data-favourite]").click()
    expect(ana.card).to_contain_text(badge)
    for typed in ("1d20 perception", "Bonsoir"):
        ana.page.get_by_placeholder("Un mot").fill(typed)
        ana.tap("Envoyer")
        expect(ana.card).to_contain_text(typed.split()[-1])
    assert [each["text"] for each in table.bob.journal[-2:]] == ["Léa enters the scene", "Ana: Bonsoir"]


def test_a_secret_favourite_stays_secret_and_takes_the_real_dice_option(device, server, table):
    table.ana.act("pin", roll={"action": "roll", "expression": "1d20", "secret": True})
    ana = device("laptop").sit(server, table.ana)
    ana.sheet.get_by_text("Options du jet").first.click()
    ana.sheet.get_by_label("Je lance de vrais dés").first.check()
    ana.page.locator("[data-favourite='2']").click()
    ana.enter_dice(17)
    expect(ana.card).to_contain_text("Total : 17")
    assert "1d20" not in table.bob.text


@pytest.mark.parametrize("late", ["**/actions", "**/dialog/favourites"])
def test_a_late_reply_does_not_reopen_a_closed_dialog(device, server, table, late):
    ana, held = device("laptop").sit(server, table.ana), []
    ana.tap("Jets favoris")
    ana.dialog.get_by_label("Dés à lancer").fill("2d6")
    ana.page.route(late, lambda route: held.append(route), times=1)
    ana.tap("Épingler", ana.dialog.locator("form"))
    while not held:
        ana.page.wait_for_timeout(50)
    ana.page.keyboard.press("Escape")
    with ana.page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    expect(ana.page.locator("#favourites [data-favourite]")).to_have_count(2)
    ana.page.wait_for_timeout(300)
    ana.page.keyboard.press("1")
    expect(ana.card).to_contain_text("Léa teste Force")
    expect(ana.dialog).to_be_hidden()


def test_a_late_reply_does_not_close_the_next_dialog(device, server, table):
    gm, held = device("laptop").sit(server, table.gm), []
    gm.tap("Décrire la scène")
    gm.dialog.get_by_label("Titre").fill("La crypte")
    gm.page.route("**/actions", lambda route: held.append(route), times=1)
    gm.tap("Enregistrer")
    gm.page.keyboard.press("Escape")
    gm.tap("Nouveau…")
    gm.tap("Dossier", gm.dialog)
    gm.dialog.get_by_label("Nom").fill("Un début")
    with gm.page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    expect(gm.scene).to_contain_text("La crypte")
    expect(gm.dialog.get_by_label("Nom")).to_have_value("Un début")


def test_a_double_tap_rolls_once_though_safari_calls_its_clicks_a_mouse_s(device, server, table):
    ana = device("phone").sit(server, table.ana)
    ana.sheet.get_by_role("button", name="Force").evaluate(
        """async (button) => {
            const tap = () => {
                button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch" }));
                const asSafariSays = { bubbles: true, cancelable: true, pointerType: "mouse", detail: 1 };
                const click = new PointerEvent("click", asSafariSays);
                Object.defineProperty(click, "timeStamp", { value: 1000 });
                button.dispatchEvent(click);
            };
            tap();
            await new Promise((resolve) => document.addEventListener("acted", () => setTimeout(resolve)));
            tap();
        }"""
    )
    expect(ana.page.locator("[aria-busy]")).to_have_count(0)
    assert table.gm.text.count("Léa tests") == 1


def test_a_dialog_takes_the_focus_in_safari_16(device, server, table):
    ana = device("laptop")
    ana.page.add_init_script("delete Element.prototype.checkVisibility")
    ana.sit(server, table.ana).page.keyboard.press("p")
    expect(ana.dialog.get_by_label("Nom (facultatif)")).to_be_focused()
    expect(ana.page.locator(".outdated")).to_have_count(0)


@pytest.mark.parametrize("lack", ["delete AbortSignal.timeout", "CSS.supports = () => false"])
def test_an_older_browser_is_told_so_from_the_first_page(device, server, table, lack):
    phone = device("phone")
    phone.page.add_init_script(lack)
    phone.visit(server, table.links.invite_path)
    expect(phone.page.get_by_role("alert")).to_contain_text("trop ancien pour Tablée")
    phone.assert_fits()
    phone.sit(server, table.ana).tap("Force", phone.sheet)
    expect(phone.page.get_by_role("alert").last).to_contain_text("iOS 16.2")
    expect(phone.page.get_by_text("ne répond pas")).to_have_count(0)


@pytest.mark.parametrize("kind", ["phone", "laptop"])
def test_one_s_own_roll_comes_into_view_and_another_s_is_flagged(device, server, table, kind):
    for number in range(30):
        table.bob.act("say", text=f"Message {number}")
    ana = device(kind).sit(server, table.ana)
    if kind == "phone":
        ana.tap("Journal", ana.page.locator(".tabs"))
    cards, flag = ana.page.locator("#cards"), ana.page.get_by_role("button", name="Voir le plus récent")
    cards.evaluate("(cards) => cards.scrollBy(0, -900)")
    expect(flag).to_be_hidden()
    table.bob.act("say", text="Du nouveau")
    expect(flag).to_be_in_viewport()
    expect(ana.card).not_to_be_in_viewport()
    ana.assert_fits()
    flag.click()
    expect(ana.card).to_be_in_viewport()
    cards.evaluate("(cards) => cards.scrollBy(0, -900)")
    ana.page.get_by_placeholder("Un mot").fill("3d8")
    ana.tap("Envoyer")
    expect(ana.card).to_contain_text("3d8")
    expect(ana.card).to_be_in_viewport()
    expect(flag).to_be_hidden()


def test_the_first_message_can_be_reached_however_many_follow(device, server, table, monkeypatch):
    monkeypatch.setattr("tablee.web.ui.screen.MOST_CARDS", 40)
    for number in range(60):
        table.bob.act("say", text=f"Message n°{number}.")
    gm = device("laptop").sit(server, table.gm)
    gm.tap("Voir plus ancien")
    expect(gm.page.locator(".card")).to_have_count(40)
    gm.tap("Voir plus ancien")
    expect(gm.card).to_contain_text("Message n°20.")
    expect(gm.card).to_be_in_viewport()
    expect(gm.page.get_by_text("Message n°0.")).to_be_attached()
    expect(gm.page.get_by_role("button", name="Voir plus ancien")).to_have_count(0)
    gm.page.keyboard.press("Control+z")
    table.bob.act("say", text="Du nouveau")
    expect(gm.latest).to_contain_text("Du nouveau")
    gm.tap("Voir le plus récent")
    expect(gm.card).to_contain_text("Du nouveau")
    assert "Undone" not in table.gm.text


def test_a_returning_player_is_let_in_from_the_invite_which_stays_open(device, server, table):
    gm = device("phone").sit(server, table.gm)
    gm.tap("Inviter")
    ana = device("phone").visit(server, table.links.invite_path)
    ana.tap("Ana")
    expect(gm.dialog).to_contain_text(ana.page.locator(".code").inner_text())
    gm.assert_fits()
    gm.tap("Laisser entrer", gm.dialog)
    expect(ana.sheet).to_contain_text("Léa")
    expect(gm.dialog).not_to_contain_text("Laisser entrer Refuser")
    expect(gm.dialog).to_be_visible()


def test_a_long_handout_scrolls_by_itself_on_the_television_then_starts_again(device, server, table):
    text = "\n\n".join(f"Paragraphe {number}. " + "Le vent se lève sur la lande. " * 8 for number in range(1, 21))
    table.gm.act("handout", name="Chronique", text=text)
    table.gm.act("show_handout", handout="Chronique")
    tv = device("laptop")
    tv.page.set_viewport_size({"width": 1920, "height": 1080})
    tv.page.clock.install()
    tv.visit(server, f"/tv/{server.host.television_token(table.links.table)}").live()
    lines, more = tv.page.locator(".tv-handout .parchment p"), tv.page.get_by_text("La suite arrive")
    expect(more).to_be_in_viewport()
    expect(lines.last).not_to_be_in_viewport()
    tv.page.clock.run_for(40_000)
    expect(lines.first).not_to_be_in_viewport()
    table.bob.act("say", text="Brr")
    expect(tv.card).to_contain_text("Brr")
    expect(lines.first).not_to_be_in_viewport()
    # From here only the test moves the clock, or a slow machine would use up the pause at the end of the text.
    tv.page.clock.pause_at(tv.page.evaluate("Date.now()") / 1_000 + 5)
    for _ in range(100):
        if more.is_visible():
            tv.page.clock.run_for(2_000)
    expect(lines.last).to_be_in_viewport(ratio=1)
    tv.page.evaluate("dispatchEvent(new Event('resize'))")
    expect(lines.last).to_be_in_viewport(ratio=1)
    tv.page.clock.run_for(18_000)
    expect(lines.first).to_be_in_viewport()


def test_a_portrait_in_the_recap_is_a_small_round(device, server, table):
    pictures.set_picture(table.ana.session, "Léa", imaging.prepare(drawing()))
    table.ana.act("test", character="Léa", stats=["force"])
    ana = device("phone").sit(server, table.ana).visit(server, f"/t/{table.links.table}/recap")
    portrait = ana.page.locator(".avatar img")
    expect(portrait).to_have_css("border-radius", "50%")
    assert [portrait.bounding_box()[side] for side in ("width", "height")] == [36, 36]


def test_the_gm_forbids_real_dice_for_one_player_then_allows_them_for_all(device, server, table):
    gm, ana = device("phone").sit(server, table.gm), device("laptop").sit(server, table.ana)
    ana.sheet.get_by_text("Options du jet").first.click()
    box = ana.sheet.get_by_label("Je lance de vrais dés").first
    box.check()
    gm.tap("Menu")
    gm.tap("Places et liens")
    gm.tap("Ana : permis")
    expect(gm.dialog).to_contain_text("Ana : interdits")
    gm.assert_fits()
    expect(box).to_be_hidden()
    ana.tap("Force", ana.sheet)
    expect(ana.card.locator(".die")).not_to_have_count(0)
    assert table.ana.journal[-1]["real_dice"] is False
    gm.tap("Les permettre à tous")
    expect(gm.dialog).to_contain_text("Ana : permis")
    ana.sheet.get_by_text("Options du jet").first.click()
    expect(box).to_be_visible()


def test_open_screens_follow_a_table_s_new_name(device, server, table):
    ana = device("phone").sit(server, table.ana)
    tv = device("laptop").visit(server, f"/tv/{server.host.television_token(table.links.table)}").live()
    server.host.keeper.rename(table.links.table, "Samedi")
    for screen, title in ((ana, "Samedi · Tablée"), (tv, "Télévision · Samedi · Tablée")):
        expect(screen.page.locator("h1")).to_have_text("Samedi")
        expect(screen.page).to_have_title(title)
