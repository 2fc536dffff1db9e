from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from tablee.app import GAMES
from tablee.errors import Conflict, Unavailable
from tablee.store.records import Campaign
from tablee.store.schema import metadata
from tablee.store.search import is_of_the_index
from tablee.table.host import Host


@pytest.fixture
def two_hosts(host):
    with Host(host.location) as other:
        yield host, other


def together(*jobs):
    with ThreadPoolExecutor(16) as threads:
        return [threads.submit(job) for job in jobs]


def test_the_migrations_build_the_schema(host):
    with host.database.transaction(writing=False) as connection:
        options = {"include_name": lambda name, kind, _: kind != "table" or not is_of_the_index(name)}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []


def test_a_job_that_raises_changes_nothing(host):
    def job(records):
        records.add_campaign(Campaign("a", "A", "ttgc", "invite", "now", 0))
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        host.database.write(job)
    assert host.tables() == []


def test_hosts_that_start_together_create_one_database(location):
    def start():
        with Host(location) as host:
            return host.create("Friday", GAMES["ttgc"])

    tables = {started.result().table for started in together(*[start] * 4)}
    with Host(location) as host:
        assert {table.id for table in host.tables()} == tables


def test_actions_from_many_threads_and_two_writers_all_count(two_hosts):
    table = two_hosts[0].create("Friday", GAMES["sixieme"])
    together(*(lambda n=n: two_hosts[n % 2].join(table.invite, f"Player {n}") for n in range(60)))
    with two_hosts[0].session(table.table).look() as sight:
        assert sight.documents["pot"].dice == 4 + 3 + 2 + 57


def test_a_request_resent_to_two_writers_at_once_acts_once(two_hosts, party):
    table = party("ttgc")
    sessions = [host.session("Friday") for host in two_hosts] * 8
    replies = together(*(lambda each=each: each.act({"action": "say", "text": "Once"}, "key") for each in sessions))
    assert len({reply.result() for reply in replies}) == 1
    assert table.gm.text.count("Once") == 1


def test_of_two_edits_of_one_value_the_second_sees_the_conflict(two_hosts, party):
    table = party("ttgc")
    table.gm.act("character", name="Léa")

    def edit(host, field, value):
        request = {"action": "edit", "document": "Léa", "values": {field: value}, "seen": {field: 250}}
        return lambda: host.session("Friday").act(request)

    first, second = two_hosts
    replies = together(edit(first, "pv", 1), edit(second, "pv", 2), edit(second, "pm", 3))
    (refused,) = (reply for reply in replies if reply.exception())
    assert isinstance(refused.exception(), Conflict)
    assert (table.gm["Léa"]["pv"], table.gm["Léa"]["pm"]) == (2 if refused is replies[0] else 1, 3)


def test_a_database_from_a_newer_version_is_refused_untouched(host, location):
    with host.database.transaction(writing=True) as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    host.database.close()
    before = location.url or location.file.read_bytes()
    with pytest.raises(Unavailable, match=r"récente|newer"):
        Host(location)
    assert (location.url or location.file.read_bytes()) == before


def test_five_and_three_damage_arriving_together_on_twenty_pv_leave_twelve(two_hosts, party):
    table = party("ttgc")
    table.gm.act("character", name="Léa", max_pv=20)
    blows = [{"action": "damage", "targets": ["Léa"], "amount": amount} for amount in ("5", "3")]
    together(*(partial(host.session("Friday").act, blow) for host, blow in zip(two_hosts, blows, strict=True)))
    assert table.gm["Léa"]["pv"] == 12


def test_two_gm_tabs_pressing_next_on_the_same_turn_act_once(two_hosts, party):
    table = party("ttgc")
    for name, agility in (("Léa", 70), ("Tom", 60), ("Zoé", 50)):
        table.gm.act("character", name=name, stats={"agilite": agility})
    table.gm.act("fight")
    with table.gm.session.look() as sight:
        request = {"action": "next", "turn": sight.of_kind("fight")[0].turn}
    before = len(table.gm.journal)
    presses = together(*(partial(host.session("Friday").act, request) for host in two_hosts))
    assert sorted(isinstance(press.exception(), Conflict) for press in presses) == [False, True]
    assert len(table.gm.journal) == before + 1
