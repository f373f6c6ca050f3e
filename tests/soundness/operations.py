"""What ops without regions compute, by their specifications.

A scalar is an int, and so is a tensor of rank 0. Datum other tensor is a Tensor.
"""

import math
import operator
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias

from reader import Op, integers, word

DYNAMIC = -(2**63)
LARGEST = 2**20


class Tensor(NamedTuple):
    shape: tuple[int, ...]
    elements: tuple[int, ...] | None = None


Datum: TypeAlias = Any
"""An int or a Tensor, as the op's types say."""


class Undefined(Exception):
    """The run meets undefined behaviour, or leaves the range in which answers are promised."""


class AssertionFails(Exception):
    """The argument is the assertion's message."""


def need(condition: object) -> None:
    if not condition:
        raise Undefined


def tensor(sizes: Iterable[int]) -> Tensor:
    shape = tuple(sizes)
    need(all(0 <= size < LARGEST for size in shape))
    return Tensor(shape)


def listed(elements: Iterable[int]) -> Tensor:
    items = tuple(elements)
    return Tensor((len(items),), items)


def mixed(op: Op, name: str, operands: Iterable[int]) -> list[int]:
    """An array attribute, with the next operand in each dynamic place."""
    rest = iter(operands)
    return [next(rest) if n == DYNAMIC else n for n in integers(op.attributes, name)]


def unsigned(a: int) -> int:
    return a % 2**64


def quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def arithmetic(function: Callable[[int, int], int]) -> Callable[..., Datum]:
    def compute(_: Op, a: Datum, b: Datum) -> Datum:
        if isinstance(a, Tensor):
            need(a.shape == b.shape)
            return a if a.elements is None else listed(map(function, a.elements, b.elements))
        try:
            result = function(a, b)
        except ZeroDivisionError:
            raise Undefined from None
        need(abs(result) < LARGEST)
        return result

    return compute


ORDERS = [operator.lt, operator.le, operator.gt, operator.ge]
DIRECTIONS = {"EQ": 0, "NE": 1, "LT": 2, "LE": 3, "GT": 4, "GE": 5}


def compare(predicate: int, a: int, b: int) -> int:
    if predicate < 2:
        return int((a == b) != predicate)
    if predicate >= 6:
        a, b = unsigned(a), unsigned(b)
    return int(ORDERS[(predicate - 2) % 4](a, b))


