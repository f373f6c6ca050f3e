"""Random functions of arrays with symbolic shapes, exported by JAX."""

import random
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import bounded_programs
import jax
import jax.numpy as jnp
from jax import Array, export, lax
from programs import Program, Run, shapes_at

Size = Any  # An int, or one of JAX's symbolic sizes.
DIMENSIONS = ["a"] * 5 + ["b"] * 4 + ["c", "c", "2*a", "a + 1", "b - 1", "a - 1", "1", "2", "3"]
CONSTRAINTS = ["a >= 2", "a <= 5", "b <= 4", "b >= 3", "a >= b", "a + b <= 9", "c <= 3"]
MULTIPLIERS = [2, 3, 4, 65536, 1 << 29, 1 << 30, 1103515245, 2147483647, -1640531535]
COMPARISONS = [lax.eq, lax.eq, lax.ne, lax.lt, lax.le, lax.gt, lax.ge]
UNARY = [
    *(lax.neg, lax.abs, lax.sign, lax.floor, lax.tanh, lax.sin, lax.logistic, lax.square),
    *(lax.erf, lax.erfc, lax.asinh, lax.atan, jax.nn.relu),
    *(lambda x, f=f: f(lax.tanh(x) / 2) for f in (lax.acos, lax.asin, lax.atanh, lax.sinh)),
    lambda x: lax.acosh(lax.cosh(lax.tanh(x)) + 1),
]
# How JAX refuses an op that does not suit its operands, or whose sizes it cannot compare.
UNSUITABLE = (TypeError, ValueError, IndexError, jax.core.InconclusiveDimensionOperation)

STEPS: list[Callable[["Tracer", Array], Array]] = []


def step(weight: int = 1) -> Callable[[Any], Any]:
    """Registers a method that makes a new array of f32 from one of rank 1 or more."""

    def register(method: Any) -> Any:
        STEPS.extend([method] * weight)
        return method

    return register


