"""Making, renaming, deleting and importing tables, from the home page and the API."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablee.app import GAMES
from tablee.web.app import routers
from tests.support import DRAGON, exported

HTML = {"Accept": "text/html"}


@pytest.fixture
def laptop(server):
    client = server.client()
    client.get(f"/host/{server.host.host_token()}")
    return client


def key_on(page):
    return re.search(r'name="key" value="(\w+)"', page.text)[1]


def names(host):
    return [table.name for table in host.tables()]


def test_the_api_renames_deletes_and_undeletes(server, party, host):
    table = party("ttgc")
    path, gm, ana = f"/api/v1/tables/{table.links.table}", server.client(table.gm.token), server.client(table.ana.token)
    named = {"table": table.links.table, "name": DRAGON}
    assert gm.patch(path, json={"name": DRAGON}).json() == named
    assert gm.patch(path, json={"name": ""}).status_code == 422
    assert (gm.delete(path).json(), names(host)) == (named, [])
    assert [reply.status_code for reply in (gm.delete(path), ana.post(f"{path}/undelete"))] == [401, 401]
    assert [gm.post(f"{path}/undelete").json() for _ in range(2)] == [named, named]
    assert ana.get(path).json()["name"] == DRAGON


def test_on_every_route_a_table_in_the_bin_answers_like_one_that_never_was(server, party, host):
    table = party("ttgc")
    television = host.television_token(table.links.table)
    host.keeper.delete(table.links.table)
    routes = [
        (method, route.path)
        for router in routers()
        for route in router.routes
        for method in getattr(route, "methods", ())
    ]

    def answers(id, token, invite, code):
        client = server.client(Cookie=f"tablee_{id}={token}")
        for method, route in routes:
            path = (
                route.format_map(Guesses(table=id, token=token, invite=invite, code=code)) if ":" not in route else ""
            )
            if any(secret in path for secret in (id, token, invite, code)) and not path.endswith("delete"):
                reply = client.request(method, path, json={"invite": invite, "name": "Eve"})
                yield route, reply.status_code, reply.text.replace(id, "")

    never = list(answers("0" * 10, "1" * 40, "2" * 20, "ABCD2345"))
    assert len(never) > 50
    for token in (table.gm.token, table.ana.token):
        assert list(answers(table.links.table, token, table.links.invite, television)) == never


class Guesses(dict):
    def __missing__(self, name):
        return "1"


def test_the_home_page_shows_the_bin_to_the_host_and_the_table_s_gm_alone(server, laptop, party):
    table = party("ttgc")
    gm, ana = server.client(), server.client()
    gm.get(table.links.gm_path)
    ana.post(table.links.invite_path, data={"name": "Eve"})
    assert ["Put in the bin" in client.get("/").text for client in (laptop, gm, ana)] == [True, True, False]
    for _ in range(2):
        assert "“Friday” is in the bin" in gm.post(f"/t/{table.links.table}/delete", follow_redirects=True).text
    pages = [client.get(f"/?deleted={table.links.table}").text for client in (laptop, gm, ana)]
    assert [("Friday" in page, "Erase for good" in page) for page in pages] == [
        (True, True),
        (True, False),
        (False, False),
    ]
    for _ in range(2):
        assert "Run the game" in gm.post(f"/t/{table.links.table}/undelete", follow_redirects=True).text


def test_a_bad_name_is_refused_beside_its_table(laptop, party, host):
    refused = laptop.post(f"/t/{party('ttgc').links.table}/rename", data={"name": " "})
    assert (refused.status_code, names(host)) == (422, ["Friday"])
    assert re.search(r'<details class="more" open>.*role="alert"', refused.text, re.DOTALL)


@pytest.mark.parametrize("form", ["demos", "tables", "imports"])
def test_a_form_sent_twice_at_once_makes_one_table_and_a_new_page_another(laptop, host, form):
    seed = host.create("Friday", GAMES["sixieme"]).table
    files = {"file": exported(host.session(seed))} if form == "imports" else None

    def send(key):
        reply = laptop.post(f"/{form}", data={"key": key, "game": "sixieme", "name": "Friday"}, files=files)
        return reply.headers["location"]

    with ThreadPoolExecutor(2) as threads:
        (first,) = set(threads.map(send, [key_on(laptop.get("/"))] * 2))
    assert (len(host.tables()), laptop.get(first).status_code) == (2, 200)
    assert send(key_on(laptop.get("/"))) != first


def test_a_form_sent_again_with_another_choice_makes_another_table(laptop, host):
    key = key_on(laptop.get("/"))
    for name in ("Friday", "Saturday"):
        laptop.post("/tables", data={"key": key, "game": "ttgc", "name": name})
    assert names(host) == ["Friday", "Saturday"]


def test_a_campaign_goes_out_and_back_through_the_api(server, party, host):
    table, hosts = party("ttgc"), server.client(host.host_token())
    table.ana.act("say", text=DRAGON * 100)
    file = server.client(table.gm.token).get(f"/api/v1/tables/{table.links.table}/export")
    assert file.headers["content-disposition"].endswith("friday.tablee.json")
    assert server.client(table.gm.token).post("/api/v1/imports", content=file.content).status_code == 401
    made = hosts.post("/api/v1/imports", content=iter([file.content[:999], file.content[999:]])).json()
    assert server.client(made["gm_token"]).get(f"/api/v1/tables/{made['table']}/export").content == file.content
    assert hosts.get(made["invite_path"]).status_code == 200
    refused = hosts.post("/api/v1/imports", content=file.content[:-40])
    assert (refused.status_code, refused.json()["code"], len(host.tables())) == (422, "table.file.truncated", 2)
    assert not list(host.location.file.parent.glob("*draft*"))


@pytest.mark.parametrize("files", [{"file": b"my shopping list"}, {"file": b""}, {"other": b"{}"}])
def test_a_refused_file_is_explained_on_the_home_page(laptop, host, files):
    refused = laptop.post("/imports", files=files, headers=HTML)
    assert (refused.status_code, names(host)) == (422, [])
    assert re.search("Import a campaign.*not a campaign exported by", refused.text, re.DOTALL)
