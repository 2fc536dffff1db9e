import pytest

import tablee as library


def listed(tablee, option=""):
    return [table["name"] for table in tablee.json(f"tables {option}")["tables"]]


def test_a_table_is_renamed_deleted_undeleted_and_erased(tablee):
    table = tablee.json("new Vendredi --game ttgc")["table"]
    assert tablee.json("rename vendredi 'Été 🐉'") == {"table": table, "name": "Été 🐉"}
    assert "No table in the bin" in tablee.refuses("erase ete")
    assert f"tablee undelete {table}" in tablee("delete ete")
    assert (listed(tablee), listed(tablee, "--bin")) == ([], ["Été 🐉"])
    for command in ("show ete", f"journal {table}", "delete ete", "rename ete Hiver", "links ete", "act ete undo"):
        assert "No table is called" in tablee.refuses(command)
    tablee("undelete ETE")
    assert (listed(tablee), tablee("tables --bin")) == (["Été 🐉"], "The bin is empty.\n")
    tablee("delete ete")
    tablee("erase ete")
    assert (listed(tablee), listed(tablee, "--bin")) == ([], [])


def test_namesakes_in_the_bin_go_by_their_ids(tablee):
    tables = [tablee.json("new Vendredi --game ttgc")["table"] for _ in range(2)]
    for table in tables:
        tablee(f"delete {table}")
    assert all(table in tablee.refuses("undelete vendredi") for table in tables)
    assert tablee.json(f"undelete {tables[0]}")["table"] == tables[0]


def test_python_does_the_same_as_the_gm_only(host, party, tmp_path):
    party("ttgc").ana.act("say", text="Hello")
    file, options = tmp_path / "friday.json", {"data": tmp_path, "lang": "en"}
    with library.open_table("Friday", seat="Ana", **options) as player:
        for forbidden in (player.delete, lambda: player.rename("Mine"), lambda: player.export(file)):
            with pytest.raises(library.TableeError) as refused:
                forbidden()
            assert (refused.value.key, file.exists()) == ("table.error.gm_only", False)
    with library.open_table("Friday", **options) as table:
        table.rename("Saturday")
        table.export(file)
        journal = list(table.journal())
        table.delete()
        with pytest.raises(library.TableeError):
            table.view()
    with library.import_table(file, **options) as copy, library.undelete_table("saturday", **options) as back:
        assert (list(copy.journal()), list(back.journal()), back.id) == (journal, journal, table.id)
    assert [each.name for each in host.tables()] == ["Saturday"] * 2
