"""Run the Discord bot beside the server, whenever it has a token."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from tablee.discord.resources import Resources
from tablee.discord.switch import Switch
from tablee.locales import Language, Message, translate
from tablee.table.host import Host
from tablee.web.server.limits import RateLimit
from tablee.web.server.workers import Workers


@contextmanager
def discord_bot(host: Host, lang: Language) -> Iterator[Switch]:
    def report(message: Message) -> None:
        print(translate(message, lang), file=sys.stderr, flush=True)

    with closing(Workers()) as workers, Switch(Resources(host, workers, RateLimit(), report)) as switch:
        yield switch
