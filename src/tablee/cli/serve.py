"""`tablee serve`."""

from pathlib import Path

from tablee.cli.output import Lang, Whole, emit, say
from tablee.cli.tables import open_host

DEFAULT_PORT = 4266


def serve(
    *,
    port: Whole = DEFAULT_PORT,
    lan: bool = False,
    host: str | None = None,
    public_url: str | None = None,
    allow_host: tuple[str, ...] = (),
    no_browser: bool = False,
    renew: bool = False,
    data: Path | None = None,
    database: str | None = None,
    json: bool = False,
    lang: Lang,
) -> None:
    import threading
    import webbrowser

    import segno

    from tablee.cli.discord import discord_bot
    from tablee.web.server.auto_backup import back_up
    from tablee.web.server.network import Network
    from tablee.web.server.serving import run

    with (
        Network(host or ("0.0.0.0" if lan else "127.0.0.1"), port, public_url, allow_host) as network,
        open_host(data, database) as tables,
    ):
        back_up(tables)
        link = f"{network.own_url}/host/{tables.host_token(renew=renew)}"

        def ready() -> None:
            if json:
                emit({"url": network.own_url, "host_link": link, "phones": network.phone_urls()})
            else:
                say(lang, "cli.serving", link=link, folder=tables.database.name)
                for url in network.phone_urls()[:1]:
                    say(lang, "cli.phones", url=url)
                    segno.make_qr(url).terminal(compact=True, border=2)
                if lan and not network.phone_urls():
                    say(lang, "web.error.no_network")
                say(lang, "cli.stop")
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

        with discord_bot(tables, lang):
            run(tables, network, ready)
