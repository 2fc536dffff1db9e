"""A small window: it says that Tablée is running, opens the table, shows the data folder and quits."""

import signal
import tkinter
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from tkinter import font, ttk

from tablee import __version__
from tablee.errors import Unavailable
from tablee.features.desktop.background import Background, Running, Trouble
from tablee.features.desktop.instance import Instance
from tablee.features.desktop.opening import hand_to_the_system
from tablee.locales import Argument, Language, msg, translate

POLL_MILLISECONDS = 100
WIDTH = 380
_NIGHT, _DUSK, _GOLD, _LIGHT, _MUTED = "#2b2433", "#463c52", "#ffd479", "#ffffff", "#cfc6da"


def _style(root: tkinter.Tk) -> None:
    family = font.nametofont("TkDefaultFont").actual("family")
    style = ttk.Style(root)
    style.theme_use("clam")
    style.configure(".", background=_NIGHT, foreground=_LIGHT, font=(family, 11))
    style.configure("Title.TLabel", foreground=_GOLD, font=(family, 20, "bold"))
    style.configure("Small.TLabel", foreground=_MUTED, font=(family, 9))
    for name, ground, ink in (("TButton", _DUSK, _LIGHT), ("Main.TButton", _GOLD, _NIGHT)):
        style.configure(name, background=ground, foreground=ink, borderwidth=0, padding=10, focuscolor=ink)
        style.map(name, background=[("disabled", _DUSK), ("active", ground)], foreground=[("disabled", _MUTED)])


class Window:
    def __init__(self, server: Background, instance: Instance, lang: Language) -> None:
        try:
            self._root = root = tkinter.Tk(className="Tablee")
        except tkinter.TclError:
            raise Unavailable("desktop.no_display") from None
        self._server, self._instance, self._lang = server, instance, lang
        self._shown: Running | Trouble | None = None
        self._folder = str(server.location.file.parent)
        root.title("Tablée")
        root.resizable(width=False, height=False)
        root.protocol("WM_DELETE_WINDOW", root.quit)
        root.bind("<Control-q>", lambda _: root.quit())
        root.bind("<Return>", self._press)
        _style(root)
        self._lay_out()

    def _say(self, key: str, /, **args: Argument) -> str:
        return translate(msg(key, **args), self._lang)

    def _lay_out(self) -> None:
        frame = ttk.Frame(self._root, padding=24)
        frame.pack()
        frame.columnconfigure((0, 1), minsize=WIDTH // 2)
        self._status = ttk.Label(frame, text=self._say("desktop.starting"), wraplength=WIDTH)
        self._main = ttk.Button(frame, text=self._say("desktop.open"), style="Main.TButton", state="disabled")
        where = self._say("desktop.folder_is", folder=self._folder)
        rows = (ttk.Label(frame, text="Tablée", style="Title.TLabel"), self._status, self._main)
        for row, widget in enumerate(rows):
            widget.grid(row=row, columnspan=2, sticky="ew", pady=(0, 14))
        folder = ttk.Button(frame, text=self._say("desktop.folder"), command=lambda: hand_to_the_system(self._folder))
        folder.grid(row=3, column=0, sticky="ew", padx=(0, 6))
        quit = ttk.Button(frame, text=self._say("desktop.quit"), command=self._root.quit)
        quit.grid(row=3, column=1, sticky="ew", padx=(6, 0))
        small_print = ttk.Label(frame, text=f"{where}\nTablée {__version__}", style="Small.TLabel", wraplength=WIDTH)
        small_print.grid(row=4, columnspan=2, sticky="w", pady=(14, 0))

    def _press(self, event: "tkinter.Event[tkinter.Misc]") -> None:
        (event.widget if isinstance(event.widget, ttk.Button) else self._main).invoke()

    def _offer(self, status: str, label: str, command: Callable[[], None]) -> None:
        self._status.configure(text=status)
        self._main.configure(text=label, command=command, state="normal")
        self._main.focus_set()

    def _start(self, *, port: int | None = None, restoring: Path | None = None) -> None:
        self._status.configure(text=self._say("desktop.starting"))
        self._main.configure(state="disabled")
        self._shown, self._server.port = None, port or self._server.port
        self._server.start(restoring=restoring)

    def _open_the_table(self) -> None:
        if isinstance(self._shown, Running):
            hand_to_the_system(self._shown.host_link())

    def _show_trouble(self, trouble: Trouble) -> None:
        status, backup, following = translate(trouble.message, self._lang), trouble.backup, self._server.port + 1
        if backup:
            made = datetime.fromtimestamp(backup.stat().st_mtime)
            label = self._say("desktop.restore", day=f"{made:%d/%m/%Y}", time=f"{made:%H:%M}")
            self._offer(status, label, lambda: self._start(restoring=backup))
        elif trouble.port_busy:
            self._offer(
                status, self._say("desktop.other_port", port=str(following)), lambda: self._start(port=following)
            )
        else:
            self._offer(status, self._say("desktop.retry"), self._start)

    def _poll(self) -> None:
        """Tk is not to be called from the server's thread."""
        self._root.after(POLL_MILLISECONDS, self._poll)
        state = self._server.state
        if state is not self._shown:
            self._shown = state
            if isinstance(state, Running):
                self._offer(
                    self._say("desktop.running", url=state.url), self._say("desktop.open"), self._open_the_table
                )
                self._open_the_table()
            elif state:
                self._show_trouble(state)
        if self._instance.was_woken():
            self._root.deiconify()
            self._root.lift()
            self._open_the_table()

    def run(self) -> None:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: self._root.quit())
        self._start()
        self._poll()
        try:
            self._root.mainloop()
        finally:
            self._root.withdraw()
            self._server.stop()
