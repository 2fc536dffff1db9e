"""`uv tool install`, with the dependencies that the project declares and no others."""

import json
import os
import subprocess
import sys

import httpx

from tablee.app import GAMES
from tests.app.desktop import PROJECT


def test_it_runs_a_table_away_from_the_checkout(tmp_path):
    environment = os.environ | {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    environment.pop("PYTHONPATH", None)
    away = {"cwd": tmp_path, "env": environment}
    install = [sys.executable, "-m", "uv", "tool", "install", "--python", sys.executable]
    subprocess.run([*install, "--constraints", PROJECT / "requirements.lock", PROJECT], check=True, **away)
    serve = [tmp_path / "bin/tablee", "serve", "--no-browser", "--json", "--data", "data", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, **away) as server:
        try:
            started = json.loads(server.stdout.readline())
            with httpx.Client(base_url=started["url"], follow_redirects=True, trust_env=False, timeout=60) as client:
                client.get(started["host_link"])
                for game in GAMES:
                    table = client.post("/demos", data={"game": game}).raise_for_status().url.path.removeprefix("/t/")
                    roll = {"action": "roll", "expression": "2d6+40", "dice": [3, 4]}
                    client.post(f"/api/v1/tables/{table}/actions", json=roll).raise_for_status()
                    assert "47" in client.get(f"/api/v1/tables/{table}/journal").json()["entries"][-1]["text"]
                for path in ("/manual/play", "/static/fonts/Figtree[wght].ttf"):
                    client.get(path).raise_for_status()
        finally:
            server.terminate()
