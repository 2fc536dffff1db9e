"""Start and stop the bot while the server runs. This module needs no discord.py, which is an optional extra."""

import os
import re
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, Self

from tablee.discord.resources import Resources
from tablee.errors import BadInput, Conflict, Unavailable
from tablee.locales import Message, msg
from tablee.table.files.saving import saving

if TYPE_CHECKING:
    from tablee.discord.service import Service

VARIABLE = "TABLEE_DISCORD_TOKEN"
FILE = "discord-token.txt"
"""Beside the database and not in it, so that no backup or export holds it."""
_TOKEN = re.compile(r"[\w.-]{10,200}", re.ASCII)
_ID_OR_PUBLIC_KEY = re.compile(r"\d+|[0-9a-f]{64}")


def _bare(token: str) -> str:
    """Windows keeps the quotes of `set NAME="value"`, and people paste what is around a token too."""
    return token.strip(" \t\r\n\u00a0\u200b\ufeff\"'`").removeprefix("Bot ")


def _checked(pasted: str) -> str:
    token = _bare(pasted)
    if _ID_OR_PUBLIC_KEY.fullmatch(token):
        raise BadInput("discord.error.id_not_token")
    if not _TOKEN.fullmatch(token):
        raise BadInput("discord.error.not_a_token")
    return token


def _about_the_saved_token(report: Callable[[Message], None]) -> Callable[[Message], None]:
    return lambda said: report(msg("discord.state.bad_saved_token") if said.key == "discord.state.bad_token" else said)


class Switch:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._file = resources.host.location.file.with_name(FILE)
        self._given = _bare(os.environ.get(VARIABLE, ""))
        self._installed = find_spec("discord") is not None
        self._changing = threading.Lock()
        self._running = ExitStack()
        self._service: Service | None = None

    def __enter__(self) -> Self:
        self._run(self._given or self._saved())
        return self

    def __exit__(self, *exception: object) -> None:
        with self._changing:
            self._run("")

    @property
    def state(self) -> str:
        service = self._service
        if service:
            return service.state.rpartition(".")[2] or "connecting"
        return "off" if self._installed else "no_extra"

    @property
    def name(self) -> str:
        service = self._service
        return service.bot_name if service else ""

    @property
    def application(self) -> str:
        service = self._service
        return service.application if service else ""

    @property
    def by_environment(self) -> bool:
        return bool(self._given)

    @property
    def has_token(self) -> bool:
        return self.by_environment or self._file.is_file()

    def use(self, pasted: str) -> None:
        self._check_it_is_ours()
        token = _checked(pasted)
        with self._changing:
            with saving(self._file, self._resources.host.location) as file:
                file.write(token.encode())
            self._run(token)

    def forget(self) -> None:
        self._check_it_is_ours()
        with self._changing:
            try:
                self._file.unlink(missing_ok=True)
            except OSError as error:
                raise Unavailable("cli.error.unwritable", file=str(self._file), cause=error.strerror or "") from error
            self._run("")

    def _check_it_is_ours(self) -> None:
        if self._given:
            raise Conflict("discord.error.by_environment")

    def _saved(self) -> str:
        try:
            return _bare(self._file.read_text("utf-8", "replace"))
        except OSError:
            return ""

    def _run(self, token: str) -> None:
        """In place of the one that was running. With no token, none runs."""
        self._running.close()
        self._service = None
        if token and not self._installed:
            self._resources.report(msg("discord.state.no_extra"))
        elif token:
            from tablee.discord.service import Service

            report = self._resources.report if self._given else _about_the_saved_token(self._resources.report)
            self._service = Service(replace(self._resources, report=report), token)
            self._running.enter_context(self._service.running())
