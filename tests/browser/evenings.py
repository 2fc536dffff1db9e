"""Each demo at its busiest: Ana has a character, a page to read, her turn, and then a question."""

HEROES = {"ttgc": "Maëlle", "scholar": "Nour", "sixieme": "Madame Zéphyr"}


def take_a_hero(table, game):
    """In the two games that have turns, the demo's fight then waits for her."""
    table.ana.act("claim", character=HEROES[game])
    table.gm.act("handout", name="Le billet froissé", text="Minuit, quai 13.")
    table.gm.act("show_handout", handout="Le billet froissé")


def put_a_question(table, game, dice):
    """A blow to defend against. Sixième Monde's demo already asks her for a roll."""
    if game == "ttgc":
        dice.load(30)
        table.gm.act("use", character="Loup de suie 1", technique="Morsure", targets=["Maëlle"], force=True)
    elif game == "scholar":
        dice.load(5, 6)
        table.gm.act("attack", character="Sbire 1", target="Nour", force=True)
    dice.load()
