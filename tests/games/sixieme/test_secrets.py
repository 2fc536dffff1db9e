import itertools

import pytest

from tablee.errors import Forbidden, NotFound, Refusal
from tablee.table import host as host_module
from tablee.table.acting import running
from tablee.web.ui.screen import Viewpoint, render


def ask(table, which, **fields):
    table.gm.act("ask", characters=["Léa", "Tom"], threshold=(1, 4)[which], secret_threshold=True, **fields)


def asked(table, which):
    ask(table, which)


def rolled_and_committed(table, which):
    ask(table, which)
    table.roll(12, 6, call=table.call)
    table.ana.act("commit", result=table.result["id"], pouvoir=1)


def refusing(table, which):
    ask(table, which)
    table.roll(12, 14, call=table.call)


def critique(table, which):
    ask(table, which)
    table.roll(12, 12, 3, call=table.call)
    table.spend(quality=1)


def failed_defence(table, which):
    ask(table, which, inflicts="Charm")
    table.roll(12, 14, call=table.call)
    table.ana.answer("accept")


def paid_instead(table, which):
    ask(table, which)
    table.ana.act("forgo", character="Léa", successes=2, call=table.call)


def secret_gauge(table, which):
    name = ("Alarm", "Trust")[which]
    table.gm.act("gauge", name=name, niveau=("amateur", "brutasse")[which], delay=1 + which, hidden=True)
    table.gm.act("ask", characters=["Léa", "Tom"], gauge=name)
    call = table.call
    table.roll(17, 1, call=call)
    table.ana.act("commit", result=table.result["id"])
    table.gm.act("release", result=table.result["id"], force=True)
    table.gm.act("spend", result=table.result["id"], gauge=name, fill=3 + which, halvings=1 - which)
    table.roll(0, 3, who="Tom", call=call)
    table.bob.answer("accept")
    assert table.gm[name]["points"] == 2 + which


def concealed_objective(table, which):
    paliers = [{"at": 7 + which, "label": ("Yes", "No")[which]}]
    table.gm.act("gauge", name="Door", objective=9 + which, paliers=paliers, progress_only=True)
    table.win(2, gauge="Door")
    table.spend(gauge="Door", fill=2)
    table.win(1, gauge="Door")


def foe_s_numbers(table, which):
    table.gm.act("foe", name="Ogre", life=8 + which, threshold=2 + which, pouvoir=which)
    table.ana.act("buy", character="Léa", successes=2, foes=["Ogre"])


SECRETS = [
    asked,
    rolled_and_committed,
    refusing,
    critique,
    failed_defence,
    paid_instead,
    secret_gauge,
    concealed_objective,
    foe_s_numbers,
]


@pytest.mark.parametrize("secret", SECRETS)
def test_changing_a_secret_changes_nothing_that_a_player_receives(open_table, monkeypatch, secret):
    monkeypatch.setattr("tablee.table.state.ledger.now", lambda: "2000-01-01T00:00:00+00:00")

    def received(which):
        table_ids, ids = iter([f"table-{which}"]), map("id-{}".format, itertools.count())
        monkeypatch.setattr(host_module, "new_id", lambda: next(table_ids, None) or next(ids))
        monkeypatch.setattr(running, "new_id", ids.__next__)
        table = open_table()
        secret(table, which)
        got = []
        for seat, name in ((table.ana, "Léa"), (table.bob, "Tom")):
            sheet = seat[name]["id"]
            calls = [call["id"] for call in table.all("call", seat) if sheet in call["waiting"]]
            got += [seat.view | {"table": None}, seat.journal]
            got += [seat.odds("test", character=name, competence="naturel", bonus=12, call=call) for call in calls]
            looks = [Viewpoint(forms={"test": {"character": sheet, "call": "".join(calls), "bonus": "12"}})]
            looks += [Viewpoint(picks={"page": "spend", "result": each["id"]}) for each in table.all("result", seat)]
            looks += [
                Viewpoint(picks={"page": "forgo", "payer": sheet, "call": call, "buys": buys})
                for call in calls
                for buys in ("successes", "failures")
            ]
            with seat.session.look() as sight:
                got += [repr(render(sight, viewpoint, "fr")).replace(sight.id, "") for viewpoint in looks]
        return got, (table.gm.view["documents"], table.gm.text)

    (first, first_for_gm), (second, second_for_gm) = received(0), received(1)
    assert first == second
    assert first_for_gm != second_for_gm


@pytest.mark.parametrize(("threshold", "verdict", "budgets"), [(2, "Made it", [1]), (4, "Missed", [])])
def test_the_player_commits_pouvoir_first_and_the_conteur_releases(table, threshold, verdict, budgets):
    table.gm.act("ask", characters=["Léa"], threshold=threshold, secret_threshold=True)
    table.roll(12, 6, call=table.call)
    table.ana.act("commit", result=table.result["id"], pouvoir=1)
    with pytest.raises(Forbidden):
        table.ana.act("release", result=table.result["id"])
    table.gm.act("release", result=table.result["id"])
    assert verdict in table.ana.journal[-1]["text"]
    assert [result["budget"] for result in table.all("result", table.ana)] == budgets
    assert all(result["attempt"]["stakes"]["threshold"] is None for result in table.all("result", table.ana))
    assert f"threshold {threshold}" not in table.ana.text


