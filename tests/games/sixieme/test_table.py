import pytest

from tablee.errors import BadInput, Conflict, Forbidden, Refusal


def floor(table):
    return table.gm[max(table.all("voice"), key=lambda voice: voice["turn"])["seat"]]["name"]


def test_a_new_evening_restarts_only_the_pot_and_a_latecomer_adds_once(table):
    zoe = table.party.join("Zoé")
    table.set("Léa", pouvoir=5)
    table.gm.act("evening", players=["Ana"])
    assert table.pot == 4
    table.roll(10, 1, who="Tom")
    assert table.pot == 7
    zoe.act("arrive")
    with pytest.raises(Conflict):
        zoe.act("arrive")
    with pytest.raises(Forbidden):
        zoe.act("floor", player="Ana")
    assert (table.pot, table.gm["Léa"]["pouvoir"]) == (9, 5)


def test_whoever_rolls_has_the_floor_and_nobody_is_blocked(table):
    for who, player in (("Léa", "Ana"), ("Léa", "Ana"), ("Tom", "Bob")):
        table.roll(10, 1, who=who)
        assert floor(table) == player
    table.gm.act("floor", player="Ana")
    assert floor(table) == "Ana"


def fumble(table, face=20):
    table.roll(7, face)
    table.ana.answer("story")


def test_a_fumbler_keeps_the_floor_or_names_a_player_who_gains_one(table):
    fumble(table)
    table.ana.answer("keep")
    assert (floor(table), table.gm["Tom"]["pouvoir"]) == ("Ana", 0)
    fumble(table)
    table.ana.answer(table.bob.session.seat)
    assert (floor(table), table.gm["Tom"]["pouvoir"]) == ("Bob", 1)


def test_the_third_fumble_running_gives_three_dice_a_player_unprompted(table):
    for name in ("Zoé", "Max"):
        table.party.join(name)
    for face in (20, 20, 8, 20, 20):
        fumble(table, face)
        if face == 20:
            table.ana.answer("keep")
    table.roll(10, 1, who="Tom")
    before = table.pot
    table.roll(7, 20)
    assert table.pot == before + 12
    table.ana.answer("story")
    assert "keep" not in [choice["choice"] for choice in table.ana.questions[0]["choices"]]
    assert [voice["fumbles"] for voice in table.all("voice")] == [0, 0, 0, 0]


def test_undo_gives_back_the_pot_the_use_and_the_request(table):
    table.set("Léa", trucs=[{"name": "Rope"}])
    table.gm.act("ask", characters=["Léa"])
    before = sorted(table.gm.view["documents"], key=str)
    table.roll(0, 18, trucs=["Rope"], call=table.call)
    table.ana.answer("accept")
    table.gm.act("undo")
    assert sorted(table.gm.view["documents"], key=str) == before


def test_a_request_is_answered_once_or_withdrawn(table):
    table.gm.act("ask", characters=["Léa", "Tom"])
    call = table.call
    table.roll(10, 1, call=call)
    with pytest.raises(Conflict):
        table.roll(10, 1, call=call)
    table.gm.act("withdraw", call=call)
    table.gm.act("withdraw", result=table.result["id"])
    assert table.all("call") + table.all("result") == []


def test_pouvoir_is_granted_given_and_priced(table):
    table.gm.act("grant", characters=["Léa", "Tom"], amount=4, reason="Well played")
    table.gm.act("grant", characters=["Tom"], amount=-1)
    table.ana.act("give", character="Léa", to="Tom", amount=2)
    for answer in ("decline", "pay"):
        table.gm.act("price", character="Léa", reason="Stop time", amount=3)
        assert table.ana.questions[0]["choices"][1]["label"] == "Pay, into debt at −1"
        table.ana.answer(answer)
    assert (table.gm["Léa"]["pouvoir"], table.gm["Tom"]["pouvoir"], "Well played" in table.bob.text) == (-1, 5, True)


@pytest.mark.parametrize(("value", "price"), [(0, 1), (3, 2), (5, 3), (7, 4)])
def test_moving_an_addon_costs_its_niveau(table, value, price):
    table.give("Léa", value)
    table.win(0)
    table.ana.act("move", character="Léa", thing="Gift 1", competence="blocage")
    assert (table.gm["Léa"]["addons"][0]["competence"], table.gm["Léa"]["pouvoir"]) == ("blocage", -price)


def test_an_artefact_is_unique_and_follows_its_player(table):
    table.gm.act("artefact", name="L’Anneau", value=5, to="Léa")
    with pytest.raises(Refusal):
        table.gm.act("character", name="Thief", artefacts=[{"name": "l'anneau"}])
    with pytest.raises(Forbidden):
        table.bob.act("pass", artefact="L’Anneau", to="Tom")
    with pytest.raises(Refusal):
        table.ana.act("pass", artefact="L’Anneau", to="Tom")
    table.gm.act("remove", document="Léa")
    table.ana.act("character", name="Heir")
    table.ana.act("pass", artefact="L’Anneau", to="Heir", reason="Found in the attic")
    table.ana.act("test", character="Heir", competence="naturel", trucs=["l'anneau"], dice=[1])
    assert "Score 5 − d20 1" in table.bob.text


