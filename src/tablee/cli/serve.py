"""`tablee serve`."""

from pathlib import Path

from tablee.cli.output import Lang, Whole
from tablee.cli.tables import open_host
from tablee.errors import BadInput

DEFAULT_PORT = 4266
DEFAULT_SHARE_PORT = 4265


def serve(
    *,
    port: Whole = DEFAULT_PORT,
    lan: bool = False,
    share: bool = False,
    share_url: str | None = None,
    share_port: Whole = DEFAULT_SHARE_PORT,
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

    from tablee.cli.addresses import Addresses
    from tablee.cli.discord import discord_bot
    from tablee.web.server.auto_backup import back_up
    from tablee.web.server.network import Network
    from tablee.web.server.serving import Server, run

    if share and share_url is not None:
        raise BadInput("cli.error.two_shares")
    with (
        Network(host or ("0.0.0.0" if lan else "127.0.0.1"), port, public_url, allow_host) as network,
        open_host(data, database) as tables,
    ):
        if share_url is not None:
            network.share_at(share_url, share_port)
        back_up(tables)
        link = f"{network.own_url}/host/{tables.host_token(renew=renew)}"
        addresses = Addresses(network, link, tables.database.name, lang, as_json=json)

        def ready() -> None:
            addresses.announce(server.tunnel, lan=lan, share=share)
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

        with discord_bot(tables, lang) as bot:
            server = Server(tables, network, bot, ready)
            run(server, network)
