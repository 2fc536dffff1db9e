"""PostgreSQL keeps nobody waiting for long, and /health says when a database is in trouble."""

import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest
from sqlalchemy import text

from tablee.errors import Unavailable
from tablee.store import postgres as store
from tests.support import ServerProcess, client_for

only_postgres = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
only_sqlite = pytest.mark.parametrize("database_url", [None])


def say(client, table):
    return client.post(f"/api/v1/tables/{table.links.table}/actions", json={"action": "say", "text": "Hello"})


def waiting_for_a_lock(database_url):
    with psycopg.connect(database_url) as connection:
        return connection.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]


@only_postgres
def test_a_held_table_gives_503_and_takes_one_connection_while_the_others_play(party, server, database_url):
    held, other = party("ttgc"), party("ttgc")
    client = server.client(held.ana.token)
    with psycopg.connect(database_url) as holder, ThreadPoolExecutor(30) as threads:
        holder.execute("SELECT 1 FROM campaigns WHERE id = %s FOR UPDATE", (held.links.table,))
        stuck = [threads.submit(say, client, held) for _ in range(30)]
        waiting = set()
        while not all(each.done() for each in stuck):
            assert say(server.client(other.ana.token), other).status_code == 200
            waiting.add(waiting_for_a_lock(database_url))
    assert {(each.result().status_code, each.result().json()["code"]) for each in stuck} == {(503, "table.error.busy")}
    assert (max(waiting), "Hello" in held.gm.text) == (1, False)
    assert (say(client, held).status_code, client.get("/health").status_code) == (200, 200)


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(store, "POOL_SECONDS", 0.1)


@only_postgres
def test_a_pool_with_no_connection_left_gives_503(hasty, party, host, server):
    table = party("ttgc")
    with ExitStack() as readers:
        for _ in range(store.CONNECTIONS):
            readers.enter_context(host.database.read())
        reply = server.client(table.ana.token).get(f"/api/v1/tables/{table.links.table}")
    assert (reply.status_code, "Nothing has changed" in reply.json()["detail"]) == (503, True)


@only_postgres
def test_only_a_patient_transaction_has_no_timeout(host):
    def timeouts(**options):
        with host.database.transaction(writing=False, **options) as connection:
            names = ("lock_timeout", "statement_timeout", "idle_in_transaction_session_timeout")
            return [connection.scalar(text(f"SHOW {name}")) for name in names]

    assert [timeouts(patient=True), timeouts()] == [["0"] * 3, ["3s", "20s", "1min"]]


@only_postgres
def test_a_backup_and_a_restore_outwait_a_lock(party, host, location, database_url, monkeypatch):
    table = party("ttgc")
    backup = host.database.back_up("manual")
    monkeypatch.setitem(store.TIMEOUT_SECONDS, "lock_timeout", 0.01)
    for work in (lambda database: database.back_up("manual"), lambda _: location.restore(backup)):
        with ExitStack() as stack:
            stack.callback((database := location.open()).close)
            thread = stack.enter_context(ThreadPoolExecutor(1))
            with psycopg.connect(database_url) as holder:
                holder.execute("LOCK TABLE documents, entries")
                with pytest.raises(Unavailable, match=r"busy|occupée"), database.read() as records:
                    records.documents(table.links.table)
                working = thread.submit(work, database)
                while not (working.done() or waiting_for_a_lock(database_url)):
                    pass
                holder.execute("SELECT pg_sleep(0.1)")
            assert working.result()


@only_postgres
def test_health_follows_postgresql_and_names_nothing(server, postgres):
    client = server.client()
    postgres.stop()
    try:
        down = client.get("/health")
    finally:
        postgres.start()
    assert (down.status_code, str(postgres.port) in down.text) == (503, False)
    assert client.get("/health").json()["status"] == "ok"


@only_sqlite
def test_health_notices_a_deleted_file(server, location):
    assert server.client().get("/health").status_code == 200
    location.file.unlink()
    down = server.client().get("/health")
    assert (down.status_code, str(location.file) in down.text) == (503, False)


@only_sqlite
def test_health_is_bad_for_as_long_as_the_disk_is_full(party, tmp_path):
    table = party("ttgc")
    with ServerProcess(tmp_path) as server, client_for(server.url, table.ana.token) as client:
        before = resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        assert [reply.status_code for reply in (say(client, table), client.get("/health"), client.get("/health"))] == [
            503
        ] * 3
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, before)
        assert client.get("/health").status_code == 200
