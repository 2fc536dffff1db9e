"""What the table's own content must be for anyone to play it."""

from collections.abc import Mapping, Sequence

from tablee.engine.documents import Named
from tablee.errors import BadInput
from tablee.games.ttgc.rules.character.table_content import Gene, Lore, Skill
from tablee.games.ttgc.rules.character.techniques import Sort
from tablee.names import name_key


def _parents(lore: Lore) -> tuple[str, ...]:
    if isinstance(lore, Gene):
        return lore.parents
    return lore.parents_needed if isinstance(lore, Skill) else ()


def links_of(lore: Lore) -> tuple[set[str], set[str]]:
    """The ids of its parents, and of those that it excludes."""
    return set(_parents(lore)), set(lore.excludes if isinstance(lore, Gene) else ())


def _ancestry(lore: Lore, tree: Mapping[str, Lore]) -> dict[str, str]:
    """Each ancestor's id, with that of the child through which it was reached."""
    through: dict[str, str] = {}
    queue = [lore]
    for child in queue:
        for id in _parents(child):
            if id in tree and id not in through:
                through[id] = child.id
                queue.append(tree[id])
    return through


def _check_tree(lore: Lore, tree: Mapping[str, Lore]) -> None:
    through = _ancestry(lore, tree)
    if lore.id in through:
        loop = [lore.id, through[lore.id]]
        while loop[-1] != lore.id:
            loop.append(through[loop[-1]])
        raise BadInput("ttgc.refused.loop", names=tuple(tree[id].name[:40] for id in reversed(loop[-12:])))
    for ancestor in (tree[id] for id in through):
        if isinstance(lore, Gene) and isinstance(ancestor, Gene) and lore.rules_out(ancestor):
            raise BadInput("ttgc.refused.excludes_ancestor", gene=lore.name, ancestor=ancestor.name)


def check_links(written: Sequence[Lore], shelf: Sequence[Lore]) -> None:
    """`shelf` holds all of their kind, with or without them."""
    tree = {each.id: each for each in (*shelf, *written)}
    for lore in written:
        _check_tree(lore, tree)


def check_skill(lore: Lore) -> None:
    if isinstance(lore, Skill) and lore.divine and not lore.deity:
        raise BadInput("ttgc.refused.deity_needed")
    if isinstance(lore, Skill) and lore.sort is Sort.FINAL and not lore.punchline:
        raise BadInput("ttgc.refused.punchline_needed")


def check_name(lore: Named, shelf: Sequence[Named]) -> None:
    if any(other.id != lore.id and name_key(other.name) == name_key(lore.name) for other in shelf):
        raise BadInput("ttgc.refused.name_taken", name=lore.name)
