"""Random StableHLO with bounded dynamic sizes, which XLA takes but `jax.export` never writes."""

import random
from typing import NamedTuple

from programs import Program, Run

SCALAR = "tensor<i32>"


class Value(NamedTuple):
    name: str
    bounds: tuple[int, ...]
    dynamic: int | None  # The one dimension that may be below its bound.

    @property
    def type(self) -> str:
        axes = list(enumerate(self.bounds))
        sizes = "".join("?x" if i == self.dynamic else f"{bound}x" for i, bound in axes)
        if self.dynamic is None:
            return f"tensor<{sizes}f32>"
        bounds = ", ".join(str(bound) if i == self.dynamic else "?" for i, bound in axes)
        return f"tensor<{sizes}f32, #stablehlo.bounds<{bounds}>>"


class Builder:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.lines: list[str] = []

    def emit(self, text: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"  {name} = stablehlo.{text}")
        return name

    def apply(self, text: str, types: str, bounds: tuple[int, ...], dynamic: int | None) -> Value:
        result = Value("", bounds, dynamic)
        return result._replace(name=self.emit(f"{text} : ({types}) -> {result.type}"))

    def constant(self, number: int) -> str:
        return self.emit(f"constant dense<{number}> : {SCALAR}")

    def size(self, bound: int) -> str:
        if self.rng.random() < 0.5:
            return self.constant(self.rng.randint(1, bound))
        return self.emit(f"clamp {self.constant(0)}, %n, {self.constant(bound)} : {SCALAR}")

    def resize(self, x: Value, axis: int) -> Value:
        text = f"set_dimension_size {x.name}, {self.size(x.bounds[axis])}, dim = {axis}"
        return self.apply(text, f"{x.type}, {SCALAR}", x.bounds, axis)

    def step(self, x: Value) -> Value:
        assert x.dynamic is not None
        rank = len(x.bounds)
        match self.rng.choice(["unary", "binary", "transpose", "broadcast", "concatenate"]):
            case "binary":
                op = self.rng.choice(["add", "multiply", "maximum"])
                return x._replace(name=self.emit(f"{op} {x.name}, {x.name} : {x.type}"))
            case "transpose":
                order = self.rng.sample(range(rank), rank)
                bounds = tuple(x.bounds[i] for i in order)
                text = f"transpose {x.name}, dims = {order}"
                return self.apply(text, x.type, bounds, order.index(x.dynamic))
            case "broadcast":
                text = f"broadcast_in_dim {x.name}, dims = {list(range(1, rank + 1))}"
                return self.apply(text, x.type, (2, *x.bounds), x.dynamic + 1)
            case "concatenate":
                axis = self.rng.randrange(rank)
                bounds = tuple(2 * n if i == axis else n for i, n in enumerate(x.bounds))
                text = f"concatenate {x.name}, {x.name}, dim = {axis}"
                return self.apply(text, f"{x.type}, {x.type}", bounds, x.dynamic)
        op = self.rng.choice(["abs", "negate", "cosine"])
        return x._replace(name=self.emit(f"{op} {x.name} : {x.type}"))


def generate(seed: int) -> Program:
    rng = random.Random(seed)
    builder = Builder(rng)
    argument = Value("%x", (rng.randint(2, 6), rng.randint(2, 4)), None)
    x = builder.resize(argument, rng.randrange(2))
    for _ in range(rng.randint(1, 4)):
        x = builder.step(x)
    size = builder.emit(f"get_dimension_size {x.name}, dim = {x.dynamic} : ({x.type}) -> {SCALAR}")
    zero = builder.emit("constant dense<0.0> : tensor<f32>")
    axes = [i for i in range(len(x.bounds)) if i == x.dynamic or rng.random() < 0.5]
    total = builder.apply(
        f"reduce({x.name} init: {zero}) applies stablehlo.add across dimensions = {axes}",
        f"{x.type}, tensor<f32>",
        tuple(bound for i, bound in enumerate(x.bounds) if i not in axes),
        None,
    )
    lines = [
        f"func.func @main(%x: {argument.type}, %n: {SCALAR}) -> ({total.type}, {SCALAR}) {{",
        *builder.lines,
        f"  return {total.name}, {size} : {total.type}, {SCALAR}",
        "}\n",
    ]
    runs = [Run({}, [argument.bounds, ()], data=n) for n in range(4)]
    return Program(seed, "\n".join(lines), [list(map(str, argument.bounds)), []], runs)
