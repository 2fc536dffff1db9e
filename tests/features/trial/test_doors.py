import json

import pytest

from tablee.features.trial import batches
from tablee.web.ui.screen import Viewpoint, render
from tests.cli.conftest import tablee  # noqa: F401
from tests.features.trial.arena import certain_duel

pytestmark = pytest.mark.slow


@pytest.fixture
def table(party):
    return certain_duel(party("ttgc", options=["turn_order"]))


def started(server, table, **fields):
    return server.client(table.gm.token).stream("POST", f"/api/v1/tables/{table.links.table}/trial", json=fields)


def tallies(server, table, **fields):
    with started(server, table, **fields) as reply:
        return [json.loads(line) for line in reply.iter_lines()]


def test_the_api_streams_a_growing_tally_and_the_last_line_is_whole(server, table):
    *earlier, last = tallies(server, table, fights=40)
    assert earlier
    assert not any(each["over"] for each in earlier)
    assert {key: last[key] for key in ("over", "played", "chance", "rounds", "losses")} == {
        "over": True,
        "played": 40,
        "chance": "1",
        "rounds": {"3": 40},
        "losses": [40, 0],
    }
    assert last["interval"] == [round(40 / (40 + 1.96**2), 4), 1]
    assert [(each["name"], each["down"]) for each in last["party"] + last["foes"]] == [("Léa", 0), ("Loup", 40)]


def test_a_result_does_not_depend_on_how_many_workers_share_it(server, party, monkeypatch):
    table = party("scholar")
    table.ana.act("character", name="Léa")
    table.gm.act("foes", name="Loup")
    shared = tallies(server, table, fights=12)[-1]
    monkeypatch.setattr(batches, "IDLE_WORKERS", batches.IDLE_WORKERS + 1)
    assert len(shared["rounds"]) > 1
    assert tallies(server, table, fights=12)[-1] == shared


def test_the_table_plays_on_during_a_trial_which_keeps_its_own_copy(server, table):
    with started(server, table, fights=10_000) as reply:
        lines = map(json.loads, reply.iter_lines())
        next(lines)
        edit = {"action": "edit", "document": "Loup", "values": {"pv": 1}}
        done = server.client(table.gm.token).post(f"/api/v1/tables/{table.links.table}/actions", json=edit)
        later = [next(lines) for _ in range(3)][-1]
    assert (done.status_code, later["over"], list(later["rounds"])) == (200, False, ["3"])


def test_a_trial_out_of_time_gives_what_it_has_and_says_so(server, table, monkeypatch):
    monkeypatch.setattr(batches, "MOST_SECONDS", 0)
    last = tallies(server, table, fights=10_000)[-1]
    assert (last["over"], 0 < last["played"] < 10_000) == (True, True)
    assert last["notes"][0].startswith("Time ran out")


def test_a_bad_plan_is_a_problem_and_not_a_stream(server, table):
    with started(server, table, party=[]) as reply:
        assert (reply.status_code, json.loads(reply.read())["code"]) == (422, "trial.error.no_party")


def test_the_command_line_tells_the_same_in_words_or_json(tablee, table, tmp_path):  # noqa: F811
    command = f"trial Friday --data {tmp_path} --fights 5"
    told = tablee(f"{command} --lang fr")
    assert "Presque gagné d’avance" in told
    assert "3 tours d’ordinaire" in told
    swapped = tablee.json(f"{command} --party ' loup, ' --foes LEA")
    assert (swapped["chance"], swapped["endings"]["defeat"]) == ("0", 5)
    assert "distance" in tablee.refuses(f"{command} --distance 3")


@pytest.mark.parametrize("game", ["scholar", "ttgc"])
def test_the_fight_s_page_and_the_scene_offer_a_trial_to_the_gm_alone(party, game):
    table = party(game)
    table.ana.act("character", name="Léa")
    table.gm.act("foes", name="Loup")
    table.gm.act("fight", **{"targets" if game == "ttgc" else "characters": ["Léa", "Loup"]})
    for seat in (table.gm, table.ana):
        with seat.session.look() as sight:
            regions = render(sight, Viewpoint(picks={"page": "fight"}), "fr").regions
        assert [f'{sight.id}/trial"' in regions[name] for name in ("sheet", "scene")] == [seat is table.gm] * 2