def test_a_newcomer_places_ten_dice_and_moves_them_freely_until_play(table):
    table.ana.act("create", name="Nova", dice=[6, 5, 4, 3, 2, 1, 1, 1, 1, 1])
    table.ana.act("place", character="Nova", name="Elf", value=4, competence="naturel")
    with pytest.raises(Conflict):
        table.ana.act("place", character="Nova", name="Again", value=4, competence="naturel")
    for index, value in enumerate((6, 5, 3, 2, 1, 1, 1, 1, 1)):
        cell = ("intuition", "blocage", "primitif")[index // 3]
        table.ana.act("place", character="Nova", name=f"Addon {index}", value=value, competence=cell)
    with pytest.raises(Refusal):
        table.ana.act("move", character="Nova", thing="Elf", competence="blocage")
    table.ana.act("move", character="Nova", thing="Elf", competence="seduction")
    nova = table.ana["Nova"]
    assert (nova["people"], len(nova["addons"]), nova["unplaced"], nova["pouvoir"]) == ("Elf", 10, [], 0)
    table.ana.act("test", character="Nova", competence="intuition", dice=[13])
    table.ana.act("move", character="Nova", thing="Elf", competence="naturel")
    assert table.ana["Nova"]["pouvoir"] == -3


def test_of_a_player_s_characters_the_one_in_play_gets_the_floor_s_point(table):
    table.bob.act("character", name="Spare")
    table.bob.act("activate", character="Spare")
    fumble(table)
    table.ana.answer(table.bob.session.seat)
    assert (table.gm["Tom"]["pouvoir"], table.gm["Spare"]["pouvoir"]) == (0, 1)


def test_players_edit_only_their_own_sheet_and_keep_their_notes(table):
    table.ana.act("edit", document="Léa", values={"notes": "I am the traitor", "riches": "A crown"})
    with pytest.raises(Forbidden):
        table.bob.act("edit", document="Léa", values={"pouvoir": 3})
    assert not any(word in str(table.bob.view) + table.bob.text for word in ("traitor", "crown"))
    with pytest.raises(BadInput):
        table.ana.act("give", character="Léa", to="Léa")


def test_lines_are_written_and_amended_by_hand_within_the_sheet_s_limits(open_table):
    table = open_table(slots=1)
    fear = {"name": "Fear", "value": 0, "competence": "naturel"}
    table.ana.act("write", character="Léa", desagrement=fear, truc={"name": "Rope", "value": 2})
    for again in ({"desagrement": fear | {"name": "Doubt"}}, {"truc": {"name": "Lamp"}}):
        with pytest.raises(Refusal):
            table.ana.act("write", character="Léa", **again)
    table.gm.act("amend", character="Léa", thing="fear", name="Terror", value=4)
    table.ana.act("amend", character="Léa", thing="Rope", uses=7)
    assert (table.values("Léa", "desagrements"), table.gm["Léa"]["trucs"][0]["uses"]) == ({"Terror": -4}, 7)
    table.gm.act("write", character="Léa", grosse_merde={"name": "Charm", "value": 3})
    assert (table.gm["Léa"]["trucs"], "Terror (Léa): 0 → −4" in table.bob.text) == ([], True)


def test_any_table_can_be_offered_the_ready_made_characters(table):
    table.gm.act("ready_made", language="en")
    with pytest.raises(Refusal):
        table.gm.act("ready_made")
    table.ana.act("claim", character="Boulon")
    assert [len(table.gm[name]["addons"]) for name in ("Capucine", "Boulon", "Madame Zéphyr")] == [10, 10, 10]


def test_a_hidden_character_is_not_named_by_accident(table):
    table.gm.act("character", name="Mole", hidden=True, addons=[{"name": "Mask", "competence": "naturel"}])
    for action, fields in (
        ("buy", {"character": "Mole"}),
        ("forgo", {"character": "Mole", "failures": 1}),
        ("give", {"character": "Léa", "to": "Mole"}),
        ("erase", {"character": "Mole", "thing": "Mask"}),
        ("ask", {"characters": ["Mole"]}),
    ):
        with pytest.raises(Refusal):
            table.gm.act(action, **fields)
    table.gm.act("grant", characters=["Mole"])
    assert "Mole" not in table.ana.text + str(table.ana.view)


def test_a_removed_player_no_longer_counts_for_the_pot(table):
    table.gm.act("dismiss", seat="Bob")
    table.party.join("Zoé")
    assert table.pot == 7 + 3