class Tracer:
    """Chooses ops while JAX traces them, so that JAX's own rules say which ones fit."""

    def __init__(self, rng: random.Random, values: list[Array], depth: int = 0) -> None:
        self.rng = rng
        self.values = list(values)
        self.depth = depth

    def grow(self, count: int) -> list[Array]:
        """Takes `count` steps, and returns the new values that no later step began with."""
        leaves: list[Array] = []
        for _ in range(count * 5):
            x = self.values[-1] if self.rng.random() < 0.6 else self.rng.choice(self.values)
            try:
                y = self.rng.choice(STEPS)(self, x)
            except UNSUITABLE:
                continue
            leaves = [leaf for leaf in leaves if leaf is not x] + [y]
            if 1 <= y.ndim <= 3:
                self.values.append(y)
            count -= 1
            if not count:
                break
        return leaves

    def pick(self, *choices: Callable[[], Any]) -> Any:
        return self.rng.choice(choices)()

    def axis(self, x: Array) -> int:
        return self.rng.randrange(x.ndim)

    def dimension(self) -> Size:
        sizes = [size for value in self.values for size in value.shape]
        return self.rng.choice([size for size in sizes if export.is_symbolic_dim(size)] or sizes)

    def size(self) -> Size:
        n, m, k = self.dimension(), self.dimension(), self.rng.randint(1, 3)
        return self.pick(
            lambda: n,
            lambda: n + k,
            lambda: n + m,
            lambda: n // (k + 1),
            lambda: (n + k) // (k + 1),
            lambda: n % (k + 1),
            lambda: jax.core.min_dim(n, self.rng.choice([m, k])),
            lambda: jax.core.max_dim(n, self.rng.choice([m, k])),
            lambda: jax.core.max_dim(n - k, 0),
        )

    def integer(self, depth: int = 2) -> Array:
        """An i32 that is computed from sizes, and may wrap or divide by zero."""
        if not depth:
            return jnp.int32(self.dimension())
        n, small = self.integer(depth - 1), jnp.int32(self.rng.randint(1, 4))
        factor = jnp.int32(self.rng.choice(MULTIPLIERS))
        narrow = self.rng.choice([jnp.int8, jnp.uint8, jnp.int16, jnp.uint32])
        return self.pick(
            lambda: n,
            lambda: lax.sub(n, small),
            lambda: lax.mul(n, factor),
            lambda: lax.add(n, jnp.int32(2147483645)),
            lambda: lax.rem(lax.mul(n, factor), self.rng.choice([factor, small + 2])),
            lambda: lax.div(lax.mul(n, factor), self.rng.choice([factor, n])),
            lambda: (lambda m: lax.div(lax.mul(m, small), m))(lax.sub(n, jnp.int32(1))),
            lambda: self.rng.choice([lax.div, lax.rem])(n, lax.sub(self.integer(0), small)),
            lambda: self.rng.choice([lax.add, lax.sub, lax.mul, lax.min, lax.max])(
                n, self.integer(depth - 1)
            ),
            lambda: self.rng.choice([lax.shift_left, lax.shift_right_arithmetic])(n, small * 9),
            lambda: self.rng.choice([lax.bitwise_and, lax.bitwise_xor])(n, small),
            lambda: lax.mul(n, jnp.int32(100)).astype(narrow).astype(jnp.int32),
            lambda: lax.select(self.condition(depth - 1), n, small),
            lambda: self.rng.choice([lax.abs, lax.neg, lax.sign])(n),
        )

    def condition(self, depth: int = 1) -> Array:
        limit = self.integer(0) if self.rng.random() < 0.3 else jnp.int32(self.rng.randint(0, 4))
        return self.rng.choice(COMPARISONS)(self.integer(self.rng.randint(0, depth)), limit)

    def like(self, x: Array) -> Array:
        return self.rng.choice([value for value in [x, *self.values] if value.shape == x.shape])

    def body(self, x: Array) -> Array:
        """What a branch or a loop makes of `x`, in the shape of `x`."""
        if self.depth >= 2 or not x.ndim or self.rng.random() < 0.5:
            return self.pick(lambda: x, lambda: x + 1, lambda: x - self.like(x))
        for y in Tracer(self.rng, [*self.values, x], self.depth + 1).grow(1):
            x = y if y.shape == x.shape else x + y.sum()
        return x

    @step(2)
    def elementwise(self, x: Array) -> Array:
        return self.rng.choice(UNARY)(x)

    @step(2)
    def broadcasting(self, x: Array) -> Array:
        y = self.rng.choice(self.values)
        return self.pick(
            lambda: x + y,
            lambda: jnp.maximum(x, y),
            lambda: jnp.where(x > y, x, 2 * y),
            lambda: x - x.sum(self.axis(x), keepdims=True),
            lambda: lax.broadcast(x, [self.size()]),
            lambda: lax.clamp(-1.0, x, self.like(x)),
        )

    @step(3)
    def use_integer(self, x: Array) -> Array:
        return self.pick(
            lambda: x + lax.rem(self.integer(), jnp.int32(101)).astype(x.dtype),
            lambda: lax.select(self.condition(2), x, -x),
            lambda: x / jnp.float32(self.size() + 1),
        )

    @step(2)
    def rearrange(self, x: Array) -> Array:
        axis = self.axis(x)
        return self.pick(
            lambda: lax.transpose(x, self.rng.sample(range(x.ndim), x.ndim)),
            lambda: x.reshape(-1),
            lambda: x.reshape(2, -1),
            lambda: x.reshape(x.shape[::-1]),
            lambda: x.reshape(-1, x.shape[-1]),
            lambda: jnp.expand_dims(x, axis),
            lambda: lax.rev(x, [axis]),
            lambda: jnp.roll(x, 1, axis),
            lambda: jnp.tril(x),
            lambda: lax.bitcast_convert_type(lax.floor(x) + 0.5, jnp.uint8).astype(x.dtype),
        )

    @step(2)
    def enlarge(self, x: Array) -> Array:
        axis = self.axis(x)
        padding = [(0, 0, 0)] * x.ndim
        padding[axis] = (self.rng.randint(0, 2), self.size(), self.rng.randint(0, 1))
        return self.pick(
            lambda: lax.concatenate([x, self.rng.choice(self.values)], axis),
            lambda: lax.concatenate([x, self.like(x)], axis),
            lambda: jnp.stack([x, self.like(x)], axis),
            lambda: lax.pad(x, 1.0, padding),
            lambda: jnp.pad(x, [(0, -size % 3) for size in x.shape]),
            lambda: jnp.repeat(x, 2, axis),
            lambda: jnp.tile(x, 2),
        )

    @step(3)
    def cut(self, x: Array) -> Array:
        axis = self.axis(x)
        before = (slice(None),) * axis
        length = jax.core.min_dim(self.size(), x.shape[axis])
        return self.pick(
            lambda: x[*before, 1:],
            lambda: x[*before, :-1],
            lambda: x[*before, :2],
            lambda: x[*before, :: self.rng.choice([2, 3, -1])],
            lambda: x[*before, -1],
            lambda: lax.slice_in_dim(x, 0, length, axis=axis),
            lambda: lax.dynamic_slice_in_dim(x, self.integer(1), length, axis),
            lambda: lax.dynamic_update_slice_in_dim(x, -x[*before, :1], self.integer(1), axis),
            lambda: jnp.split(x, 2, axis)[1],
            lambda: jnp.diff(x, axis=axis),
        )

    @step()
    def index(self, x: Array) -> Array:
        indices = lax.iota(jnp.int32, self.size())
        return self.pick(
            lambda: jnp.take(x, indices, self.axis(x), mode="clip"),
            lambda: x.at[indices].add(1.0, mode="drop"),
            lambda: x.at[0].set(7.0),
            lambda: jax.nn.one_hot(indices, self.size()),
            lambda: x + lax.broadcasted_iota(x.dtype, x.shape, self.axis(x)),
            lambda: jnp.eye(self.size(), self.size()),
        )

    @step(2)
    def reduce(self, x: Array) -> Array:
        axis = self.axis(x)
        window = [2 if i == axis else 1 for i in range(x.ndim)]
        padding = self.rng.choice(["SAME", "VALID"])
        return self.pick(
            lambda: x.sum(axis),
            lambda: x.max(axis, initial=-9.0),
            lambda: x.mean(axis),
            lambda: x.argmax(axis).astype(x.dtype),
            lambda: lax.cumsum(x, axis),
            lambda: lax.sort(x, axis),
            lambda: lax.top_k(x, jax.core.min_dim(x.shape[-1], 2))[0],
            lambda: lax.reduce_window(x, 0.0, lax.add, window, window, padding),
        )

    @step()
    def contract(self, x: Array) -> Array:
        kernel = jnp.ones((2, 1, self.rng.randint(1, 3)))
        stride, padding = self.rng.randint(1, 2), self.rng.choice(["SAME", "VALID"])
        return self.pick(
            lambda: x @ self.rng.choice(self.values),
            lambda: jnp.tensordot(x, self.like(x), [[0], [0]]),
            lambda: jnp.einsum("...i,...j->...ij", x, self.like(x)),
            lambda: lax.conv(x.reshape(-1, 1, x.shape[-1]), kernel, [stride], padding),
        )

    # JAX remembers what it traced for a function, so each region gets a new lambda.

    @step(4)
    def branch(self, x: Array) -> Array:
        arms = [lambda v: self.body(v) for _ in range(3)]
        return self.pick(
            lambda: lax.cond(self.condition(), *arms[:2], x),
            lambda: lax.cond(jnp.int32(x.shape[0]) == self.rng.randint(0, 3), *arms[:2], x),
            lambda: lax.cond(x.sum() > 0.1, *arms[:2], x),
            lambda: lax.switch(self.integer(1), arms, x),
        )

    @step(2)
    def loop(self, x: Array) -> Array:
        return self.pick(
            lambda: lax.fori_loop(0, jnp.int32(self.size()), lambda i, v: self.body(v) + i, x),
            lambda: lax.fori_loop(0, self.rng.randint(0, 2), lambda _, v: self.body(v), x),
            lambda: lax.while_loop(
                lambda s: s[0] > 1, lambda s: (s[0] >> 1, self.body(s[1])), (self.integer(0), x)
            )[1],
            lambda: lax.scan(lambda c, row: (c + row, self.body(c)), x[0], x)[1],
            lambda: lax.map(lambda row: self.body(row), x - x[0]),
        )

    @step()
    def transform(self, x: Array) -> Array:
        shared = jax.jit(lambda v: lax.concatenate([v, v + v.shape[0]], 0))
        return self.pick(
            lambda: jax.jit(lambda v: self.body(v))(x),
            lambda: shared(shared(x)),
            lambda: jax.grad(lambda v: (v[1:] * v[:-1]).sum())(x),
            lambda: jax.vmap(lambda row: row - row.sum())(x),
            lambda: lax.optimization_barrier(x),
        )


