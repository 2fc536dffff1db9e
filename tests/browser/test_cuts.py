"""A network that drops, and a socket that hangs."""

import json
import re

import pytest
from playwright.sync_api import expect

ACTIONS = "**/actions"
# Safari's, on some local networks: it never opens, and never fails.
HANGING_SOCKET = "window.WebSocket = class { static OPEN = 1; readyState = 0; close() {} };"


class Cut:
    """Until it is mended, no reply comes back. The requests still arrive, unless `arrive` is false."""

    def __init__(self, screen, arrive=True):
        self.keys, self.mended, self._arrive = [], False, arrive
        screen.page.route(ACTIONS, self._carry)
        self._page = screen.page

    def _carry(self, route):
        self.keys.append(route.request.headers["idempotency-key"])
        if self.mended:
            return route.continue_()
        if self._arrive:
            local = route.request.url.replace("table.test", "127.0.0.1")
            headers = route.request.all_headers()
            assert route.fetch(url=local, headers={**headers, "origin": local.partition("/api")[0]}).ok
        return route.abort()

    def outlast(self, tries):
        while len(self.keys) < tries:
            self._page.wait_for_timeout(100)


@pytest.fixture
def table(party):
    table = party("ttgc")
    table.ana.act("character", name="Léa")
    return table


@pytest.mark.parametrize("arrives", [True, False], ids=["reply lost", "request lost"])
def test_a_roll_tapped_again_through_a_long_cut_and_a_reload_counts_once(device, server, table, arrives):
    ana = device("phone").sit(server, table.ana)
    cut, outbox = Cut(ana, arrives), ana.page.locator("#outbox")
    ana.tap("Force", ana.sheet)
    expect(outbox).to_contain_text("En cours d’envoi : Force")
    ana.assert_fits()
    cut.outlast(6)
    ana.tap("Force", ana.sheet)
    ana.page.reload()
    expect(outbox).to_contain_text("En cours d’envoi : Force")
    ana.live().tap("Force", ana.sheet)
    assert table.gm.text.count("Léa tests") == arrives
    cut.mended = True
    expect(outbox).to_have_text("✓ Bien arrivé : Force")
    assert (len(set(cut.keys)), table.gm.text.count("Léa tests")) == (1, 1)
    ana.page.reload()
    ana.live().tap("Force", ana.sheet)
    expect(ana.page.locator(".card", has_text="Léa teste Force")).to_have_count(2)
    assert (len(set(cut.keys)), table.gm.text.count("Léa tests")) == (2, 2)


def test_a_whisper_sent_offline_stays_a_whisper_and_what_follows_keeps_its_order(device, server, table):
    ana = device("laptop").sit(server, table.ana)
    box, padlock = ana.page.get_by_placeholder("Un mot"), ana.page.get_by_label("Chuchoter au MJ")
    cut = Cut(ana, arrive=False)
    padlock.check()
    box.fill("Je vole la bague")
    box.press("Enter")
    padlock.uncheck()
    box.fill("Bonsoir")
    cut.outlast(5)
    expect(box).to_have_value("Bonsoir")
    box.press("Enter")
    box.fill("Finalement non")
    box.press("Enter")
    ana.tap("Renoncer", ana.page.locator("#outbox li", has_text="Finalement non"))
    expect(box).to_have_value("Finalement non")
    cut.mended = True
    expect(ana.card).to_contain_text("Bonsoir")
    assert [each["text"] for each in table.gm.journal[-2:]] == ["Ana: Je vole la bague", "Ana: Bonsoir"]
    assert "bague" not in table.bob.text


def test_a_refused_whisper_comes_back_with_its_padlock(device, server, table):
    ana = device("laptop").sit(server, table.ana)
    box, padlock = ana.page.get_by_placeholder("Un mot"), ana.page.get_by_label("Chuchoter au MJ")
    cut = Cut(ana, arrive=False)
    padlock.check()
    box.fill("/vole la bague")
    box.press("Enter")
    padlock.uncheck()
    expect(ana.page.locator("#outbox")).to_contain_text("/vole la bague")
    cut.mended = True
    expect(ana.page.get_by_role("alert")).to_contain_text("Refusé : /vole la bague. /vole n’existe pas")
    expect(box).to_have_value("/vole la bague")
    expect(padlock).to_be_checked()


def test_every_refusal_among_waiting_actions_stays_in_view(device, server, table):
    ana = device("laptop").sit(server, table.ana)
    cut, box = Cut(ana, arrive=False), ana.page.get_by_placeholder("Un mot")
    for typed in ("/un", "/deux", "Trois"):
        box.fill(typed)
        box.press("Enter")
    expect(ana.page.locator("#outbox li")).to_have_count(3)
    cut.mended = True
    expect(ana.page.locator("#outbox")).to_have_text("✓ Bien arrivé : Trois")
    expect(ana.page.get_by_role("alert")).to_contain_text(re.compile("Refusé.: /un.*Refusé.: /deux", re.S))


def test_a_busy_database_is_named_and_the_roll_waits_for_it(device, server, table):
    ana = device("phone").sit(server, table.ana)
    ana.page.route(ACTIONS, lambda route: route.fulfill(status=503, body=json.dumps({"detail": "Disque plein"})))
    ana.tap("Force", ana.sheet)
    expect(ana.page.locator("#outbox")).to_contain_text("Disque plein")
    ana.page.unroute(ACTIONS)
    expect(ana.latest).to_contain_text("Léa teste Force")
    assert table.gm.text.count("Léa tests") == 1


def test_another_seat_on_the_same_browser_does_not_send_what_was_left_waiting(device, server, table):
    screen = device("laptop").sit(server, table.ana)
    cut = Cut(screen, arrive=False)
    screen.page.get_by_placeholder("Un mot").fill("De la part d’Ana")
    screen.tap("Envoyer")
    expect(screen.page.locator("#outbox")).to_contain_text("De la part d’Ana")
    screen.sit(server, table.bob)
    cut.mended = True
    screen.page.get_by_placeholder("Un mot").fill("De la part de Bob")
    screen.tap("Envoyer")
    expect(screen.card).to_contain_text("De la part de Bob")
    screen.sit(server, table.ana)
    expect(screen.card).to_contain_text("De la part d’Ana")
    assert [each["text"] for each in table.gm.journal[-2:]] == ["Bob: De la part de Bob", "Ana: De la part d’Ana"]


def test_where_sockets_hang_a_phone_and_the_television_follow_by_http(device, server, table, dice):
    ana, tv = device("phone"), device("laptop")
    for screen in (ana, tv):
        screen.page.add_init_script(HANGING_SOCKET)
    ana.sit(server, table.ana)
    tv.visit(server, f"/tv/{server.host.television_token(table.links.table)}").live()
    ana.sheet.get_by_text("Options du jet").first.click()
    ana.sheet.get_by_role("spinbutton", name="Modificateur").fill("-20")
    expect(ana.sheet.get_by_role("button", name="Force")).to_contain_text("31 %")
    ana.tap("Force", ana.sheet)
    expect(ana.latest).to_contain_text("Léa teste Force")
    expect(tv.card).to_contain_text("Léa teste Force")
    ana.page.context.set_offline(True)
    expect(ana.page.get_by_role("status")).to_contain_text("Connexion perdue")
    table.bob.act("say", text="Tu dors ?")
    ana.page.context.set_offline(False)
    expect(ana.latest).to_contain_text("Tu dors ?")
    table.gm.act("sign_out", seat="Ana")
    expect(ana.page.get_by_role("alert")).to_contain_text("n’ouvre pas cette table")
