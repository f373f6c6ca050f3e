"""A generated program, the sizes at which it is run, and what comes of each run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

ARGUMENT = re.compile(r"%[\w.$-]+: (tensor|memref)<((?:[\d?]+x)*)(\w+(?:, strided<[^>]*>)?)>")
DYNAMIC = re.compile(r"[<x][?*]x")

Shape = tuple[int, ...]
Outcome = Any  # Stopped, Broken, or results in a form that `==` compares.


class Stopped(NamedTuple):
    """The outcome of a run that failed an assertion."""

    message: str


class Broken(NamedTuple):
    """The outcome of a run that a reference tool refused, or that crashed."""

    kind: str
    message: str


@dataclass(eq=False)
class Run:
    sizes: dict[str, int]
    shapes: list[Shape]
    data: int = 0  # Chooses the arguments' elements.
    outcome: Outcome = None  # The input's.
    known: dict[bytes, Outcome] = field(default_factory=dict)  # Outputs', by a hash of their text.

    @property
    def completes(self) -> bool:
        return not isinstance(self.outcome, Stopped | Broken)


@dataclass
class Program:
    seed: int
    text: str
    dimensions: list[list[str]]  # Of each argument, as formulas of the named sizes.
    runs: list[Run]
    results: list[int | str] = field(default_factory=list)  # For a caller that needs their ranks.
    names_sizes: bool = False  # The text names them, and asserts that they agree.
    becomes_static: bool = False  # Static arguments determine every shape.
    origin: str = ""  # What the text was made from, for whoever reads a failure.


class Case(NamedTuple):
    """A version of a program, and the runs whose outcomes are wanted."""

    program: Program
    text: str
    runs: list[Run]


class Argument(NamedTuple):
    container: str
    sizes: list[str]
    element: str  # With the layout.

    def spell(self, sizes: Sequence[int | str]) -> str:
        return f"{self.container}<{''.join(f'{size}x' for size in sizes)}{self.element}>"


def arguments(text: str) -> list[Argument]:
    """The arguments of @main."""
    header = re.search(r"func\.func (?:public )?@main\(.*", text)
    found = ARGUMENT.findall(header[0]) if header else []
    return [Argument(kind, sizes.split("x")[:-1], element) for kind, sizes, element in found]


def shapes_at(dimensions: list[list[str]], sizes: dict[str, int]) -> list[Shape]:
    return [tuple(eval(formula, {}, sizes) for formula in shape) for shape in dimensions]
