import os
import random

import pytest

from tablee.app import GAMES
from tablee.engine.trial import Tally, wilson
from tablee.errors import BadInput, Forbidden, NotFound, TableeError
from tablee.features.trial.set_up import plain_tally, set_up
from tablee.locales import LANGUAGES
from tests.support import Seated
from tests.table.monkey import any_request

SEEDS = range(int(os.environ.get("TABLEE_SEEDS", "1")))


@pytest.fixture(params=["scholar", "ttgc"])
def table(request, party):
    opened = party(request.param)
    opened.ana.act("character", name="Léa")
    opened.bob.act("character", name="Cœur d’Élan")
    opened.gm.act("foes", name="Loup", copies=2)
    opened.gm.act("foes", name="Ombre", hidden=True)
    return opened


def sides(table, **fields):
    trial = set_up(table.gm.session, fields)
    return [sheet.name for sheet in trial.party], [sheet.name for sheet in trial.foes]


def test_the_players_face_every_foe_hidden_or_not(table):
    assert sides(table) == (["Léa", "Cœur d’Élan"], ["Loup 1", "Loup 2", "Ombre"])


def test_the_gm_chooses_sides_by_name_as_typed(table):
    assert sides(table, party=["lea", "LOUP 2"]) == (["Léa", "Loup 2"], ["Loup 1", "Ombre"])
    assert sides(table, foes=["coeur d'elan"]) == (["Léa"], ["Cœur d’Élan"])


def test_in_mid_fight_bystanders_stay_out_and_hidden_foes_come_in(table):
    field = "targets" if table.gm.view["game"] == "ttgc" else "characters"
    table.gm.act("fight", **{field: ["Léa", "Loup 1"]})
    assert sides(table) == (["Léa"], ["Loup 1", "Ombre"])


@pytest.mark.parametrize(
    ("fields", "error", "words"),
    [
        ({"party": []}, BadInput, "party needs at least one"),
        ({"foes": []}, BadInput, "at least one foe"),
        ({"party": ["Léa"], "foes": ["Léa", "Ombre"]}, BadInput, "both sides at once: Léa"),
        ({"foes": ["Dragon"]}, NotFound, "Dragon"),
        ({"fights": 10_001}, BadInput, "10000"),
        ({"foes": ["Ombre"] * 31}, BadInput, "30"),
        ({"nonsense": 1}, BadInput, "nonsense"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(table, fields, error, words):
    with pytest.raises(error) as refusal:
        set_up(table.gm.session, fields)
    assert words in refusal.value.text("en")


def test_only_the_gm_may_try_a_fight_and_not_in_sixieme_monde(party):
    with pytest.raises(Forbidden):
        set_up(party("ttgc").ana.session, {})
    with pytest.raises(BadInput, match="Sixième Monde"):
        set_up(party("sixieme").gm.session, {})


def test_a_trial_leaves_no_trace_and_its_seed_decides_its_dice(table):
    before = table.gm.view, table.gm.journal
    trials = [set_up(table.gm.session, {"seed": seed}) for seed in (1, 1, 2)]
    first, again, other = ([trial.fight(number) for number in range(4)] for trial in trials)
    assert first == again != other
    assert (table.gm.view, table.gm.journal) == before


def test_the_margin_is_wilson_s():
    # Solved from |seen / tries - p| = 1.96 × √(p(1 - p) / tries).
    assert wilson(500, 1_000) == pytest.approx((0.46907, 0.53093), abs=1e-5)
    assert wilson(0, 20) == pytest.approx((0, 3.8416 / 23.8416))
    assert wilson(20, 20) == pytest.approx((20 / 23.8416, 1))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["scholar", "ttgc"])
def test_whatever_state_a_table_is_in_its_fight_can_be_tried(host, monkeypatch, game, seed):
    source, tried = random.Random(seed), 0
    monkeypatch.setattr("secrets.token_hex", lambda size, ids=random.Random(seed): ids.randbytes(size).hex())  # noqa: B008
    gm = Seated(host.session(host.demo(GAMES[game], "fr").table), None)
    for step in range(120):
        with gm.session.look() as sight:
            request = any_request(sight, source)
            cast = [sheet.id for sheet in sight.of_kind("character")]
        try:
            gm.session.act(request)
            if step % 6:
                continue
            chosen = source.sample(cast, min(5, len(cast)))
            trial = set_up(gm.session, source.choice([{}, {"party": chosen[:2], "foes": chosen[2:]}]))
        except TableeError:
            continue
        tally, tried = Tally(trial), tried + 1
        tally.add([trial.fight(step)])
        assert [sum(plain_tally(tally, language)["endings"].values()) for language in LANGUAGES] == [1, 1]
    assert tried >= 3
