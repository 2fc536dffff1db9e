"""The host's screens: the invite, the backups and the Discord bot."""

from playwright.sync_api import expect

from tablee.app import GAMES
from tests.browser.test_hosting_screens import hosting
from tests.discord.gateway import TOKEN
from tests.discord.test_service import gateway  # noqa: F401
from tests.features.invite.cloud import cloud  # noqa: F401


def take_far(album, gm, name):
    """On a phone, it is below the room's."""
    gm.page.evaluate("onresize = () => document.querySelector('#far')?.scrollIntoView()")
    album.take(gm, f"host/{name}")


def tour_invite(album, device, cloud, server, demo, monkeypatch):  # noqa: F811
    monkeypatch.setattr("tablee.web.server.network.lan_addresses", lambda: ["127.0.0.2"])
    (cloud.folder / "hostname").write_text("dragon-rouge-du-soir.example")
    table = demo("ttgc")
    downloaded = cloud.program.rename(cloud.folder / "cloudflared-linux-amd64")
    gm = hosting(device, server).sit(server, table.gm)
    gm.tap("Inviter")
    gm.dialog.get_by_label("Choisissez le fichier").set_input_files(downloaded)
    take_far(album, gm, "invite-pick-cloudflared")
    gm.tap("Utiliser ce fichier", gm.dialog)
    expect(gm.dialog).to_contain_text("Ouvrir le lien à distance")
    gm.page.evaluate("onresize = () => document.querySelector('#room')?.scrollIntoView()")
    album.take(gm, "host/invite")
    gm.tap("Laisser entrer les téléphones", gm.dialog)
    gm.dialog.get_by_label("Ou envoyez ce lien").wait_for()
    album.take(gm, "host/invite-room")

    (cloud.folder / "down").touch()
    gm.tap("Ouvrir le lien à distance", gm.dialog)
    expect(gm.dialog).to_contain_text("Ouverture du lien")
    take_far(album, gm, "invite-opening")
    (cloud.folder / "down").unlink()
    expect(gm.dialog).to_contain_text("Fermer le lien à distance")
    take_far(album, gm, "invite-far")
    server.host.join(table.links.invite, "Zoé", knocking=True)
    expect(gm.dialog).to_contain_text("Laisser entrer")
    album.take(gm, "host/invite-knock")
    gm.tap("Laisser entrer", gm.dialog)
    cloud.crash()
    expect(gm.dialog).to_contain_text("est tombé")
    take_far(album, gm, "invite-lost")
    gm.tap("Fermer", gm.dialog)
    album.take(gm, "host/tunnel-lost")


def tour_backups(album, device, server, host):
    gm = hosting(device, server).visit(server, "/backups")
    album.take(gm, "host/backups-none")
    played = host.demo(GAMES["ttgc"], "fr")
    host.demo(GAMES["scholar"], "fr")
    for stamp in ("2026-03-06_191500", "2026-03-06_201500"):
        file = host.database.back_up("auto")
        aged = file.rename(file.with_name(stamp + file.name[len(stamp) :]))
    aged.write_bytes(aged.read_bytes()[:-100])
    gm.tap("Sauvegarder maintenant")
    expect(gm.page.locator(".backups .badge")).to_have_count(4)
    album.take(gm, "host/backups")
    host.session(played.table).act({"action": "say", "text": "Plus tard"})
    host.create("Essai du dimanche", GAMES["sixieme"])
    gm.page.get_by_role("link", name="Restaurer").first.click()
    gm.page.locator(".fates").wait_for()
    album.take(gm, "host/backups-question")
    gm.tap("Restaurer cette sauvegarde")
    expect(gm.page.locator(".backups").first).to_contain_text("Essai du dimanche")
    album.take(gm, "host/backups-restored")


def tour_discord(album, device, server, party):
    gm = hosting(device, server).sit(server, party("scholar").gm)
    gm.tap("Menu")
    gm.tap("Discord", gm.dialog)
    setting_up = gm.dialog.get_by_role("link", name="Installer ou régler le bot")
    setting_up.wait_for()
    album.take(gm, "host/discord-dialog")
    setting_up.click()
    gm.page.locator("#bot").wait_for()
    album.take(gm, "host/discord-steps")
    for token, state in (("the-wrong-token", "bad_token"), (TOKEN, "connected")):
        gm.page.get_by_label("Jeton du bot").fill(token)
        gm.tap("Connecter le bot")
        gm.page.locator(f'#bot[data-state="{state}"]').wait_for()
        album.take(gm, f"host/discord-{state.replace('_', '-')}")