def constant(op: Op) -> Datum:
    if "f32" in op.attributes:
        return 0
    values, shape = integers(op.attributes, "value"), op.patterns[0]
    return listed(values * ((shape[0] or 0) // len(values))) if shape else values[0]


def check(condition: int, message: str) -> None:
    if not condition:
        raise AssertionFails(message)


def item(items: tuple[int, ...], index: int) -> int:
    need(0 <= index < len(items))
    return items[index]


def empty(op: Op, *sizes: int) -> Tensor:
    rest = iter(sizes)
    return tensor(next(rest) if size is None else size for size in op.patterns[0] or ())


def concatenate(axis: int, parts: tuple[Tensor, ...]) -> Tensor:
    if parts[0].elements is not None:
        return listed(element for part in parts for element in part.elements or ())
    first = parts[0].shape
    need(all(n == first[d] for part in parts for d, n in enumerate(part.shape) if d != axis))
    total = sum(part.shape[axis] for part in parts)
    return tensor(total if d == axis else size for d, size in enumerate(first))


def pad(op: Op, source: Tensor, *amounts: int) -> Tensor:
    rest = iter(amounts)
    lows, highs = mixed(op, "static_low", rest), mixed(op, "static_high", rest)
    need(min(lows + highs) >= 0)
    return tensor(map(sum, zip(lows, source.shape, highs, strict=True)))


def extract_slice(op: Op, source: Tensor, *operands: int) -> Tensor:
    rest = iter(operands)
    offsets, sizes, steps = (
        mixed(op, f"static_{n}", rest) for n in ("offsets", "sizes", "strides")
    )
    for limit, offset, size, step in zip(source.shape, offsets, sizes, steps, strict=True):
        need(offset >= 0 and (offset + (size - 1) * step < limit if size else offset <= limit))
    return tensor(sizes)


def reshape(source: Tensor, sizes: Iterable[int | None] | None) -> Tensor:
    result = tensor(size or 0 for size in sizes or ())
    need(math.prod(result.shape) == math.prod(source.shape))
    return result


def static_reshape(op: Op, source: Datum) -> Datum:
    if not op.patterns[0]:
        return source.elements[0]
    return reshape(source, op.patterns[0]) if isinstance(source, Tensor) else listed([source])


def broadcast(_: Op, a: Tensor, b: Tensor) -> Tensor:
    need(len(a.shape) == len(b.shape) and 0 not in a.shape + b.shape)
    pairs = list(zip(a.shape, b.shape, strict=True))
    need(all(m == n or 1 in (m, n) for m, n in pairs))
    return Tensor(tuple(n if m == 1 else m for m, n in pairs))


def product(_: Op, a: Tensor, b: Tensor, into: Tensor | None = None) -> Tensor:
    result = Tensor((a.shape[0], b.shape[1]))
    need(a.shape[1] == b.shape[0] and into in (None, result))
    return result


def broadcast_in_dim(op: Op, source: Datum, sizes: Tensor | None = None) -> Tensor:
    result = tensor(sizes.elements or ()) if sizes else empty(op)
    for d, target in enumerate(integers(op.attributes, "broadcast_dimensions")):
        is_kept = source.shape[d] == result.shape[target]
        need(is_kept or source.shape[d] == 1)
        need(
            d
            not in integers(op.attributes, f"known_{'' if is_kept else 'non'}expanding_dimensions")
        )
    return result


def lists(op: Op, given: tuple[Tensor, ...], *names: str) -> list[tuple[int, ...]]:
    """The operands of a dynamic op, or the attributes of its static form."""
    return [x.elements or () for x in given] or [integers(op.attributes, n) for n in names]


def strided_slice(op: Op, source: Tensor, *given: Tensor) -> Tensor:
    starts, limits, steps = lists(op, given, "start_indices", "limit_indices", "strides")
    ranges = list(zip(starts, limits, steps, source.shape, strict=True))
    need(all(0 <= start <= limit <= size and step > 0 for start, limit, step, size in ranges))
    if source.elements is not None:
        return listed(source.elements[starts[0] : limits[0] : steps[0]])
    return tensor(len(range(start, limit, step)) for start, limit, step, _ in ranges)


def interior_pad(op: Op, source: Tensor, _: int, *given: Tensor) -> Tensor:
    lows, highs, gaps = lists(
        op, given, "edge_padding_low", "edge_padding_high", "interior_padding"
    )
    need(min(gaps) >= 0)
    rows = zip(source.shape, lows, highs, gaps, strict=True)
    return tensor(low + n + high + max(n - 1, 0) * gap for n, low, high, gap in rows)


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "arith.addi arith.addf stablehlo.add": operator.add,
    "arith.subi stablehlo.subtract": operator.sub,
    "arith.muli stablehlo.multiply": operator.mul,
    "arith.divsi stablehlo.divide": quotient,
    "arith.remsi stablehlo.remainder": lambda a, b: a - b * quotient(a, b),
    "arith.divui": lambda a, b: unsigned(a) // unsigned(b),
    "arith.remui": lambda a, b: unsigned(a) % unsigned(b),
    "arith.floordivsi": operator.floordiv,
    "arith.ceildivsi": lambda a, b: -(-a // b),
    "arith.minsi stablehlo.minimum": min,
    "arith.maxsi stablehlo.maximum": max,
    "arith.andi stablehlo.and": operator.and_,
    "arith.ori stablehlo.or": operator.or_,
    "arith.xori stablehlo.xor": operator.xor,
}

OTHERS: dict[str, Callable[..., Datum]] = {
    "arith.constant index.constant stablehlo.constant": constant,
    "arith.cmpi": lambda op, a, b: compare(integers(op.attributes, "predicate")[0], a, b),
    "arith.select stablehlo.select": lambda _, condition, a, b: a if condition else b,
    "cf.assert": lambda op, condition: check(condition, word(op.attributes, "msg")),
    "linalg.matmul stablehlo.dot_general": product,
    "tensor.cast stablehlo.convert math.absf stablehlo.abs": lambda _, x: x,
    "tensor.concat": lambda op, *parts: concatenate(integers(op.attributes, "dim")[0], parts),
    "tensor.dim": lambda _, x, index: item(x.shape, index),
    "tensor.empty stablehlo.iota": empty,
    "tensor.extract": lambda _, x, index: item(x.elements, index),
    "tensor.extract_slice": extract_slice,
    "tensor.from_elements": lambda _, *elements: listed(elements),
    "tensor.pad": pad,
    "tensor.rank": lambda _, x: len(x.shape),
    "tensor.reshape stablehlo.dynamic_reshape": lambda _, x, sizes: reshape(x, sizes.elements),
    "tosa.add": broadcast,
    "stablehlo.broadcast_in_dim stablehlo.dynamic_broadcast_in_dim": broadcast_in_dim,
    "stablehlo.compare": lambda op, a, b: compare(
        DIRECTIONS[word(op.attributes, "comparison_direction")], a, b
    ),
    "stablehlo.concatenate": lambda op, *parts: concatenate(
        integers(op.attributes, "dimension")[0], parts
    ),
    "stablehlo.custom_call": lambda op, holds: check(holds, word(op.attributes, "error_message")),
    "stablehlo.dynamic_iota": lambda _, sizes: tensor(sizes.elements),
    "stablehlo.get_dimension_size": lambda op, x: x.shape[integers(op.attributes, "dimension")[0]],
    "stablehlo.pad stablehlo.dynamic_pad": interior_pad,
    "stablehlo.reshape": static_reshape,
    "stablehlo.slice stablehlo.real_dynamic_slice": strided_slice,
    "stablehlo.transpose": lambda _, x: Tensor(x.shape[::-1]),
}

OPERATIONS = {name: arithmetic(f) for names, f in ARITHMETIC.items() for name in names.split()}
OPERATIONS |= {name: f for names, f in OTHERS.items() for name in names.split()}
