"""Jinja without the costs that our templates have no use for. Every action redraws several screens."""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.runtime import Context
from jinja2.visitor import NodeTransformer


class _PlainCalls(Context):
    def call(
        self, function: Callable[..., Any], /, *args: Any, _loop_vars: Any = None, _block_vars: Any = None, **named: Any
    ) -> Any:
        # Nothing that we call asks for Jinja's context, and finding that out costs more than most calls.
        return function(*args, **named)


class _Translated(NodeTransformer):
    """An environment has one language, so `t("key")` is a constant."""

    def visit_Call(self, node: nodes.Call, t: Callable[[str], str]) -> nodes.Node:
        match node:
            case nodes.Call(node=nodes.Name(name="t"), args=[nodes.Const(value=key)], kwargs=[], dyn_kwargs=None):
                return nodes.Const(t(key), lineno=node.lineno, environment=node.environment)
        return self.generic_visit(node, t)


class Environment(jinja2.Environment):
    context_class = _PlainCalls

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's chain of mappings would be walked at each include and import.
        return {**self.globals, **(d or {})}

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        tree: nodes.Template = _Translated().visit(super()._parse(source, name, filename), self.globals["t"])
        return tree


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """For a macro that rests only on its arguments, all hashable. Typed, so that text never passes for HTML."""
    return lru_cache(maxsize=512, typed=True)(macro)
