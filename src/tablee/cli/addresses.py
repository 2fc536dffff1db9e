"""Print where the server can be reached: when it starts, and whenever its tunnel changes."""

import sys

import segno

from tablee.cli.output import emit, say
from tablee.errors import Unavailable
from tablee.locales import Language, Message, msg, translate
from tablee.web.server.network import Network
from tablee.web.sharing.tunnel import State, Tunnel


class Addresses:
    def __init__(self, network: Network, host_link: str, folder: str, lang: Language, *, as_json: bool) -> None:
        self._network, self._host_link, self._folder, self._lang = network, host_link, folder, lang
        self._as_json = self._owes_json = as_json

    def announce(self, tunnel: Tunnel, *, lan: bool, share: bool) -> None:
        if not self._as_json:
            self._greet(lan=lan)
        tunnel.watchers.append(self._tell)
        if share:
            try:
                return tunnel.open()
            except Unavailable as error:
                self._warn(error.message)
        return self._tell(tunnel.state)

    def _greet(self, *, lan: bool) -> None:
        say(self._lang, "cli.serving", link=self._host_link, folder=self._folder)
        phones = self._network.phone_urls()
        for url in phones[:1]:
            say(self._lang, "cli.phones", url=url)
            segno.make_qr(url).terminal(compact=True, border=2)
        if lan and not phones:
            say(self._lang, "web.error.no_network")
        say(self._lang, "cli.stop")

    def _warn(self, message: Message) -> None:
        print(translate(message, self._lang), file=sys.stderr, flush=True)

    def _tell(self, state: State) -> None:
        """A program gets one line, once the tunnel that it asked for has opened or failed."""
        outside = self._network.outside_url
        if state in (State.FAILED, State.INTERRUPTED, State.LOST):
            self._warn(msg(f"web.tunnel.{state}"))
        elif outside and not self._as_json:
            say(self._lang, "cli.shared" if state is State.OPEN else "cli.shared_at", url=outside)
        if self._owes_json and state is not State.OPENING:
            self._owes_json = False
            urls = {"url": self._network.own_url, "host_link": self._host_link, "phones": self._network.phone_urls()}
            emit(urls | {"share": outside})
