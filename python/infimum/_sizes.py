"""Sizes that are expressions over names, and conditions on them."""

from __future__ import annotations

import json
import math
import operator
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, SupportsIndex, TypeAlias

from ._jobs import integer, run, setting

Tree: TypeAlias = "int | str | tuple[Any, ...]"
Operation: TypeAlias = Callable[..., Any]


def read_tree(data: Any) -> Tree:
    return tuple(map(read_tree, data)) if isinstance(data, list) else data


def names_in(tree: Tree) -> frozenset[str]:
    if isinstance(tree, tuple):
        return frozenset().union(*map(names_in, tree[1:]))
    return frozenset([tree] if isinstance(tree, str) else [])


def fold(
    tree: Tree, values: Mapping[str, Any], least: Operation = min, most: Operation = max
) -> Any:
    """Evaluates a tree on integers, or on anything else that has their arithmetic."""
    operations: dict[str, Operation] = {
        "sum": lambda *terms: sum(terms),
        "product": lambda *factors: math.prod(factors),
        "floordiv": operator.floordiv,
        "mod": operator.mod,
        "min": least,
        "max": most,
        "is_nonnegative": lambda x: least(most(x + 1, 0), 1),
        "is_zero": lambda x: most(1 - most(x, -x), 0),
    }

    def visit(node: Tree) -> Any:
        if isinstance(node, tuple):
            return operations[node[0]](*map(visit, node[1:]))
        return values[node] if isinstance(node, str) else node

    return visit(tree)


class Expression:
    """`tree` is an integer, a name, or a tuple of an operation and its operands."""

    tree: Tree

    @property
    def names(self) -> frozenset[str]:
        """The named sizes that it depends on."""
        return names_in(self.tree)

    def _value(self, values: Mapping[str, SupportsIndex]) -> int:
        if missing := sorted(name for name in self.names if name not in values):
            raise KeyError(f"{self} needs a value for {', '.join(missing)}")
        return int(fold(self.tree, {name: operator.index(values[name]) for name in self.names}))


def parse(what: str, text: str) -> Any:
    return run(what, [setting("operand", text)]).fields[what]


def arithmetic(template: str) -> Callable[[Size, Size | int], Size | int]:
    """The result is a plain integer if it depends on no name, as in a shape."""

    def method(self: Size, other: Size | int) -> Size | int:
        if not isinstance(other, Size | int):
            return NotImplemented
        result = Size(template.format(self, other if isinstance(other, Size) else int(other)))
        return result.tree if isinstance(result.tree, int) else result

    return method


class Size(Expression):
    """A size such as `Size("2*t + 1")`, in normal form. It is equal to its text."""

    def __init__(self, text: str | Size | SupportsIndex) -> None:
        given = text if isinstance(text, str | Size) else integer("a size that is not text", text)
        data = parse("size", str(given))
        self._take([str(data), data] if isinstance(data, int) else data)

    def _take(self, data: list[Any]) -> None:
        self._text: str = data[0]
        self.tree = read_tree(data[1])

    def evaluate(self, values: Mapping[str, SupportsIndex]) -> int:
        """Its value, given one for each of its names."""
        return self._value(values)

    def _key(self) -> int | str:
        return self.tree if isinstance(self.tree, int) else self._text

    def __eq__(self, other: object) -> bool:
        return self._key() == (other._key() if isinstance(other, Size) else other)

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Size({json.dumps(self._text)})"

    def __neg__(self) -> Size | int:
        return 0 - self

    __add__ = __radd__ = arithmetic("({0}) + ({1})")
    __mul__ = __rmul__ = arithmetic("({0}) * ({1})")
    __sub__ = arithmetic("({0}) - ({1})")
    __rsub__ = arithmetic("({1}) - ({0})")
    __floordiv__ = arithmetic("floordiv({0}, {1})")
    __rfloordiv__ = arithmetic("floordiv({1}, {0})")
    __mod__ = arithmetic("mod({0}, {1})")
    __rmod__ = arithmetic("mod({1}, {0})")


class Condition(Expression, str):
    """What a function requires of its sizes: a string that `assume` takes, and can be tested."""

    @cached_property
    def tree(self) -> Tree:  # type: ignore[override]
        return read_tree(parse("condition", self)[1])

    def evaluate(self, values: Mapping[str, SupportsIndex]) -> bool:
        """Whether it holds, given a value for each of its names."""
        return self._value(values) == 1


Dimension: TypeAlias = int | Size | None


def read_size(data: Any) -> Dimension:
    if not isinstance(data, list):
        return None if data is None else int(data)
    size = Size.__new__(Size)
    size._take(data)
    return size


def read_condition(data: list[Any]) -> Condition:
    condition = Condition(data[0])
    condition.tree = read_tree(data[1])
    return condition
