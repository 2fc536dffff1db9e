from tablee.web.server.limits import RateLimit


def test_the_recap_is_json_or_a_markdown_file_named_after_its_version(party, server):
    table = party("ttgc")
    table.ana.act("roll", expression="1d20", dice=[17])
    table.gm.act("roll", expression="1d8", secret=True)
    gm, path = server.client(table.gm.token), f"/api/v1/tables/{table.links.table}/recap"
    assert [each["player"] for each in gm.get(path).json()["dice"]] == ["Ana", "GM"]
    files = [gm.get(f"{path}.md{query}") for query in ("", "?players=true", "?seat=Bob")]
    assert ["1 d8" in each.text for each in files] == [True, False, False]
    assert [each.headers["content-disposition"].rpartition("'")[2] for each in files] == [
        "friday-evening-1-gm.md",
        "friday-evening-1-players.md",
        "friday-evening-1-bob.md",
    ]
    assert files[0].headers["content-type"] == "text/markdown; charset=utf-8"


def test_a_wrong_evening_or_another_s_version_is_refused(party, server):
    table = party("ttgc")
    ana, path = server.client(table.ana.token), f"/t/{table.links.table}/recap"
    asked = ("", "?evening=1", "?evening=soon", "?seat=gm", "?seat=Nobody")
    assert [ana.get(path + query).status_code for query in asked] == [200, 404, 422, 403, 404]


def test_a_seat_may_ask_for_fifteen_recaps_at_once(party, server, monkeypatch):
    stopped = RateLimit(clock=lambda: 0)
    spend = RateLimit.spend
    monkeypatch.setattr(RateLimit, "spend", lambda _, *key, **cost: spend(stopped, *key, **cost))
    table = party("ttgc")
    ana, path = server.client(table.ana.token), f"/api/v1/tables/{table.links.table}/recap"
    assert [ana.get(path).status_code for _ in range(16)] == [200] * 15 + [429]
