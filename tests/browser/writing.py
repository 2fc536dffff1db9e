"""Make a page and open its editor, as its author would."""

from playwright.sync_api import expect


def text_box(screen):
    return screen.sheet.get_by_role("textbox", name="Texte")


def new_page(screen, name):
    """Gives its text box."""
    if screen.page.locator("#library").count():
        screen.tap("Nouveau", screen.page.locator("#library"))
        screen.tap("Page", screen.dialog)
    else:
        screen.tap("Notes", screen.page.locator(".tabs"))
        screen.tap("Écrire une page")
    screen.dialog.get_by_label("Titre").fill(name)
    screen.page.keyboard.press("Enter")
    expect(screen.sheet.get_by_role("heading", name=name)).to_be_visible()
    return text_box(screen)


def edit_page(gm, name):
    gm.tap(name, gm.page.locator("#library"))
    gm.tap("Écrire", gm.sheet)
    return text_box(gm)
