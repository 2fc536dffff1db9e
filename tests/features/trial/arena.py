"""Trials with no table behind them."""

from math import sqrt

from tablee.engine.trial import Tally, Trial


def tried(game, party, foes, *others, fights=1, **plan):
    ids = {"party": [each.id for each in party], "foes": [each.id for each in foes]}
    state = {each.id: each for each in (*others, *party, *foes)}
    tally = Tally(Trial(game.tactics, game.tactics.plan_type(fights=fights, **ids, **plan), state))
    tally.add(map(tally.trial.fight, range(fights)))
    return tally


def agrees(seen, exact, fights):
    """Within three standard errors. The dice are seeded, so it holds every time or never."""
    return abs(seen - exact) <= 3 * sqrt(exact * (1 - exact) / fights)


def certain_duel(table):
    """Léa fells the wolf in the third round, whatever the dice: attacks with no stat never miss."""
    for seat, name, pv, damage in ((table.ana, "Léa", 99, "10"), (table.gm, "Loup", 30, "1")):
        seat.act("character" if seat is table.ana else "foes", name=name)
        table.gm.act("edit", document=name, values={"max_pv": pv, "pv": pv, "posture": "offensive"})
        table.gm.act("technique", character=name, written={"name": "Coup", "amount": damage})
    return table
