"""No word breaks on a narrow phone."""

import pytest

from tablee.app import GAMES
from tablee.web.ui.templating import game_files
from tests.support import Seated

# With every fold open: each word that is on two lines or sticks out of its button, and each panel that is too wide.
FAULTS = """async (selector) => {
    await document.fonts.ready;
    const [within, found, rigid] = [document.querySelector(selector), [], new Set()];
    const named = (element) => `${element.parentElement.className} > ${element.localName}.${element.className}`;
    const onlySpoken = (element) =>
        element && (getComputedStyle(element).clipPath === "inset(50%)" || onlySpoken(element.parentElement));
    for (const fold of within.querySelectorAll("details")) fold.open = true;
    const [texts, range] = [document.createTreeWalker(within, NodeFilter.SHOW_TEXT), new Range()];
    while (texts.nextNode()) {
        const [text, element] = [texts.currentNode, texts.currentNode.parentElement];
        if (element.closest("svg, #latest") || getComputedStyle(element).textOverflow === "ellipsis") continue;
        if (onlySpoken(element)) continue;
        const frame = element.closest("button, .chip")?.getBoundingClientRect();
        for (const word of text.data.matchAll(/\\p{L}{2,}/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const lines = [...range.getClientRects()].filter((line) => line.width);
            const wraps = getComputedStyle(element).overflowWrap === "anywhere";
            if (lines.length && word[0].length > 30 && !wraps) rigid.add(named(element));
            const out = frame && lines.some((line) => line.right > frame.right + 1 || line.left < frame.left - 1);
            if (out || new Set(lines.map((line) => line.top)).size > 1) found.push(`${word[0]} in ${named(element)}`);
        }
    }
    for (const box of within.querySelectorAll("[data-panel], #cards, .asks, .content")) {
        if (box.scrollWidth > box.clientWidth + 1) {
            found.push(`too wide: ${box.id || box.className}, perhaps for ${[...rigid]}`);
        }
    }
    return found;
}"""
# A fresh socket is sent everything, so a redraw is sure to follow.
LOOK = """async (changes) => {
    const live = await import("/static/js/live.js");
    live.look(changes);
    live.reconnect();
    await new Promise((resolve) => document.addEventListener("redrawn", resolve, { once: true }));
}"""
OPEN = """async (name) => {
    const { dialog, open } = await import("/static/js/dialog.js");
    dialog.close();
    await open(name);
}"""
SHARED_DIALOGS = ("menu", "files", "favourites", "rules", "search")
GM_DIALOGS = ("access", "invite", "television", "write", "describe", "setup", "dice")


def names_in(game, folder):
    return sorted(
        file.removeprefix(folder).removesuffix(".html") for file in game_files(game) if file.startswith(folder)
    )


def tour(screen, game, sheets, dialogs):
    """Each fault, with the first place where it shows."""
    found = {}

    def check(place, within="body"):
        for fault in screen.page.evaluate(FAULTS, within):
            found.setdefault(fault, place)

    for tab in ("journal", "scene", "notes", "sheet"):
        screen.page.locator(f".tabs [data-show={tab}]").click()
        check(tab)
    for sheet in sheets:
        screen.page.evaluate(LOOK, {"character": sheet})
        check("sheet")
    for page in names_in(game, "pages/"):
        screen.page.evaluate(LOOK, {"character": sheets[0], "picks": {"page": page}})
        check(f"page {page}")
    for name in dialogs:
        screen.page.evaluate(OPEN, name)
        check(f"dialog {name}", "dialog")
    return found


def evening(server, game, language, player):
    """A demo with a fight, or a roll that is asked for. The player has its first character."""
    links = server.host.demo(game, language)
    tokens = links.gm_token, server.host.join(links.invite, player)
    gm, ana = (Seated(server.host.authenticate(links.table, token), token) for token in tokens)
    sheets = [each["id"] for each in gm.view["documents"] if each["kind"] == "character"]
    gm.act("assign", character=sheets[0], seat=player)
    if game.key == "sixieme":
        gm.act("ask", characters=sheets[:1], threshold=5)
    elif game.key == "ttgc":
        gm.act("fight")
    return gm, ana, sheets


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_word_is_whole_at_360_pixels(device, server, game, language):
    gm, ana, sheets = evening(server, game, language, "Ana")
    pencil = f"game/edit?character={sheets[0]}" if "edit" in names_in(game, "dialogs/") else f"edit/{sheets[0]}"
    dialogs = (*SHARED_DIALOGS, *GM_DIALOGS, "game/character", "game/settings", pencil)
    found = tour(device("phone", language).sit(server, gm), game, sheets, dialogs)
    found |= tour(device("phone", language).sit(server, ana), game, sheets[:1], ())
    assert not found, "\n".join(f"{place}: {fault}" for fault, place in found.items())


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_name_of_one_endless_word_makes_nothing_scroll_sideways(device, server, game):
    gm, _, sheets = evening(server, game, "fr", "W" * 80)
    for sheet, letter in zip(sheets, "MO", strict=False):
        gm.act("edit", document=sheet, values={"name": letter * 80})
    gm.act("edit", document="scene", values={"heading": "W" * 80, "description": "W" * 200})
    gm.act("say", text="W" * 200)
    found = tour(device("phone").sit(server, gm), game, sheets[:1], ("access", "files", f"assign/{sheets[0]}"))
    faults = [f"{place}: {fault}" for fault, place in found.items() if fault.startswith("too wide")]
    assert not faults, "\n".join(faults)
