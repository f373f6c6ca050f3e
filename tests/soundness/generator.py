"""Writes random programs in generic form. A flavour supplies the ops of its dialects.

Nothing is done to make a program runnable: one that cannot run tests that errors are true.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

VECTOR, MATRIX = "tensor<?xf32>", "tensor<?x?xf32>"


class Value(NamedTuple):
    name: str
    type: str


class Function(NamedTuple):
    """Its first argument is a size that limits the depth of recursion."""

    name: str
    inputs: list[str]
    outputs: list[str]


Region = Callable[[], object]


def types_of(values: Sequence[Value]) -> list[str]:
    return [value.type for value in values]


class Generator(ABC):
    size: str
    flag: str
    carried: tuple[str, ...]
    simple: list[Callable[[], object]]
    demanding: list[Callable[[], object]]
    nested: list[Callable[[], object]]
    yields: str

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.visible: list[Value] = []
        self.count = 0
        self.nesting = 0
        self.room = 0
        self.demands = self.random.choice([0.03, 0.1, 0.25])
        self.functions: list[Function] = []
        self.current = 0
        self.depth = Value("", "")

    @abstractmethod
    def constant(self, number: int) -> Value: ...

    @abstractmethod
    def compare(self, direction: str, a: Value, b: Value) -> Value: ...

    @abstractmethod
    def increase(self, a: Value, amount: int) -> Value: ...

    @abstractmethod
    def create(self, type_: str) -> Value:
        """A new value of a type, from those that are visible."""

    @abstractmethod
    def branch(self, condition: Value, types: list[str], then: Region) -> None: ...

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def below(self, limit: int) -> int:
        return int(self.random.random() * limit)

    def fresh(self, type_: str) -> Value:
        self.count += 1
        return Value(f"%v{self.count}", type_)

    def pick(self, type_: str) -> Value:
        """Recent values are likelier, so that chains form."""
        choices = [value for value in self.visible if value.type == type_]
        if not choices or (type_ in (self.size, self.flag) and self.chance(0.3)):
            return self.create(type_)
        return choices[-1 - int(self.random.random() ** 2 * len(choices))]

    def pick_all(self, types: Sequence[str]) -> list[Value]:
        return [self.pick(type_) for type_ in types]

    def some_types(self) -> list[str]:
        return self.random.choices(self.carried, k=1 + self.below(3))

    def emit(
        self,
        name: str,
        operands: Sequence[Value],
        types: Sequence[str] = (),
        suffix: str = "",
        regions: Sequence[Region] = (),
    ) -> list[Value]:
        results = [self.fresh(type_) for type_ in types]
        line = f'"{name}"({", ".join([value.name for value in operands])}){suffix}'
        if results:
            line = f"{', '.join([value.name for value in results])} = {line}"
        for index, region in enumerate(regions):
            self.lines.append("}, {" if index else line + " ({")
            with self.scope():
                region()
            line = "})"
        self.lines.append(f"{line} : ({', '.join(types_of(operands))}) -> ({', '.join(types)})")
        self.visible += results
        return results

    def op(self, name: str, operands: Sequence[Value], type_: str, properties: str = "") -> Value:
        return self.emit(name, operands, [type_], properties and f" <{{{properties}}}>")[0]

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer = self.visible
        self.visible = outer.copy()
        self.nesting += 1
        yield
        self.nesting -= 1
        self.visible = outer

    def label(self, name: str, arguments: list[Value]) -> list[Value]:
        self.lines.append(f"^{name}({', '.join(f'{n}: {t}' for n, t in arguments)}):")
        self.visible += arguments
        return arguments

    def enter(self, types: Sequence[str], name: str = "bb0") -> list[Value]:
        return self.label(name, [self.fresh(type_) for type_ in types])

    def statements(self, most: int) -> None:
        for _ in range(1 + self.below(most)):
            self.room -= 1
            if self.room < 0:
                return
            is_nested = self.nesting < 4 and self.chance(0.3)
            is_demanding = self.chance(self.demands)
            self.random.choice(
                self.nested if is_nested else self.demanding if is_demanding else self.simple
            )()

    def arm(self, types: Sequence[str]) -> None:
        self.statements(3)
        self.emit(self.yields, self.pick_all(types))

    def next_trip(self, carried: Sequence[Value]) -> list[Value]:
        self.statements(4)
        return [value if self.chance(0.3) else self.pick(value.type) for value in carried]

    def choice(self) -> None:
        types = self.some_types()
        self.branch(self.pick(self.flag), types, lambda: self.arm(types))

    def emit_call(self, callee: Function, operands: list[Value]) -> list[Value]:
        return self.emit("func.call", operands, callee.outputs, f" <{{callee = @{callee.name}}}>")

    def call(self) -> None:
        later = len(self.functions) - self.current - 1
        if later and self.chance(0.9):
            callee = self.functions[self.current + 1 + self.below(later)]
            self.emit_call(callee, [self.depth, *self.pick_all(callee.inputs[1:])])
        elif self.chance(0.5 if self.current else 0.1):
            self.recurse(self.functions[self.current - self.chance(0.2) * bool(self.current)])

    def recurse(self, callee: Function) -> None:
        def deeper() -> None:
            self.statements(2)
            self.emit_call(
                callee, [self.increase(self.depth, -1), *self.pick_all(callee.inputs[1:])]
            )
            self.arm(callee.outputs)

        self.branch(self.compare("GT", self.depth, self.constant(0)), callee.outputs, deeper)

    def body(self, terminator: str, types: list[str]) -> None:
        self.statements(9)
        self.emit(terminator, self.pick_all(types))

    def function(self, function: Function) -> None:
        def region() -> None:
            prefix = f"%{function.name}_"
            arguments = [Value(f"{prefix}{i}", t) for i, t in enumerate(function.inputs)]
            self.depth = self.label("bb0", arguments)[0]
            self.body("func.return", function.outputs)

        type_ = f"({', '.join(function.inputs)}) -> ({', '.join(function.outputs)})"
        properties = f'function_type = {type_}, sym_name = "{function.name}"'
        if self.current and self.chance(0.9):
            properties += ', sym_visibility = "private"'
        self.room = 8 if self.current else 16
        self.emit("func.func", [], [], f" <{{{properties}}}>", [region])

    def program(self) -> str:
        inputs = [self.size, self.flag, MATRIX, MATRIX, VECTOR]
        self.functions = [Function("main", inputs, self.some_types())]
        for index in range(self.below(3)):
            inputs = [self.size, MATRIX, *self.some_types()]
            self.functions.append(Function(f"f{index}", inputs, self.some_types()))
        self.lines.append('"builtin.module"() ({')
        for index, function in enumerate(self.functions):
            self.current = index
            self.function(function)
        return "\n".join([*self.lines, "}) : () -> ()", ""])
