"""The calling convention around the program of a JAX export.

The program's `main` takes a platform index if there are several platforms, a token for each ordered
effect, and then those of the flattened arguments that it uses. It returns the tokens first. Users
see only the flattened arguments and results.
"""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ._answers import Function
from ._diagnostics import error
from ._jobs import run, setting
from ._types import UNKNOWN, Array, Spec, Type, has_names, is_array, read_type, type_text

NARROWED = {"int64": "int32", "uint64": "uint32", "float64": "float32", "complex128": "complex64"}


@dataclass
class Convention:
    platform_count: int
    token_count: int
    avals: Sequence[Array]
    kept: Sequence[int]

    @property
    def hidden_count(self) -> int:
        return (self.platform_count > 1) + self.token_count

    @cached_property
    def positions(self) -> dict[int, int]:
        """In `main`, of each flattened argument that is kept."""
        return {index: self.hidden_count + i for i, index in enumerate(self.kept)}

    @cached_property
    def dtypes(self) -> set[str]:
        return {str(aval.dtype) for aval in self.avals}

    def as_passed(self, given: Any) -> Any:
        """A call makes an array of a number, and narrows 64-bit elements unless they are in use."""
        if not is_array(given):
            return Spec((), UNKNOWN) if isinstance(given, int | float | complex) else given
        dtype = str(given.dtype)
        is_narrowed = dtype in NARROWED and dtype not in self.dtypes
        return Spec(given.shape, NARROWED[dtype]) if is_narrowed else given

    def unused_type(self, index: int, *given: object) -> Type:
        """The type of an argument that `main` lacks, which those that are given must fit."""
        operands = [setting("operand", type_text(each)) for each in (self.avals[index], *given)]
        fields = run("meet", operands).fields
        if not fields["type"]:
            raise error("argument", f"argument {index} does not fit: {fields['reason']}")
        return read_type(fields["type"])

    def symbolic_arguments(self) -> dict[int, Array]:
        return {i: aval for i, aval in enumerate(self.avals) if has_names(aval)}

    def for_main(self, flat: dict[Any, Any]) -> dict[Any, Any]:
        """Takes arguments by name, or by their position among the flattened ones."""
        count = len(self.avals)
        args: dict[Any, Any] = {}
        for key, argument in zip(flat, map(self.as_passed, flat.values()), strict=True):
            if isinstance(key, str):
                args[key] = argument
            elif key in self.positions:
                args[self.positions[key]] = argument
            elif key not in range(count):
                raise error("argument", f"the export has no argument {key}; it takes {count}")
            elif argument is not None:
                self.unused_type(key, argument)
        return args

    def as_called(self, main: Function) -> Function:
        positions = self.positions
        if len(main.arguments) != self.hidden_count + len(self.kept) or any(
            index >= len(self.avals) for index in self.kept
        ):
            raise error("argument", "the export's program does not take its arguments")
        pairs = [
            (main.argument_names[positions[i]], main.arguments[positions[i]])
            if i in positions
            else ("_", self.unused_type(i))
            for i in range(len(self.avals))
        ]
        return dataclasses.replace(
            main,
            argument_names=tuple(name for name, _ in pairs),
            arguments=tuple(type for _, type in pairs),
            results=main.results[self.token_count :],
        )
