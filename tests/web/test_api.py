import json

import pytest

from tablee.web.server.limits import RateLimit, TooFast
from tests.support import DRAGON


@pytest.fixture
def table(party):
    table = party("scholar")
    table.path = f"/api/v1/tables/{table.links.table}"
    return table


def test_a_program_joins_acts_and_reads_the_journal(server, table):
    assert server.client().get("/health").json()["status"] == "ok"
    token = (
        server.client().post(f"{table.path}/seats", json={"invite": table.links.invite, "name": DRAGON}).json()["token"]
    )
    client = server.client(token)
    seq = client.post(f"{table.path}/actions", json={"action": "roll", "expression": "2d1+3", "secret": False}).json()[
        "seq"
    ]
    (entry,) = client.get(f"{table.path}/journal", params={"after": seq - 1}).json()["entries"]
    assert (entry["seq"], entry["text"]) == (seq, f"{DRAGON} rolls 2d1+3\n[1, 1] + 3 = 5\nTotal: 5")
    assert client.get(f"{table.path}/journal", params={"after": seq}).json() == {"entries": []}
    assert client.get(table.path).json()["invite"] is None
    assert client.post(f"{table.path}/odds", json={"action": "roll", "expression": "1d2"}).json() == {
        "odds": {"1": "1/2", "2": "1/2"}
    }
    listed = [action["action"] for action in client.get(f"{table.path}/actions").json()["actions"]]
    assert "scholar.attack" in listed
    assert "undo" not in listed


def test_the_journal_is_empty_only_at_its_end_however_many_secrets_lie_between(server, table):
    start = table.gm.act("say", text="first")
    for _ in range(210):
        table.gm.act("say", text="hidden", secret=True)
    table.gm.act("say", text="last")
    entries = server.client(table.ana.token).get(f"{table.path}/journal", params={"after": start}).json()["entries"]
    assert [entry["text"] for entry in entries] == ["GM: last"]


def test_a_repeated_idempotency_key_gives_the_first_reply(server, table):
    client = server.client(table.ana.token, **{"Idempotency-Key": "once"})
    replies = [client.post(f"{table.path}/actions", json={"action": "say", "text": "Hello"}).json() for _ in range(2)]
    assert replies[0] == replies[1]
    assert table.gm.text.count("Hello") == 1


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b'{"action": "undo"}', 403),
        (b'{"action": "roll", "expression": "2d"}', 422),
        (b'{"action": "test", "character": "Nobody", "carac": "force"}', 404),
        (b'{"action": "answer", "question": 1}', 409),
        (b'{"action": "answer", "question": 99999999999999999999999}', 422),
        (b'{"action": "say", "text": "\\ud800"}', 422),
        (b'{"action": "test", "character": "\\ud800", "carac": "force"}', 404),
        (b'{"action": ["\\ud800"]}', 422),
        (b"[]", 422),
        (b"{", 422),
        (b"\xff\xfe\xfd", 422),
        pytest.param(b'{"action": "say", "text": ' + b"[" * 50_000 + b"]" * 50_000 + b"}", 422, id="deep"),
        pytest.param(json.dumps({"action": "say", "text": "a" * 400_000}).encode(), 413, id="large"),
    ],
)
def test_a_refusal_is_a_problem_document(server, table, body, status):
    client = server.client(table.ana.token, **{"Content-Type": "application/json"})
    response = client.post(f"{table.path}/actions", content=body)
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert response.json()["status"] == status
    assert response.json()["detail"]


def test_only_a_seat_of_this_table_gets_in(server, table, party, host):
    strangers = [None, "guess", party("ttgc").gm.token, host.host_token(), table.links.invite]
    for client in map(server.client, strangers):
        replies = [client.get(table.path + route) for route in ("", "/journal", "/actions")]
        replies += [
            client.post(table.path + route, json={"action": "say", "text": "x"}) for route in ("/actions", "/odds")
        ]
        assert [reply.status_code for reply in replies] == [401] * 5
    other = {"invite": party("ttgc").links.invite, "name": "Eve"}
    assert server.client().post(f"{table.path}/seats", json=other).status_code == 401


def test_any_host_name_works_but_not_another_site(server, table):
    def status(origin):
        client = server.client(table.ana.token, Host="table.test:80", Origin=origin)
        return client.post(f"{table.path}/actions", json={"action": "say", "text": "Hi"}).status_code

    assert [status(origin) for origin in ("http://table.test:80", "http://other.test", "null")] == [200, 403, 403]


def test_a_seat_may_burst_300_actions_then_waits():
    now = 0
    limit = RateLimit(lambda: now)
    for _ in range(300):
        limit.spend("ana")
    with pytest.raises(TooFast):
        limit.spend("ana")
    limit.spend("bob")
    now = 1
    limit.spend("ana")


def test_past_the_rate_limit_the_answer_says_when_to_retry(server, table, monkeypatch):
    monkeypatch.setattr("tablee.web.server.limits.BURST", 1)
    monkeypatch.setattr("tablee.web.server.limits.PER_SECOND", 0.001)
    client = server.client(table.ana.token)
    first, second = (client.post(f"{table.path}/actions", json={"action": "say", "text": "Hi"}) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 429)
    assert int(second.headers["Retry-After"]) > 0


def test_openapi_describes_each_action_and_resolves(server):
    response = server.client().get("/api/v1/openapi.json")
    document = response.json()
    body = document["paths"]["/api/v1/tables/{table}/actions"]["post"]["requestBody"]["content"]["application/json"]
    attack = body["schema"]["discriminator"]["mapping"]["scholar.attack"].rpartition("/")[2]
    assert document["components"]["schemas"][attack]["required"] == ["action", "character", "target"]
    named = {piece.partition('"')[0] for piece in response.text.split("#/components/schemas/")[1:]}
    assert named <= document["components"]["schemas"].keys()
    assert "scholar.attack" in server.client().get("/docs").text
