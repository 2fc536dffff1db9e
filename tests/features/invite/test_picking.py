"""The host picks cloudflared, where there is none."""

import io
import tarfile

import pytest

from tablee.web.sharing.cloudflared import find
from tests.features.invite.cloud import eventually


@pytest.fixture
def download(cloud):
    """The stand-in's bytes, with none left on the PATH."""
    content = cloud.program.read_bytes()
    cloud.program.unlink()
    return content


@pytest.fixture
def laptop(server, host):
    return server.client(Cookie=f"tablee_host={host.host_token()}")


def pick(client, content, name="cloudflared-linux-amd64", **options):
    return client.post("/cloudflared", params={"name": name}, content=content, **options)


def archived(content):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("../cloudflared")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return file.getvalue()


@pytest.mark.parametrize(("name", "packed"), [("Cloudflared-linux-amd64 (1)", bytes), ("cloudflared.tgz", archived)])
def test_the_picked_file_is_kept_privately_and_opens_the_tunnel(
    download, laptop, server, party, tmp_path, name, packed
):
    table = party("ttgc")
    laptop.headers["Authorization"] = f"Bearer {table.gm.token}"
    dialog = f"/t/{table.links.table}/dialog/invite"
    assert "github.com/cloudflare/cloudflared/releases" in laptop.get(dialog).text
    assert laptop.post(f"{dialog}/open").json()["code"] == "web.error.no_cloudflared"
    assert pick(laptop, packed(download), name).status_code == 204
    assert (tmp_path / "cloudflared").stat().st_mode & 0o777 == 0o700
    laptop.post(f"{dialog}/open")
    eventually(lambda: server.tunnel.state == "open")


def test_a_wrong_file_is_not_kept_and_one_of_another_name_is_not_run(download, laptop, tmp_path):
    trace = tmp_path / "ran"
    other = f"#!/bin/sh\n: > '{trace}'\n".encode()
    assert (pick(laptop, other, "setup.exe").json()["code"], trace.exists()) == ("invite.pick.wrong_name", False)
    for content in (other, b"", b"<html>Not found", archived(download)[:60], archived(b"text")):
        assert pick(laptop, content).json()["code"] == "invite.pick.wrong_file"
    assert not list(tmp_path.glob("cloudflared*")) + list(tmp_path.glob("tablee-draft-*"))


def test_the_host_may_pick_only_from_the_computer_itself(download, laptop, server, tmp_path, monkeypatch):
    refusals = [pick(laptop, download, headers={"X-Forwarded-For": "127.0.0.1"})]
    with monkeypatch.context() as patch:
        patch.setattr("tablee.features.invite.picking.client_of", lambda _: "192.168.1.20")
        refusals.append(pick(laptop, download))
    server.network.public_url = "https://game.example"
    refusals.append(pick(laptop, download))
    assert [each.json()["code"] for each in refusals] == ["invite.pick.elsewhere"] * 3
    assert not (tmp_path / "cloudflared").exists()


def test_the_app_s_own_comes_first(cloud, tmp_path, monkeypatch):
    app = tmp_path / "app"
    app.mkdir()
    (app / "cloudflared").touch()
    monkeypatch.setattr("sys.executable", str(app / "tablee"))
    assert find(tmp_path) == cloud.program
    monkeypatch.setattr("sys.frozen", True, raising=False)
    assert find(tmp_path) == app / "cloudflared"