def choose_runs(rng: random.Random, dimensions: list[list[str]], facts: list[str]) -> list[Run]:
    """Two that differ in one size, often from the least allowed, and one that must stop."""
    names = sorted(set(re.findall("[a-z]", str(dimensions))))
    drawn = [{name: rng.randint(1, 6) for name in names} for _ in range(60)]
    allowed = [sizes for sizes in drawn if all(eval(fact, {}, sizes) for fact in facts)]
    if not allowed:
        return []
    least = min(allowed, key=lambda sizes: sum(sizes.values()))
    base = rng.choice([least, allowed[0]])
    near = [s for s in allowed if sum(s[name] != base[name] for name in names) == 1]
    runs = [Run(s, shapes_at(dimensions, s), data=i) for i, s in enumerate([base, *near[:1]])]

    forbidden = [s for s in drawn if s not in allowed][:1] + [base | {rng.choice(names): 0}]
    wrong = [Run(sizes, shapes_at(dimensions, sizes)) for sizes in forbidden]
    if len(dimensions) > 1 and set(dimensions[0]) & set(dimensions[-1]) & set(names):
        *others, last = runs[0].shapes
        uneven = tuple(n + (not f.isdigit()) for n, f in zip(last, dimensions[-1], strict=True))
        wrong.append(Run(base, [*others, uneven]))
    wrong = [run for run in wrong if min(map(min, run.shapes)) >= 0]
    return runs + rng.sample(wrong, min(len(wrong), 1))


