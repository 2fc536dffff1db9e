"""Installed away from the checkout, Tablée has all its files."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tablee.app import GAMES
from tests.support import ServerProcess

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def wheel(source):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", source / "dist", source], check=True)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not on PATH")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        subprocess.run(["git", *identity, *command], cwd=source, check=True, capture_output=True)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_it_serves_its_pages_in_both_languages(tmp_path, package):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT / "src", source / "src")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, package(source)], check=True)
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    found = subprocess.check_output([sys.executable, "-c", "import tablee; print(tablee.__file__)"], text=True, **away)
    assert found.startswith(str(site))
    with (
        ServerProcess(tmp_path / "data", **away) as server,
        httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, timeout=60) as client,
    ):
        for language, words in (("fr", "Commencer par une aventure"), ("en", "Start with an adventure")):
            client.headers["Accept-Language"] = language
            assert words in client.get(server.host_link).text
            for game in GAMES:
                page = client.post("/demos", data={"game": game}).raise_for_status().text
                for asset in set(re.findall(r'"(/static/[^"#]+)', page)):
                    client.get(asset).raise_for_status()
