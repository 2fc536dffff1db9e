import re

from tests.support import exported, imported


def test_tables_of_one_name_are_told_apart_by_when_they_came(server, party, host):
    table, laptop = party("ttgc"), server.client()
    laptop.get(f"/host/{host.host_token()}")

    def dates():
        return re.findall(r"Created or imported on \d{4}-\d\d-\d\d at \d\d:\d\d", laptop.get("/").text)

    assert dates() == []
    imported(host, exported(table.gm.session))
    assert len(dates()) == 2