def exported_program(seed: int) -> Program:
    rng = random.Random(seed)
    dimensions = [rng.choices(DIMENSIONS, k=rng.randint(1, 2)) for _ in range(rng.randint(1, 3))]
    dimensions[0][0] = rng.choice(["a", "a", "a", "a - 1"])
    names = set(re.findall("[a-z]", str(dimensions)))
    facts = rng.sample(CONSTRAINTS, rng.randint(0, 2))
    facts = [fact for fact in facts if set(re.findall("[a-z]", fact)) <= names]
    scope = export.SymbolicScope(facts)
    types = [
        jax.ShapeDtypeStruct(export.symbolic_shape(",".join(shape), scope=scope), jnp.float32)
        for shape in dimensions
    ]

    def function(*operands: Array) -> list[Array]:
        tracer = Tracer(rng, list(operands))
        return [*tracer.grow(rng.randint(2, 5)), tracer.integer(), tracer.condition(2)]

    exported = export.export(jax.jit(function, keep_unused=True), platforms=["cpu"])(*types)
    runs = choose_runs(rng, dimensions, facts)
    text = exported.mlir_module()
    return Program(seed, text, dimensions, runs, names_sizes=True, becomes_static=True)


def generate(seeds: list[int]) -> list[Program]:
    programs = []
    for seed in seeds:
        make = bounded_programs.generate if seed % 12 == 11 else exported_program
        with suppress(*UNSUITABLE):  # Some ops refuse their sizes only when they are lowered.
            programs.append(make(seed))
    return programs
