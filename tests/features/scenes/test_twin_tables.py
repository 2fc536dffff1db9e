"""Two tables that differ only in what has not been shown send a player the same bytes."""

import re

from tablee.web.ui.screen import Viewpoint
from tests.features.scenes.stagehand import add_foe, every_game, seated
from tests.open_page import OpenPage

ID = re.compile(r"\b[0-9a-f]{10}\b")
TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.+Z]+|\b\d\d:\d\d\b")
WORDS = ("Vouivre", "Tarasque")


def evening(table, secret, crowd):
    """Each step is one action. `secret` and `crowd` go wherever no player may look."""
    gm = table.gm
    yield gm.act("handout", name="Avis", text=f"On recherche un voleur. %%{secret}%%\n\n> [!secret]\n> {secret}")
    yield gm.act("handout", name=f"Complot {secret}", text=f"[[Avis]] {secret}", folder=secret)
    yield gm.act("random_table", name=f"Rumeurs {secret}", rows=[{"text": secret}] * crowd)
    yield add_foe(table, "Garde", in_library=True)
    yield add_foe(table, secret, as_model=True)
    yield add_foe(table, f"Foule {secret}", copies=crowd + 1, folder=secret)
    yield gm.act("gm_notes", document="Garde", text=secret)
    yield gm.act("gm_notes", document="Léa", text=secret)
    yield gm.act("blank_map", name=f"Antre {secret}", columns=4 + crowd)
    yield gm.act("prepare_scene", name=f"Antre de la {secret}", description=secret, cast=[secret] * crowd)
    yield gm.act(
        "prepare_scene",
        name="La porte",
        description=f"Un garde bâille. %%{secret}%%",
        notes=secret,
        cast=["Garde"],
        waiting=[secret] * crowd,
        handouts=["Avis"],
        next=[f"Antre de la {secret}"],
    )
    yield gm.act("prepare_scene", name="Le marché", description="Des étals.", waiting=[secret])
    yield gm.act("open_scene", scene="La porte")
    yield gm.act("prepare_scene", scene="La porte", description=f"La {secret} surgit.")
    yield gm.act("say", text=secret, to=["Bob"])
    yield gm.act("rename", document=f"Complot {secret}", name=secret * 2)
    yield gm.act("bring_on", character=secret, copies=crowd, hidden=True)
    yield gm.act("open_scene", scene="Le marché")
    yield gm.act("duplicate", things=[secret * 2])
    yield gm.act("undo", preparation=True)
    yield gm.act("bin", things=[secret * 2])
    yield gm.act("improvise")


def received(server, table, secret, crowd):
    """The pushes to Ana's open page, then all that she can ask for."""
    page, pushes = OpenPage(Viewpoint()), []
    for _ in evening(table, secret, crowd):
        with table.ana.session.look() as sight:
            pushes.append(repr(page.news(sight)))
    api, ana = f"/api/v1/tables/{table.links.table}", server.client(table.ana.token)
    paths = ["", "/journal", "/actions", "/pages/Avis", "/home.html"]
    paths += [path + word for word in WORDS for path in ("/journal?q=", "/search?q=", "/pages/", "/characters/")]
    replies = [ana.get(path) for path in (f"/t/{table.links.table}", *(api + path for path in paths))]
    assert [reply.status_code for reply in replies[:6]] == [200] * 6
    return [TIME.sub("", ID.sub("id", text)) for text in (*pushes, *(reply.text for reply in replies))]


@every_game
def test_what_is_unshown_changes_no_byte(server, party, game):
    one, other = (received(server, seated(party, game), word, crowd) for word, crowd in zip(WORDS, (1, 3), strict=True))
    assert "Un garde bâille." in "".join(one)
    for first, second in zip(one, other, strict=True):
        assert first == second
