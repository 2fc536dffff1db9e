"""Cloudflare as the tests have it, all on loopback: nginx for its HTTPS edge, and a stand-in for cloudflared."""

import json
import os
import shlex
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.support import SITE, client_for, free_port

_NGINX = """daemon off; master_process off; pid {folder}/pid; events {{}}
http {{
    {temporary}
    access_log off;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {folder}/certificate.pem;
        ssl_certificate_key {folder}/key.pem;
        location / {{
            proxy_pass http://127.0.0.1:{relay};
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection "upgrade";
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }}
    }}
}}"""


def eventually(holds):
    deadline = time.monotonic() + 60
    while not (found := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def _accepts(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


class Cloud:
    def __init__(self, folder, nginx, openssl):
        self.folder, self._nginx, self._openssl = folder, nginx, openssl
        self.port, self.relay = free_port(), free_port()
        self.name = f"{SITE}:{self.port}"
        self.url = f"https://{self.name}"
        self.program = folder / "bin" / "cloudflared"
        self._edge, self._clients = None, []
        self.program.parent.mkdir(parents=True)
        command = shlex.join([sys.executable, "-IS", str(Path(__file__).with_name("stand_in.py")), str(folder)])
        self.program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        self.program.chmod(0o700)
        (folder / "hostname").write_text(self.name)
        (folder / "relay").write_text(str(self.relay))

    def start_the_edge(self):
        if not (self._nginx and self._openssl):
            pytest.skip("nginx or openssl is not installed")
        making = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=edge"
        making += f" -addext subjectAltName=IP:127.0.0.1,DNS:{SITE} -keyout key.pem -out certificate.pem"
        subprocess.run([self._openssl, *making.split()], cwd=self.folder, check=True, capture_output=True)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{kind}_temp_path {self.folder};" for kind in kinds)
        settings = self.folder / "nginx.conf"
        settings.write_text(_NGINX.format(folder=self.folder, temporary=temporary, port=self.port, relay=self.relay))
        self._edge = subprocess.Popen([self._nginx, "-c", settings, "-e", self.folder / "nginx.log"])
        self.trust = ssl.create_default_context(cafile=self.folder / "certificate.pem")
        eventually(lambda: _accepts(self.port))

    def visitor(self, token=None, address="127.0.0.1", **headers):
        """Someone on the internet, at an `address` of loopback."""
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        client = client_for(f"https://127.0.0.1:{self.port}", token, transport=transport)
        client.headers.update({"Host": self.name} | headers)
        self._clients.append(client)
        return client

    @property
    def starts(self):
        file = self.folder / "starts"
        return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []

    def crash(self):
        os.kill(self.starts[-1]["pid"], signal.SIGKILL)

    def close(self):
        for client in self._clients:
            client.close()
        if self._edge:
            self._edge.kill()
            self._edge.wait()


@pytest.fixture
def cloud(tmp_path_factory, monkeypatch):
    """The stand-in is then alone on the PATH, so that no test can start the real program."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    made = Cloud(tmp_path_factory.mktemp("cloud"), nginx, shutil.which("openssl"))
    monkeypatch.setenv("PATH", str(made.program.parent))
    monkeypatch.setattr("tablee.web.sharing.tunnel.POLL_SECONDS", 0.1)
    yield made
    made.close()
