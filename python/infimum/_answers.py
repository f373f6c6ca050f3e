"""What `shapes` and `explain` return. It is all plain data, which needs nothing kept alive."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ._diagnostics import Diagnostic, error
from ._jobs import decode, string
from ._sizes import Condition, Dimension, read_condition, read_size
from ._types import Type, read_type


@dataclass(frozen=True, repr=False)
class Function:
    """A function's inferred signature, and what it requires of the named sizes."""

    name: str
    arguments: tuple[Type, ...]
    argument_names: tuple[str, ...]
    results: tuple[Type, ...]
    requires: tuple[Condition, ...]
    is_entry: bool

    def __repr__(self) -> str:
        pairs = zip(self.argument_names, self.arguments, strict=True)
        arguments = ", ".join(f"{name}: {type}" for name, type in pairs)
        results = ", ".join(map(str, self.results))
        results = results if len(self.results) == 1 else f"({results})"
        requires = "".join(f"\n  requires {condition}" for condition in self.requires)
        return f"@{self.name}({arguments}) -> {results}{requires}"


def read_function(data: dict[str, Any]) -> Function:
    return Function(
        data["name"],
        tuple(map(read_type, data["arguments"])),
        tuple(data["names"]),
        tuple(map(read_type, data["results"])),
        tuple(map(read_condition, data["requires"])),
        data["is_entry"],
    )


@dataclass(frozen=True, repr=False, slots=True)
class Value:
    """An op's result or a block's argument. In a private function, the join over all calls."""

    type: Type
    contents: tuple[Dimension, ...] | None
    """The integers that it holds, if it is small and any of them is known."""
    name: str
    function: str | None
    op: str | None
    """The name of the op that defines it; None for an argument."""
    file: str | None
    """For bytecode and ONNX, the model's own source file that `line` is in."""
    line: int
    index: int
    """Among its op's results, or its block's arguments."""

    @property
    def shape(self) -> tuple[Dimension, ...] | None:
        return self.type.shape

    @property
    def dtype(self) -> str | None:
        return self.type.dtype

    def __repr__(self) -> str:
        held = "" if self.contents is None else f" = {list(self.contents)}"
        return f"<Value {self.name} : {self.type}{held}>"


class Answer:
    """The types of a program. `arguments`, `results` and `requires` are those of its entry."""

    def __init__(self, functions: Sequence[Function], listing: bytes) -> None:
        self.functions = tuple(functions)
        self._listing = listing

    @property
    def entry(self) -> Function:
        for function in self.functions:
            if function.is_entry:
                return function
        raise error("argument", "no function stands out as the entry; name one with entry=")

    @property
    def arguments(self) -> tuple[Type, ...]:
        return self.entry.arguments

    @property
    def results(self) -> tuple[Type, ...]:
        return self.entry.results

    @property
    def requires(self) -> tuple[Condition, ...]:
        return self.entry.requires

    @cached_property
    def values(self) -> tuple[Value, ...]:
        """Every value of every function, in the order of the program."""
        listing = json.loads(decode(self._listing))
        types = [read_type(each) for each in listing["types"]]
        return tuple(
            Value(types[type], None if held is None else tuple(map(read_size, held)), *rest)
            for type, held, *rest in listing["values"]
        )

    @cached_property
    def _named(self) -> dict[tuple[str | None, str], Value]:
        return {(v.function, v.name): v for v in reversed(self.values)}

    def value(self, name: str, function: str | None = None) -> Value:
        """The first value with that name in a function, which is the entry by default."""
        function = self.entry.name if function is None else string("a function's name", function)
        function, bare = function.removeprefix("@"), string("a name", name).removeprefix("%")
        for spelling in (name, f"%{bare}", bare):
            if (function, spelling) in self._named:
                return self._named[function, spelling]
        raise KeyError(f"@{function} has no value {name}")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Answer):
            return NotImplemented
        return self.functions == other.functions and self.values == other.values

    def __hash__(self) -> int:
        return hash(self.functions)

    def __repr__(self) -> str:
        entry = [function for function in self.functions if function.is_entry]
        return "\n".join(map(repr, entry or self.functions)) or "<Answer with no functions>"


@dataclass(frozen=True, repr=False)
class Explanation:
    """Why some values have their types."""

    values: tuple[Diagnostic, ...]
    """For each, a note that gives its type, and whose own notes are the steps that led there."""
    errors: tuple[Diagnostic, ...] = ()
    """Those of the program, which is explained all the same."""

    def __repr__(self) -> str:
        return "\n".join(map(str, self.errors + self.values))
