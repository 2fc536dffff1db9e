"""Cloudflare's program: find it, run a quick tunnel with it, and ask how that is doing."""

import http.client
import json
import os
import re
import shutil
import socket
import sys
from contextlib import closing, suppress
from pathlib import Path

from tablee.web.sharing.minder import Minded

FILE_NAME = "cloudflared.exe" if sys.platform == "win32" else "cloudflared"
_HOST_NAME = re.compile(r"[a-z0-9.-]+(:\d+)?")
_NOT_PASSED_ON = ("TUNNEL_", "TABLEE_DISCORD_TOKEN", "PGPASSWORD")
"""Its own variables would change what it does, and ours hold secrets."""


def find(folder: Path) -> Path | None:
    """The one that the app carries, that of the PATH, or the one that the host picked for the data `folder`."""
    bundled = Path(sys.executable).with_name(FILE_NAME) if getattr(sys, "frozen", False) else None
    candidates = (bundled, shutil.which(FILE_NAME), folder / FILE_NAME)
    return next((Path(each).absolute() for each in candidates if each and Path(each).is_file()), None)


def environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith(_NOT_PASSED_ON)}


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class QuickTunnel(Minded):
    def __init__(self, program: Path, port: int, folder: Path) -> None:
        # Or it would read the user's own, whose rules could lead anywhere on this machine, or nowhere.
        settings = folder / "cloudflared.yml"
        settings.write_text("no-autoupdate: true\n", "utf-8")
        self._metrics = _free_port()
        options = ["--config", str(settings), "--no-autoupdate", "--metrics", f"127.0.0.1:{self._metrics}"]
        super().__init__([str(program), "tunnel", *options, "--url", f"http://127.0.0.1:{port}"], environment())

    def _ask(self, path: str) -> bytes | None:
        with closing(http.client.HTTPConnection("127.0.0.1", self._metrics, timeout=2)) as connection:
            connection.request("GET", path)
            reply = connection.getresponse()
            return reply.read(1_000) if reply.status == http.HTTPStatus.OK else None

    def address(self) -> str | None:
        """None unless it is connected to Cloudflare just now."""
        with suppress(OSError, http.client.HTTPException, ValueError, LookupError, TypeError):
            if self._ask("/ready") is not None:
                name = json.loads(self._ask("/quicktunnel") or b"")["hostname"]
                return f"https://{name}" if _HOST_NAME.fullmatch(name) else None
        return None
