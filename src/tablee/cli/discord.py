"""Run the Discord bot beside `tablee serve`, if it has a token."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec

from tablee.locales import Language, Message, msg, translate
from tablee.table.host import Host
from tablee.web.server.limits import RateLimit
from tablee.web.server.workers import Workers

TOKEN = "TABLEE_DISCORD_TOKEN"


@contextmanager
def discord_bot(host: Host, lang: Language) -> Iterator[None]:
    def report(message: Message) -> None:
        print(translate(message, lang), file=sys.stderr, flush=True)

    # Windows keeps the quotes of `set NAME="value"`.
    token = os.environ.get(TOKEN, "").strip(" \t\r\n\"'")
    if token and not find_spec("discord"):
        report(msg("discord.state.no_extra"))
    elif token:
        from tablee.discord.resources import Resources
        from tablee.discord.service import Service

        with closing(Workers()) as workers, Service(Resources(host, workers, RateLimit(), report), token).running():
            yield
        return
    yield
