"""What the host does on screen: invite near and far, go back to a backup, set the bot up."""

from playwright.sync_api import expect

from tests.discord.gateway import TOKEN
from tests.discord.test_service import gateway  # noqa: F401
from tests.features.invite.cloud import cloud  # noqa: F401


def hosting(device, server):
    return device("laptop").visit(server, f"/host/{server.host.host_token()}")


def test_phones_get_their_code_in_two_taps_and_a_distant_friend_knocks(device, cloud, server, demo, monkeypatch):  # noqa: F811
    monkeypatch.setattr("tablee.web.server.network.lan_addresses", lambda: ["127.0.0.2"])
    cloud.start_the_edge()
    table = demo("ttgc")
    gm = hosting(device, server).sit(server, table.gm)
    gm.tap("Inviter")
    gm.tap("Laisser entrer les téléphones", gm.dialog)
    expect(gm.dialog.get_by_role("img", name="QR code de l’invitation")).to_be_visible()
    gm.assert_fits()
    gm.tap("Ouvrir le lien à distance", gm.dialog)
    link = gm.dialog.get_by_role("textbox", name="Lien à distance").input_value()
    assert link == cloud.url + table.links.invite_path
    gm.tap("Copier", gm.dialog.locator("#far"))
    expect(gm.dialog.locator("#far")).to_contain_text("Copié")

    zoe = device("phone")
    zoe.page.context.new_cdp_session(zoe.page).send("Security.setIgnoreCertificateErrors", {"ignore": True})

    def knock():
        zoe.page.goto(link)
        zoe.page.get_by_label("Votre prénom").fill("Zoé")
        zoe.tap("M’asseoir")

    knock()
    gm.tap("Refuser", gm.dialog)
    expect(zoe.page.get_by_role("alert")).to_contain_text("Le MJ ne vous a pas ouvert")
    knock()
    expect(gm.dialog).to_contain_text("Zoé demande à rejoindre la table")
    expect(gm.dialog).to_contain_text(zoe.page.locator(".code").inner_text())
    gm.assert_fits()
    gm.tap("Laisser entrer", gm.dialog)
    expect(zoe.live().page.locator(".offline")).to_contain_text("demandez le nouveau lien")
    table.gm.act("say", text="Bienvenue de si loin")
    expect(zoe.card).to_contain_text("Bienvenue de si loin")
    gm.tap("Fermer", gm.dialog)

    cloud.crash()
    warning = gm.page.locator("#tunnel-trouble")
    expect(warning).to_contain_text("Le lien à distance est tombé")
    gm.page.reload()
    gm.tap("Voir", warning)
    gm.tap("Ouvrir un nouveau lien", gm.dialog)
    expect(warning).to_have_count(0)
    gm.tap("Fermer le lien à distance", gm.dialog)
    gm.confirm()
    expect(gm.dialog).to_contain_text("Ouvrir le lien à distance")


def test_the_host_picks_cloudflared_after_a_wrong_file(device, cloud, server, party):  # noqa: F811
    downloaded = cloud.program.rename(cloud.folder / "cloudflared-linux-amd64")
    gm = hosting(device, server).sit(server, party("ttgc").gm)
    gm.tap("Inviter")
    for file, words in ((cloud.folder / "hostname", "pas le bon fichier"), (downloaded, "Ouvrir le lien à distance")):
        gm.dialog.get_by_label("Choisissez le fichier").set_input_files(file)
        gm.tap("Utiliser ce fichier", gm.dialog)
        expect(gm.dialog).to_contain_text(words)
        gm.assert_fits()


def test_the_host_goes_back_to_a_backup_and_undoes_it_while_a_phone_follows(device, server, party):
    table = party("scholar")
    ana, gm = device("phone").sit(server, table.ana), hosting(device, server)
    gm.page.get_by_role("link", name="Sauvegardes").click()
    gm.tap("Sauvegarder maintenant")
    expect(gm.page.locator(".backups")).to_contain_text("Friday")
    gm.assert_fits()
    table.gm.act("say", text="Une erreur")
    expect(ana.card).to_contain_text("Une erreur")

    gm.page.get_by_role("link", name="Restaurer").click()
    expect(gm.page.locator(".fates")).to_contain_text("Redevient")
    gm.assert_fits()
    gm.tap("Restaurer cette sauvegarde")
    expect(ana.card).not_to_contain_text("Une erreur")
    gm.page.get_by_role("link", name="Annuler la restauration").click()
    gm.tap("Restaurer cette sauvegarde")
    expect(ana.card).to_contain_text("Une erreur")


def test_the_host_sets_the_bot_up_and_removes_it(device, server):
    gm = hosting(device, server)
    gm.page.get_by_role("link", name="Bot Discord").click()
    for token, words in (("the-wrong-token", "Discord refuse ce jeton"), (TOKEN, "Tablée est connecté")):
        gm.page.get_by_label("Jeton du bot").fill(token)
        gm.tap("Connecter le bot")
        expect(gm.page.locator("#bot-state")).to_contain_text(words)
        gm.assert_fits()
    expect(gm.page.get_by_role("link", name="Ajouter le bot")).to_be_visible()
    gm.page.get_by_text("Retirer le bot").click()
    gm.tap("Arrêter et effacer")
    expect(gm.page.locator("#bot-state")).to_contain_text("Aucun bot")
