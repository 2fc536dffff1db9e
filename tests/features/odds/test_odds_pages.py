import re

import pytest


def rows(page):
    found = re.findall(r'<tr><th scope="row">(.*?)</th>(.*?)</tr>', page.text)
    return [(head, re.findall(r"<td>(.*?)</td>", cells)) for head, cells in found]


def test_expressions_are_charted_together_and_a_bad_one_is_named(server):
    page = server.client().get("/odds", params={"dice": "2d6\r\n\r\n1D12\r\n1d1!", "measure": "at_least"})
    assert dict(rows(page))["7"] == ["58.33%", "50.00%"]
    assert "never end" in page.text


@pytest.mark.parametrize("dice", ["5", "1000d6", "9" * 400 + "*d6\n-d2", "<b>", ""])
def test_any_expression_gets_a_page(server, dice):
    assert server.client().get("/odds", params={"dice": dice}).status_code == 200


@pytest.mark.parametrize(
    ("address", "head", "chances"),
    [
        ("ttgc", "50", ["1.00%", "10.00%", "39.00%", "39.00%", "10.00%", "1.00%"]),
        ("ttgc?edition=3&target=70", "0", ["1.00%", "9.00%", "59.00%", "20.00%", "10.00%", "1.00%"]),
        ("scholar", "4", ["2.78%", "69.44%", "25.00%", "2.78%"]),
        ("sixieme?threshold=2", "7", ["5.00%", "5.00%", "25.00%", "65.00%"]),
    ],
)
def test_each_game_s_core_test_is_charted(server, address, head, chances):
    assert dict(rows(server.client().get(f"/odds/{address}")))[head] == chances
