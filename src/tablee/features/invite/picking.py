"""Take in the cloudflared that the host has downloaded, where the app carries none.

It will run with the host's rights. The checks here catch a wrong file, and could not catch a forged one: what guards
against that is who may pick it, and from where.
"""

import ipaddress
import platform
import shutil
import subprocess
import sys
import tarfile
import zlib
from pathlib import Path

from starlette.requests import HTTPConnection

from tablee.errors import BadInput
from tablee.web.server.context import client_of, site_of
from tablee.web.server.guard import MAX_PROGRAM
from tablee.web.sharing.cloudflared import FILE_NAME, environment
from tablee.web.sharing.minder import NO_CONSOLE

_RELEASE = "https://github.com/cloudflare/cloudflared/releases/latest/download"
_OF_A_PROXY = ("forwarded", "x-forwarded-for", "x-forwarded-proto", "x-real-ip")
_PATIENCE = 15


def download_address() -> str:
    chip = "arm64" if platform.machine().lower() in ("arm64", "aarch64") else "amd64"
    files = {"win32": "windows-amd64.exe", "darwin": f"darwin-{chip}.tgz"}
    return f"{_RELEASE}/cloudflared-{files.get(sys.platform, f'linux-{chip}')}"


def kept_in(folder: Path) -> Path:
    return (folder / FILE_NAME).absolute()


def is_at_the_computer(connection: HTTPConnection) -> bool:
    """A proxy's visitors come from loopback too."""
    if site_of(connection).network.public_url or any(name in connection.headers for name in _OF_A_PROXY):
        return False
    try:
        return ipaddress.ip_address(client_of(connection)).is_loopback
    except ValueError:
        return False


def check_name(name: str) -> None:
    """Before anything runs, so that a slip in the downloads folder starts no other program."""
    if not name.lower().startswith("cloudflared"):
        raise BadInput("invite.pick.wrong_name", name=name[:80])


def _unpack(upload: Path, program: Path) -> None:
    """That for macOS comes in an archive."""
    if not (upload.stat().st_size and tarfile.is_tarfile(upload)):
        upload.rename(program)
        return
    with tarfile.open(upload) as archive:
        for member in archive:
            if member.size > MAX_PROGRAM:
                return
            if member.isfile() and Path(member.name).name == "cloudflared" and (packed := archive.extractfile(member)):
                with program.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
                return


def _version_of(program: Path) -> bytes:
    program.chmod(0o700)
    return subprocess.run(
        [program, "--version"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=environment(),
        timeout=_PATIENCE,
        creationflags=NO_CONSOLE,
    ).stdout


def adopt(upload: Path, folder: Path) -> None:
    """A copy is kept in the data folder, since a downloads folder gets emptied, and anything may write there."""
    program = upload.with_name(FILE_NAME)
    try:
        _unpack(upload, program)
        version = _version_of(program)
    except (OSError, EOFError, tarfile.TarError, zlib.error, subprocess.TimeoutExpired):
        version = b""
    if not version.startswith(b"cloudflared version"):
        raise BadInput("invite.pick.wrong_file")
    program.replace(kept_in(folder))
