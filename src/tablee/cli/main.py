"""Parse the command line, run the command, and turn a refusal into one line on standard error."""

import inspect
import io
import os
import re
import sys
from collections.abc import Callable, Sequence

from cyclopts import App, CycloptsError, Group, Parameter, exceptions

from tablee import __version__
from tablee.cli import backup, dice, managing, serve, tables
from tablee.errors import BadInput, TableeError
from tablee.locales import LANGUAGES, Language, is_known, msg, system_language, translate
from tablee.plugin import Commands, installed
from tablee.table.state.games import GAMES

_OWN: Commands = {
    "serve": serve.serve,
    "new": tables.new,
    "demo": tables.demo,
    "tables": tables.tables,
    "rename": managing.rename,
    "delete": managing.delete,
    "undelete": managing.undelete,
    "erase": managing.erase,
    "show": tables.show,
    "journal": tables.journal,
    "actions": tables.actions,
    "act": tables.act,
    "backup": backup.backup,
    "restore": backup.restore,
    "links": backup.links,
    "roll": dice.roll,
    "odds": dice.odds,
}

_PLAIN = Parameter(negative=(), show_default=False)


def commands() -> Commands:
    return {**_OWN, **{name: command for plugin in installed().plugins for name, command in plugin.commands.items()}}


def _documented(name: str, command: Callable[..., None], lang: Language) -> Callable[..., None]:
    """Cyclopts reads help from docstrings, so each is written here in the reader's language."""
    key = name.replace(" ", "_")
    lines = [translate(msg(f"cli.command.{key}"), lang), "", "Parameters", "----------"]
    for option in inspect.signature(command).parameters:
        own = f"cli.option.{key}.{option}"
        described = msg(own if is_known(own) else f"cli.option.{option}", games=tuple(GAMES))
        lines += [option, "    " + translate(described, lang)]
    command.__doc__ = "\n".join(lines)
    return command


def _app(words: list[str], lang: Language) -> App:
    """Only the command named is set up, and only help needs its text: both would slow every roll."""
    named = {name: command for name, command in commands().items() if name.split()[:1] == words[:1]}
    if len(named) == 1 and words[0] in named and not {"--help", "-h"} & set(words):
        app = App(default_parameter=_PLAIN, version_flags=(), help_flags=())
        app.command(named[words[0]], name=words[0])
        return app
    return _whole_app(lang)


def _whole_app(lang: Language) -> App:
    def text(key: str) -> str:
        return translate(msg(key), lang)

    def application(name: str, summary: str) -> App:
        app = App(
            name=name,
            help=summary,
            help_epilogue=text("cli.epilogue"),
            help_format="plaintext",
            version=__version__,
            default_parameter=_PLAIN,
            group_commands=Group(text("cli.commands")),
            group_arguments=Group(text("cli.arguments")),
            group_parameters=Group(text("cli.options")),
        )
        app["--help"].show = app["--version"].show = False
        return app

    root = application("tablee", text("cli.summary"))
    for order, (name, command) in enumerate(commands().items()):
        game, _, verb = name.rpartition(" ")
        if game and game not in root:
            root.command(application(game, text(f"{game}.title")))
        parent = root[game] if game else root
        parent.command(_documented(name, command, lang), name=verb, sort_key=order)
    return root


def _take_language(words: list[str]) -> Language:
    """`--lang` is read first and anywhere, since help and errors need it too."""
    for index, word in enumerate(words):
        if word == "--lang" or word.startswith("--lang="):
            end = index + (1 if "=" in word else 2)
            chosen = " ".join(words[index:end])[len("--lang ") :].strip().lower()
            del words[index:end]
            for language in LANGUAGES:
                if language == chosen:
                    return language
            raise BadInput("cli.error.language", name=chosen)
    return system_language()


def _complaint(error: CycloptsError) -> BadInput:
    option = error.argument.name if error.argument else ""
    if isinstance(error, exceptions.UnknownOptionError):
        return BadInput("cli.error.unknown_option", name=error.token.keyword or error.token.value)
    if isinstance(error, exceptions.MissingArgumentError):
        return BadInput("cli.error.missing", option=option)
    if isinstance(error, exceptions.CoercionError) and error.token:
        return BadInput("cli.error.bad_value", option=option, value=error.token.value)
    if isinstance(error, exceptions.RepeatArgumentError):
        return BadInput("cli.error.repeated", option=error.token.keyword or option)
    if isinstance(error, exceptions.UnknownCommandError | exceptions.UnusedCliTokensError):
        return BadInput("cli.error.unexpected", words=tuple(error.unused_tokens or ()))
    return BadInput("cli.error.other", cause=str(error))


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A number pasted from a page or a PDF has a true minus sign.
    words = [re.sub(r"(^|=)[−–](?=\d+$)", r"\1-", word) for word in (sys.argv[1:] if arguments is None else arguments)]
    # Fate dice may start with a minus sign, which would read as an option.
    if "--dice" in words[:-1]:
        at = words.index("--dice")
        words[at : at + 2] = [f"--dice={words[at + 1]}"] if re.match(r"-[^-]", words[at + 1]) else words[at : at + 2]
    lang = system_language()
    try:
        lang = _take_language(words)
        try:
            command, bound, wanted = _app(words, lang).parse_args(words, print_error=False, exit_on_error=False)
        except CycloptsError as error:
            raise _complaint(error) from None
        command(*bound.args, **bound.kwargs, **({"lang": lang} if "lang" in wanted else {}))
    except TableeError as error:
        print(f"tablee: {error.text(lang)}", file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1
    except BrokenPipeError:
        # Whoever was reading has had enough; Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
