"""Lay a tree of genes or skills out from left to right."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablee.games.ttgc.rules.character.table_content import Lore

WIDTH, HEIGHT = 100, 58
COLUMN, ROW = WIDTH + 18, HEIGHT + 8


@dataclass(frozen=True)
class Node:
    lore: Lore
    x: int
    y: int


@dataclass(frozen=True)
class Tree:
    nodes: list[Node]
    edges: list[tuple[str, str]]
    """Each child's id, and an SVG path to it from a parent."""
    width: int
    height: int


def tree(entries: Sequence[Lore], parents_field: str) -> Tree:
    """A child starts on its first parent's row. A loop made by editing is cut where it is met."""
    known = {entry.id: entry for entry in entries}
    parents = {entry.id: [id for id in getattr(entry, parents_field) if id in known] for entry in entries}
    placed: dict[str, Node] = {}
    row = 0
    for root in sorted(known, key=lambda id: bool(parents[id])):
        waiting = [root]
        while waiting:
            id = waiting.pop()
            if id in placed:
                continue
            x = max((placed[parent].x + COLUMN for parent in parents[id] if parent in placed), default=0)
            placed[id] = Node(known[id], x, row * ROW)
            ready = [
                child
                for child in known
                if child not in placed and id in parents[child] and placed.keys() >= set(parents[child])
            ]
            waiting += reversed(ready)
            row += not ready

    def path(start: Node, end: Node) -> str:
        bend = end.x - (COLUMN - WIDTH) // 2
        return f"M{start.x + WIDTH} {start.y + HEIGHT // 2}H{bend}V{end.y + HEIGHT // 2}H{end.x}"

    edges = [(id, path(placed[parent], placed[id])) for id in placed for parent in parents[id]]
    return Tree(list(placed.values()), edges, max((node.x for node in placed.values()), default=0) + WIDTH, row * ROW)
