import socket

import pytest

import tablee as library
from tests.support import DRAGON


def test_a_table_is_created_played_and_read_from_the_command_line(tablee):
    links = tablee.json(f"new '{DRAGON}' --game ttgc edition=3")
    assert links.keys() == {"table", "gm_token", "invite", "gm_path", "invite_path"}
    table = '"coeur d\'elan"'
    assert "ttgc.test" in tablee(f"actions {table}")
    tablee(f"""act {table} character name=Léa stats.force=55 'bonuses=[{{"name": "Luck", "value": 1}}]'""")
    assert tablee.json(f"act {table} test character=lea stats=force,esprit --odds")["chance"] == "53/100"
    assert "Next test: certain success" in tablee(f"act {table} test character=lea stats=Force --dice 42")
    tablee(f"act {table} edit document=lea values.karma=4 values.stats.esprit=60")
    assert "Spirit 60" in tablee(f"show {table}")
    tablee(f"act {table} undo")
    assert "[undone] The GM edits" in tablee(f"journal {table}")
    assert DRAGON in tablee("tables")


def test_a_question_is_printed_with_the_way_to_answer_it(tablee):
    table = tablee.json("demo --game sixieme")["table"]
    asked = tablee(f"act {table} test character=boulon competence=resistance --dice 19")
    answer = next(line for line in asked.splitlines() if "choice=accept" in line).partition("#")[0]
    assert "Shared pot: 5 → 7" in tablee(f"act {table} {answer}")


def test_text_that_looks_like_a_list_stays_text(tablee):
    tablee("new Friday --game scholar")
    assert tablee("act friday say 'text=[1, 2]=3'") == "GM: [1, 2]=3\n"


def test_the_library_and_the_command_line_share_a_table(tablee):
    with library.new_table("Friday", game="Sixième Monde", lang="en") as table:
        tablee("act Friday roll expression=1d20 --dice 17")
        assert [entry["text"].splitlines()[-1] for entry in table.journal()] == ["Total: 17"]
    with pytest.raises(library.TableeError, match="Saturday"):
        library.open_table("Saturday")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("new Friday --game chess", "There is no game “chess”"),
        ("new ' ' --game ttgc", "“Name” is required"),
        ("new Friday --game ttgc edition=5", "Edition 4, Edition 3"),
        ("new Friday --game ttgc --database mysql://nowhere", "sqlite:///FILE"),
        ("show Saturday", "No table is called “Saturday”"),
        ("serve --port 70000", "0 to 65535"),
        ("serve --public-url game.example.org", "--public-url"),
    ],
)
def test_bad_input_creates_nothing(tablee, line, cause):
    assert cause in tablee.refuses(line)
    assert tablee.json("tables") == {"tables": []}


def test_a_folder_that_cannot_be_written_is_named(tablee, tmp_path):
    (tmp_path / "file").touch()
    assert f"Cannot write to the folder {tmp_path}/file/data" in tablee.refuses(
        f"serve --port 0 --data {tmp_path}/file/data"
    )


def test_a_busy_port_is_named_before_anything_is_written(tablee, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in tablee.refuses(f"serve --port {port}")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("lan", [True, False])
def test_lan_prints_the_address_and_a_qr_code(tablee, monkeypatch, lan):
    monkeypatch.setattr("tablee.web.server.network.lan_addresses", lambda: ["192.0.2.7"])
    monkeypatch.setattr("tablee.web.server.serving.run", lambda server, network: server._ready())
    printed = tablee("serve --port 0 --no-browser" + " --lan" * lan)
    assert "http://127.0.0.1:" in printed
    assert ("http://192.0.2.7:" in printed, "▀" in printed) == (lan, lan)


def test_a_campaign_moves_to_another_folder_through_a_file(tablee, tmp_path):
    tablee(f"new '{DRAGON}' --game ttgc")
    tablee(f"act '{DRAGON}' say text=Hello")
    tablee(f"export '{DRAGON}' {tmp_path}/campaign")
    links = tablee.json(f"import {tmp_path}/campaign --data {tmp_path}/elsewhere")
    assert links.keys() == {"table", "gm_token", "invite", "gm_path", "invite_path"}
    assert "GM: Hello" in tablee(f"journal {links['table']} --data {tmp_path}/elsewhere")
    assert "Cannot read" in tablee.refuses(f"import {tmp_path}/absent")
    assert "Cannot write" in tablee.refuses(f"export '{DRAGON}' {tmp_path}/absent/campaign")


def test_lost_links_are_given_again(tablee):
    first = tablee.json("new Friday --game ttgc")
    again, renewed = tablee.json("links friday"), tablee.json("links friday --renew")
    assert first["invite"] == again["invite"] != renewed["invite"]
    assert len({first["gm_token"], again["gm_token"], renewed["gm_token"]}) == 3


@pytest.mark.parametrize("target", ["default/tablee.sqlite3", "."])
def test_an_export_never_replaces_a_database_or_a_folder(tablee, tmp_path, target):
    tablee("new Friday --game ttgc")
    assert "a folder or a database" in tablee.refuses(f"export Friday {tmp_path}/{target}")
    assert "Friday" in tablee("tables")
