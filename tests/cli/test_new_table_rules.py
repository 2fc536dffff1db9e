import pytest


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("inventory", {"inventory"}),
        ("sanity,grid", {"sanity", "grid"}),
        ("'sanity, grid,'", {"sanity", "grid"}),
        ("""'["sanity", "grid"]'""", {"sanity", "grid"}),
        ("", set()),
    ],
)
def test_a_new_table_s_list_of_rules_is_typed_as_in_an_action(tablee, typed, options):
    tablee(f"new Vendredi --game ttgc options={typed}")
    (settings,) = (each for each in tablee.json("show Vendredi")["documents"] if each["kind"] == "settings")
    assert set(settings["options"]) == options


def test_an_unknown_rule_is_named_and_makes_no_table(tablee):
    assert "“dragons”" in tablee.refuses("new Vendredi --game ttgc options=grid,dragons")
    assert tablee.json("tables") == {"tables": []}
