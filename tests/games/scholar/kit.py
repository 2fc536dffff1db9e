"""A table with no storage, on which one action follows another with scripted dice."""

from tablee.games.scholar.rules import GAME, Character, Rules
from tablee.games.scholar.rules.calendar.clock import Clock
from tablee.testing import play_out

ACTIONS = {action.action.removeprefix("scholar."): action for action in GAME.actions}


def hero(id="a", skills=None, gifts=None, weapons=(), wounds=(), **fields):
    """`skills` and `gifts` map a key, with its subject after a colon, to a level."""

    def rows(levels, key, detail):
        return [
            {key: ref.partition(":")[0], detail: ref.partition(":")[2], "level": level}
            for ref, level in (levels or {}).items()
        ]

    return Character(
        **{"id": id, "name": id.upper(), "owner": f"seat-{id}"} | fields,
        skills=rows(skills, "skill", "subject"),
        gimmicks=rows(gifts, "gimmick", "choice"),
        weapons=[{"weapon": each} if isinstance(each, str) else each for each in weapons],
        wounds=[{"severity": each} if isinstance(each, str) else each for each in wounds],
    )


def foe(id="z", **fields):
    return hero(id, npc=True, owner="gm", **fields)


class Scene:
    def __init__(self, *documents, **rules):
        self.documents = {document.id: document for document in (Rules(**rules), Clock(), *documents)}
        self.text = ""

    def do(self, action, /, dice=(), answers=(), seat="gm", force=False, **fields):
        """Play an action, which must use exactly those dice and answers; give its explanation."""
        kind = ACTIONS[action]
        if "character" in kind.model_fields and action != "shelve":
            fields.setdefault("character", "a")
        self.played = play_out(
            kind(**fields).run, *self.documents.values(), dice=dice, answers=answers, seat=seat, force=force
        )
        self.documents, self.text = self.played.documents, self.played.text()
        return self.text

    def odds(self, action, /, **fields):
        kind = ACTIONS[action]
        odds = kind(**{"character": "a"} if "character" in kind.model_fields else {}, **fields).odds(
            self.documents, "gm"
        )
        assert not odds.sampled
        return {outcome.key: chance for outcome, chance in odds.outcomes.items()}

    def next(self, **fields):
        return self.do("next", tour=self["fight"].tour, turn=self["fight"].current, **fields)

    def set(self, id, **changes):
        self.documents[id] = self[id].edited(**changes)

    def __getitem__(self, key):
        return next(each for each in self.documents.values() if key in (each.id, getattr(each, "name", None)))

    def wounds(self, id):
        return [wound.severity.value for wound in self[id].wounds]

    def effects(self, id):
        return [effect.source for effect in self[id].effects]


def fight(*sheets, **rules):
    """They act in the order given."""
    scene = Scene(*sheets, **rules)
    scene.do("fight", [face for dice in ((5, 6), (3, 4), (1, 2))[: len(sheets)] for face in dice])
    return scene
