"""`dist/Tablee`, moved elsewhere and started with no Python in reach."""

import json
import shutil
import socket
import subprocess
import time

import pytest

from tests.app.desktop import PATIENCE, PROJECT


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return (
        shutil.copytree(PROJECT / "dist/Tablee", tmp_path_factory.mktemp("Mes jeux é") / "Tablee", symlinks=True)
        / "tablee"
    )


def test_with_arguments_it_is_the_command_line_and_needs_no_display(app):
    said = subprocess.check_output([app, "odds", "2d6", "--json"], env={})
    assert json.loads(said)["odds"]["7"] == "1/6"


def test_it_carries_its_licences_and_no_development_tool(app):
    licences = {folder.name.lower().rpartition("-")[0] or folder.name for folder in (app.parent / "licences").iterdir()}
    assert licences >= {"Python", "fastapi", "pillow", "typst", "pyinstaller"}
    assert not licences & {"pytest", "mypy", "playwright"}


def test_an_evening_a_second_start_and_a_damaged_database(app, desktop, tmp_path):
    began = time.monotonic()
    link = desktop.link_after(lambda: desktop.start(app))
    print(f"The first start took {time.monotonic() - began:.1f} s")
    desktop.play(link)
    assert desktop.finds_the_table(desktop.link_after(lambda: desktop.start(app)))
    assert desktop.started[1].wait(PATIENCE) == 0
    desktop.quit(desktop.started[0])

    assert desktop.finds_the_table(desktop.link_after(lambda: desktop.start(app)))
    desktop.quit(desktop.started[-1])
    (tmp_path / ".local/share/tablee/tablee.sqlite3").write_bytes(b"scribbles" * 1000)
    desktop.start(app)
    assert desktop.finds_the_table(desktop.link_after(lambda: desktop.press("Return"), again=True))
    desktop.quit(desktop.started[-1])


def test_a_busy_port_offers_the_next(app, desktop):
    with socket.create_server(("127.0.0.1", 4266)):
        desktop.start(app)
        assert desktop.link_after(lambda: desktop.press("Return"), again=True).startswith("http://127.0.0.1:4267/")
    desktop.quit(desktop.started[0])