def test_a_blind_roll_opens_its_result_when_it_is_revealed(table, dice):
    table.set("Léa", trucs=[{"name": "Rope"}])
    dice.load(1)
    entry = table.ana.act("test", character="Léa", competence="naturel", bonus=11, trucs=["Rope"], blind=True)
    assert table.all("result") == []
    table.gm.act("reveal", entry=entry)
    assert (table.result["budget"], table.gm["Léa"]["trucs"][0]["uses"]) == (2, 2)


@pytest.mark.parametrize("threshold", [1, 4])
def test_a_critique_s_blow_does_not_rest_on_the_secret_threshold(table, threshold):
    table.gm.act("foe", name="Chief", niveau="professionnel")
    table.gm.act("ask", characters=["Léa"], threshold=threshold, secret_threshold=True)
    table.roll(12, 12, 3, call=table.call)
    table.spend(foes=["Chief"], inflicts="Charm", damage=1)
    assert "Chief suffers: Charm" in table.ana.text


@pytest.mark.parametrize("stakes", [{}, {"inflicts": "Charm"}])
def test_a_release_tells_nothing_to_those_who_have_yet_to_roll(open_table, stakes):
    def released(threshold):
        table = open_table()
        table.set("Léa", pouvoir=-1)
        table.gm.act("ask", characters=["Léa", "Tom"], threshold=threshold, secret_threshold=True, **stakes)
        table.roll(17, 1, call=table.call)
        table.ana.act("commit", result=table.result["id"])
        table.gm.act("release", result=table.result["id"])
        return table, (table.bob.text, table.bob["Léa"]["pouvoir"], table.bob["Léa"]["grosses_merdes"])

    (table, at_three), (other, at_five) = released(3), released(5)
    assert at_three == at_five
    assert ("Made it\n1 surplus" in table.ana.text, "Missed" in other.ana.text) == (True, True)
    lea_s = table.result["id"]
    for toms_step in (
        lambda: table.bob.act("test", character="Tom", competence="naturel", bonus=12, call=table.call, real_dice=True),
        lambda: table.bob.answer(dice=[1]),
        lambda: table.bob.act("commit", result=table.result["id"]),
    ):
        with pytest.raises(Refusal, match=r"on attend encore.*Tom"):
            table.gm.act("release", result=lea_s)
        toms_step()
    table.gm.act("release", result=lea_s)
    assert ("Made it" in table.bob.text, table.bob["Léa"]["pouvoir"]) == (True, 0)


def test_of_an_npc_s_sheet_players_get_its_name_and_verdicts_alone(open_table):
    def seen(value, face, name):
        table = open_table()
        addons = [{"name": f"{name} {n}", "value": value, "competence": "naturel"} for n in (1, 2)]
        truc = {"name": name, "value": value, "zone": "amateur"}
        table.gm.act("character", name="Baron", npc=True, addons=addons, trucs=[truc], pouvoir=10 + value)
        table.gm.act("test", character="Baron", competence="naturel", trucs=[name], dice=[face])
        table.gm.act("spend", result=table.result["id"], improve=[{"thing": f"{name} 1"}])
        table.gm.act("test", character="Baron", combo=[f"{name} 2", name], dice=[2 * value - 1])
        table.gm.act("move", character="Baron", thing=f"{name} 2", competence="blocage")
        table.gm.act("amend", character="Baron", thing=name, name=f"Old {name}", uses=value)
        table.gm.act("write", character="Baron", grosse_merde={"name": name, "value": value})
        with pytest.raises(NotFound):
            table.ana.act("test", character="Léa", competence="naturel", trucs=[f"Old {name}"])
        with table.ana.session.look() as sight:
            assert name not in repr(render(sight, Viewpoint(), "en"))
        return table.ana.text, [sheet["name"] for sheet in table.all("character", table.ana)]

    first, second = seen(4, 1, "Venom"), seen(5, 4, "Claws")
    assert first == second
    assert ("Baron tests Natural\n3 successes" in first[0], first[1]) == (True, ["Léa", "Tom"])


def test_a_hidden_character_s_result_does_not_name_it_to_the_table(table):
    table.gm.act("character", name="Spy", hidden=True)
    table.gm.act("gauge", name="Door")
    table.gm.act("test", character="Spy", competence="naturel", bonus=12, gauge="Door", dice=[1])
    with pytest.raises(Refusal, match="caché"):
        table.gm.act("spend", result=table.result["id"])
    table.gm.act("spend", result=table.result["id"], gauge="Door", fill=3, secret=True)
    assert (table.ana["Door"]["points"], "Spy" in table.ana.text + str(table.ana.view)) == (3, False)
