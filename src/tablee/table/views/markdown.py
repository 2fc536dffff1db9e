"""Read Markdown, at a cost that follows its length."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

DEEPEST_BRACKETS = 3
DEEPEST_QUOTE = 5
MOST_CELLS = 20_000

_BRACKET = re.compile(r"\\.|`[^`]*+`|[\[\]]")
_MARK = re.compile(r"==(?![\s=])(?:[^=]|=(?!=))++(?<!\s)==")
_RULER_CELL = re.compile(r"-\s*+:?\s*+\|")


@lru_cache(maxsize=16)
def _link_starts(paragraph: str) -> frozenset[int]:
    """Each `[` that a `](` closes, with few brackets between them."""
    starts = set()
    opened: list[tuple[int, int]] = []
    for found in _BRACKET.finditer(paragraph):
        if found[0] == "[":
            opened.append((found.start(), 1))
        elif found[0] == "]" and opened:
            start, depth = opened.pop()
            if depth <= DEEPEST_BRACKETS and paragraph.startswith("(", found.end()):
                starts.add(start)
            if opened:
                opened[-1] = (opened[-1][0], max(opened[-1][1], depth + 1))
    return frozenset(starts)


def _plain_bracket(state: StateInline, silent: bool) -> bool:
    """The library would search anew for the end of each bracket that opens no link."""
    sign = "![" if state.src.startswith("![", state.pos, state.posMax) else "["
    if not state.src.startswith(sign, state.pos) or state.pos + len(sign) - 1 in _link_starts(state.src):
        return False
    if not silent:
        state.pending += sign
    state.pos += len(sign)
    return True


def _mark(state: StateInline, silent: bool) -> bool:
    """`==marked==`"""
    found = None if silent else _MARK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    end = state.posMax
    state.pos, state.posMax = found.start() + 2, found.end() - 2
    state.push("mark_open", "mark", 1)
    state.md.inline.tokenize(state)
    state.push("mark_close", "mark", -1)
    state.pos, state.posMax = found.end(), end
    return True


def _shallow_quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Each level reads the quote's lines again, so a deeper one stays text."""
    return (silent or state.level < DEEPEST_QUOTE) and blockquote(state, start, end, silent)


def _parser() -> MarkdownIt:
    # People end a line where they want it to end. A link's definition would be sent to readers, yet drawn nowhere.
    parser = MarkdownIt("js-default", {"breaks": True}).disable("reference")
    parser.inline.ruler.after("text", "plain_bracket", _plain_bracket)
    parser.inline.ruler.before("emphasis", "mark", _mark)
    parser.block.ruler.at("blockquote", _shallow_quote, {"alt": ["paragraph", "blockquote", "list"]})
    return parser


_PARSER = _parser()
_WITHOUT_TABLES = _parser().disable("table")


def _cells_in(block: str) -> int:
    """Short rows are filled with empty cells, so a wide ruler above many of them makes far more than was typed."""
    lines = block.split("\n")
    return max(len(_RULER_CELL.findall(line)) for line in lines) * len(lines)


def parse(text: str) -> list[Token]:
    cells = sum(map(_cells_in, re.split(r"\n[ \t]*\n", text)))
    return (_PARSER if cells <= MOST_CELLS else _WITHOUT_TABLES).parse(text)


def html_of(tokens: list[Token]) -> str:
    return str(_PARSER.renderer.render(tokens, _PARSER.options, {}))
