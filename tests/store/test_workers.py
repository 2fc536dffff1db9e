"""The server's worker processes open the database for themselves, whichever it is."""

import json
import tomllib

PACK = 'game = "ttgc"\n[[talent]]\nname = "Pied marin"'


def test_a_recap_a_pack_and_a_campaign_go_through_the_workers(party, server):
    table = party("ttgc")
    table.ana.act("roll", expression="1d20 # guet", dice=[17])
    table.gm.act("roll", expression="1d20", dice=[3], secret=True)
    api, gm = f"/api/v1/tables/{table.links.table}", server.client(table.gm.token)

    assert gm.post(f"{api}/pack", content=PACK).status_code == 200
    assert tomllib.loads(gm.get(f"{api}/pack").text)["talent"] == [{"name": "Pied marin"}]
    assert gm.post(f"{api}/pack", content='game = "scholar"').status_code == 422

    recap = server.client(table.ana.token).get(f"{api}/recap.md")
    assert (recap.status_code, "Ana" in recap.text) == (200, True)

    file = gm.get(f"{api}/export").content
    made = server.client(server.host.host_token()).post("/api/v1/imports", content=file).json()
    again = server.client(made["gm_token"]).get(f"/api/v1/tables/{made['table']}/export").json()
    assert made["table"] != table.links.table
    assert again["journal"][: len(table.gm.journal)] == json.loads(file)["journal"][: len(table.gm.journal)]
    assert "Total: 17" in server.client(made["gm_token"]).get(f"/api/v1/tables/{made['table']}/journal").text
