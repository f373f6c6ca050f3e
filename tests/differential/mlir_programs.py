"""Random programs of linalg, scf and arith, on tensors or on memrefs of i32.

They have no undefined behaviour at any sizes, and every size may be 0.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

Size = int | str  # A number, or the name of an index value.
PREDICATES = ["eq", "eq", "ne", "slt", "sle", "sgt", "sge", "ult"]
MULTIPLIERS = [4, 1 << 30, 1103515245, 2147483647, -1640531535]


class Value(NamedTuple):
    name: str
    shape: tuple[Size, ...]
    type: str


def listed(items: Sequence[object]) -> str:
    return ", ".join(map(str, items))


def typed(values: Sequence[Value]) -> str:
    return f"{listed([v.name for v in values])} : {listed([v.type for v in values])}"


class Builder:
    """What the two kinds of program share. A step makes a new value from an old one."""

    container: str

    def __init__(self, rng: random.Random, guards_reads: bool) -> None:
        self.rng = rng
        self.guards_reads = guards_reads  # A read may rely on a loop's running, as LICM permits.
        self.lines: list[str] = []
        self.functions: list[str] = []
        self.values: list[Value] = []
        self.sizes: list[str] = []
        self.tileable: list[int] = []  # For each op with a tag, how many parallel loops it has.
        self.depth = 0
        self.names = 0

    def steps(self) -> list[Callable[[Value], Value]]:
        return [self.elementwise, self.matmul, self.reduce, self.window, self.call, self.guarded]

    def allocate(self, shape: Sequence[Size]) -> Value:
        raise NotImplementedError

    def view(self, x: Value, at: list[Size], shape: list[Size], strides: list[int]) -> Value:
        raise NotImplementedError

    def read(self, x: Value, at: Sequence[str]) -> str:
        raise NotImplementedError

    def structured(self, op: str, inputs: str, out: Value, body: str = "") -> Value:
        raise NotImplementedError

    # Text

    def name(self) -> str:
        self.names += 1
        return f"%v{self.names}"

    def emit(self, text: str) -> str:
        name = self.name()
        self.lines.append(f"{name} = {text}")
        return name

    def type(self, shape: Sequence[Size], layout: str = "") -> str:
        sizes = "".join(f"{size}x" if isinstance(size, int) else "?x" for size in shape)
        return f"{self.container}<{sizes}i32{layout}>"

    @contextmanager
    def region(self, closing: str = "}") -> Iterator[None]:
        values, sizes = list(self.values), list(self.sizes)
        self.depth += 1
        yield
        self.depth -= 1
        self.values, self.sizes = values, sizes
        self.lines.append(closing)

    # Sizes and scalars

    def index(self, size: Size) -> str:
        return size if isinstance(size, str) else self.emit(f"arith.constant {size} : index")

    def word(self, number: int) -> str:
        return self.emit(f"arith.constant {number} : i32")

    def arith(self, op: str, a: Size, b: Size, type: str = "index") -> str:
        return self.emit(f"arith.{op} {self.index(a)}, {self.index(b)} : {type}")

    def compare(self, predicate: str, a: Size, b: Size) -> str:
        return self.arith(f"cmpi {predicate},", a, b)

    def dim(self, x: Value, axis: int) -> str:
        return self.emit(f"{self.container}.dim {x.name}, {self.index(axis)} : {x.type}")

    def some_dim(self) -> str:
        x = self.rng.choice(self.values)
        return self.dim(x, self.rng.randrange(len(x.shape)))

    def size(self) -> Size:
        n, k = self.rng.choice(self.sizes), self.rng.randint(1, 3)
        match self.rng.choice(["same", "constant", "shorter", "other", "other", "pair"]):
            case "same":
                return n
            case "constant":
                return k
            case "shorter":
                return self.arith("maxsi", self.arith("subi", n, k), 0)
            case "pair":
                return self.arith(self.rng.choice(["minsi", "maxui", "addi"]), n, self.some_dim())
        op = self.rng.choice(["addi", "minui", "divui", "ceildivsi", "remui"])
        return self.arith(op, n, k + 1)

    def condition(self) -> str:
        limit = self.some_dim() if self.rng.random() < 0.3 else self.rng.randint(0, 4)
        return self.compare(self.rng.choice(PREDICATES), self.some_dim(), limit)

    def to_word(self, size: Size) -> str:
        return self.emit(f"arith.index_cast {self.index(size)} : index to i32")

    def scalar(self) -> str:
        x = self.rng.choice(self.values)
        match self.rng.choice(["size", "hash", "select", "first", "sum"]):
            case "size":
                return self.to_word(self.some_dim())
            case "hash":
                factor = self.word(self.rng.choice(MULTIPLIERS))
                product = self.arith("muli", self.to_word(self.some_dim()), factor, "i32")
                op = self.rng.choice(["remsi", "divsi", "remui", "maxsi"])
                return self.arith(op, product, self.rng.choice([factor, self.word(1)]), "i32")
            case "first":
                count, absent = self.count(x), self.word(-1)
                result = self.emit(f"scf.if {self.compare('sgt', count, 0)} -> i32 {{")
                with self.region(f"}} else {{\nscf.yield {absent} : i32\n}}"):
                    last = [self.arith("subi", size, 1) for size in x.shape]
                    self.lines.append(f"scf.yield {self.read(x, last)} : i32")
                return result
            case "sum":
                return self.sum(x)
        return self.emit(f"arith.select {self.condition()}, {self.word(3)}, {self.word(5)} : i32")

    def count(self, x: Value) -> Size:
        return x.shape[0] if len(x.shape) == 1 else self.arith("muli", *x.shape)

    def trips(self, x: Value) -> Size:
        """The rows of `x`, or 0 if they are empty."""
        return x.shape[0] if len(x.shape) == 1 else self.arith("minui", x.shape[0], self.count(x))

    def bounds(self, limit: Size, step: int = 1) -> tuple[str, str]:
        i = self.name()
        return i, f"scf.for {i} = {self.index(0)} to {self.index(limit)} step {self.index(step)}"

    def sum(self, x: Value) -> str:
        """Adds up a column, less its first element; or gives -1 if `x` is empty."""
        zero, total, start = self.index(0), self.name(), self.word(0)
        i, loop = self.bounds(self.trips(x), self.rng.randint(1, 3))
        result = self.emit(f"{loop} iter_args({total} = {start}) -> i32 {{")
        with self.region():
            term = self.read(x, [i, zero][: len(x.shape)])
            if self.guards_reads:
                term = self.arith("subi", term, self.read(x, [zero] * len(x.shape)), "i32")
            self.lines.append(f"scf.yield {self.arith('addi', total, term, 'i32')} : i32")
        empty = self.compare("eq", self.dim(x, 0), 0)
        return self.emit(f"arith.select {empty}, {self.word(-1)}, {result} : i32")

    def assertion(self) -> None:
        predicate, limit = self.rng.choice([("sle", 5), ("sge", 1), ("ne", 2), ("ne", 4)])
        holds = self.compare(predicate, self.some_dim(), limit)
        self.lines.append(f'cf.assert {holds}, "assertion {self.names}"')

    # Steps

    def grow(self, count: int) -> list[Value]:
        """Takes `count` steps, and returns the new values that no later step began with."""
        leaves: list[Value] = []
        for _ in range(count):
            if self.rng.random() < 0.15:
                self.assertion()
            x = self.values[-1] if self.rng.random() < 0.6 else self.rng.choice(self.values)
            y = self.rng.choice(self.steps())(x) if self.depth < 2 else self.elementwise(x)
            leaves = [leaf for leaf in leaves if leaf != x] + [y]
            self.values.append(y)
        return leaves

    def tag(self, parallel_loops: int) -> str:
        self.tileable.append(parallel_loops)
        return f"tile{len(self.tileable) - 1}"

    def dynamic(self, shape: Sequence[Size]) -> str:
        return listed([size for size in shape if isinstance(size, str)])

    def filled(self, shape: Sequence[Size]) -> Value:
        word = self.word(self.rng.randint(0, 3))
        return self.structured("fill", f"{word} : i32", self.allocate(shape))

    def generic(
        self, inputs: dict[Value, str], out: Value, loops: str, at: str, body: str
    ) -> Value:
        """`inputs` has the indices of each operand, and `at` those of `out`."""
        maps = [f"affine_map<({loops}) -> ({indices})>" for indices in [*inputs.values(), at]]
        kinds = ['"parallel"' if loop in at else '"reduction"' for loop in loops.split(", ")]
        tag = self.tag(kinds.count('"parallel"'))
        traits = f"{{indexing_maps = [{listed(maps)}], iterator_types = [{listed(kinds)}], {tag}}}"
        block = listed([f"%in{i}: i32" for i in range(len(inputs))] + ["%out: i32"])
        body = f" {{\n^bb0({block}):\n{body}\nlinalg.yield %r : i32\n}}"
        return self.structured(f"generic {traits}", typed(list(inputs)), out, body)

    def elementwise(self, x: Value) -> Value:
        loops = "i, j"[: 3 * len(x.shape) - 2]
        transposed = len(x.shape) == 2 and self.rng.random() < 0.3
        out = self.allocate(x.shape[::-1] if transposed else x.shape)
        inputs = {x: "j, i" if transposed else loops}
        others = [y for y in self.values if y != x and y.shape in (out.shape, out.shape[:1])]
        body, operand = "", "%in1"
        if others and self.rng.random() < 0.7:
            y = self.rng.choice(others)
            inputs[y] = loops if len(y.shape) > 1 else "i"
        elif self.rng.random() < 0.3:
            body = "%i = linalg.index 0 : index\n%in1 = arith.index_cast %i : index to i32\n"
        else:
            operand = self.scalar()
        body += f"%r = arith.{self.rng.choice(['addi', 'subi', 'xori'])} %in0, {operand} : i32"
        return self.generic(inputs, out, loops, loops, body)

    def matmul(self, x: Value) -> Value:
        if len(x.shape) == 1:
            out = self.allocate([x.shape[0], self.size()])
            return self.generic({x: "i"}, out, "i, j", "i, j", "%r = arith.muli %in0, %in0 : i32")
        fitting = [y for y in self.values if y.shape[0] == x.shape[1]]
        y = self.rng.choice(fitting) if fitting else self.filled([x.shape[1], self.size()])
        op = f"{'matmul' if len(y.shape) == 2 else 'matvec'} {{{self.tag(len(y.shape))}}}"
        return self.structured(op, typed([x, y]), self.filled([x.shape[0], *y.shape[1:]]))

    def reduce(self, x: Value) -> Value:
        add = "%r = arith.addi %in0, %out : i32"
        if len(x.shape) == 2:
            axis = self.rng.randrange(2)
            out = self.filled([x.shape[axis]])
            return self.generic({x: ["i, j", "j, i"][axis]}, out, "i, j", "i", add)
        out = self.filled([self.arith("maxsi", self.arith("subi", x.shape[0], 1), 0)])
        return self.generic({x: "i + j", self.filled([2]): "j"}, out, "i, j", "i", add)

    def part(self, shape: Sequence[Size]) -> tuple[list[Size], list[Size], list[int]]:
        """The offsets, sizes and strides of a slice that fits in `shape`."""
        axis, stride = self.rng.randrange(len(shape)), self.rng.randint(1, 2)
        at: list[Size] = [0] * len(shape)
        sizes, strides = list(shape), [1] * len(shape)
        if self.rng.random() < 0.5:
            at[axis] = self.arith("divui", shape[axis], self.rng.randint(2, 3))
        sizes[axis] = self.arith("ceildivui", self.arith("subi", shape[axis], at[axis]), stride)
        if self.rng.random() < 0.3:
            sizes[axis] = self.arith("minui", sizes[axis], self.size())
        strides[axis] = stride
        return at, sizes, strides

    def window(self, x: Value) -> Value:
        return self.view(x, *self.part(x.shape))

    def measured(self, name: str, type: str) -> Value:
        """A value whose dynamic sizes are read from it."""
        x = Value(name, (), type)
        sizes = type.partition("<")[2].partition("i32")[0].split("x")[:-1]
        shape = [self.dim(x, i) if size == "?" else int(size) for i, size in enumerate(sizes)]
        self.sizes += [size for size in shape if isinstance(size, str)]
        return x._replace(shape=tuple(shape))

    def erased(self, x: Value) -> Value:
        """`x` in the most general type of its rank."""
        rank = len(x.shape)
        layout = f", strided<[{listed('?' * rank)}], offset: ?>" * (self.container == "memref")
        type = self.type("?" * rank, layout)
        return Value(
            self.emit(f"{self.container}.cast {x.name} : {x.type} to {type}"), x.shape, type
        )

    def call(self, x: Value) -> Value:
        """Calls a new function, and perhaps calls it again with what it returns."""
        x = self.erased(x)
        outer = self.lines, self.values, self.sizes
        self.lines, self.sizes, parameter = [], [], self.name()
        self.values = [self.measured(parameter, x.type)]
        with self.region():
            y = self.erased(self.grow(1)[0])
            self.lines.append(f"func.return {typed([y])}")
        name = f"@f{len(self.functions)}"
        header = f"func.func private {name}({parameter}: {x.type}) -> {y.type} {{"
        self.functions.append("\n".join([header, *self.lines]))
        self.lines, self.values, self.sizes = outer
        for _ in range(self.rng.randint(1, 2) if x.type == y.type else 1):
            result = self.emit(f"func.call {name}({x.name}) : ({x.type}) -> {y.type}")
            x = self.measured(result, y.type)
        return x

    def either(self, condition: str, x: Value, make: Callable[[], Value]) -> Value:
        """What `make` gives if `condition` holds and it has the rank of `x`, and otherwise `x`."""
        x = self.erased(x)
        result = self.emit(f"scf.if {condition} -> {x.type} {{")
        with self.region(f"}} else {{\nscf.yield {typed([x])}\n}}"):
            y = make()
            y = self.erased(y) if len(y.shape) == len(x.shape) else x
            self.lines.append(f"scf.yield {typed([y])}")
        return self.measured(result, x.type)

    def guarded(self, x: Value) -> Value:
        """A branch, often one that is only right for the sizes that its condition lets in."""
        axis, k = self.rng.randrange(len(x.shape)), self.rng.randint(1, 4)
        shape = [k if i == axis else size for i, size in enumerate(x.shape)]
        if self.rng.random() < 0.5 or isinstance(x.shape[axis], int):
            return self.either(self.condition(), x, lambda: self.rng.choice(self.steps())(x))
        large = self.compare(self.rng.choice(["sge", "eq"]), self.dim(x, axis), k)
        return self.either(
            large, x, lambda: self.view(x, [0] * len(shape), shape, [1] * len(shape))
        )


class TensorBuilder(Builder):
    container = "tensor"

    def steps(self) -> list[Callable[[Value], Value]]:
        own = [self.insert, self.pad, self.concatenate, self.reshape, self.loop, self.forall]
        return super().steps() * 2 + own

    def allocate(self, shape: Sequence[Size]) -> Value:
        type = self.type(shape)
        return Value(self.emit(f"tensor.empty({self.dynamic(shape)}) : {type}"), tuple(shape), type)

    def view(self, x: Value, at: list[Size], shape: list[Size], strides: list[int]) -> Value:
        place, type = f"[{listed(at)}] [{listed(shape)}] {strides}", self.type(shape)
        name = self.emit(f"tensor.extract_slice {x.name}{place} : {x.type} to {type}")
        return Value(name, tuple(shape), type)

    def read(self, x: Value, at: Sequence[str]) -> str:
        return self.emit(f"tensor.extract {x.name}[{listed(at)}] : {x.type}")

    def structured(self, op: str, inputs: str, out: Value, body: str = "") -> Value:
        text = f"linalg.{op} ins({inputs}) outs({typed([out])}){body} -> {out.type}"
        return out._replace(name=self.emit(text))

    def insert(self, x: Value) -> Value:
        at, shape, strides = self.part(x.shape)
        y, place = self.filled(shape), f"[{listed(at)}] [{listed(shape)}] {strides}"
        text = f"tensor.insert_slice {y.name} into {x.name}{place} : {y.type} into {x.type}"
        return x._replace(name=self.emit(text))

    def pad(self, x: Value) -> Value:
        high = [self.index(self.size()), *[0] * (len(x.shape) - 1)]
        type = self.type(["?", *x.shape[1:]])
        block = listed([f"{self.name()}: index" for _ in x.shape])
        body = f"{{\n^bb0({block}):\ntensor.yield {self.word(9)} : i32\n}}"
        place = f"low{[1, 0][: len(x.shape)]} high[{listed(high)}]"
        return self.measured(
            self.emit(f"tensor.pad {x.name} {place} {body} : {x.type} to {type}"), type
        )

    def concatenate(self, x: Value) -> Value:
        y = self.rng.choice([y for y in [x, *self.values] if y.shape[1:] == x.shape[1:]])
        x, y = self.erased(x), self.erased(y)
        text = f"tensor.concat dim(0) {x.name}, {y.name} : ({x.type}, {y.type}) -> {x.type}"
        return self.measured(self.emit(text), x.type)

    def reshape(self, x: Value) -> Value:
        x = self.erased(x)
        if len(x.shape) == 2:
            type = self.type("?")
            text = f"tensor.collapse_shape {x.name} [[0, 1]] : {x.type} into {type}"
            return self.measured(self.emit(text), type)

        def pairs() -> Value:
            shape, type = (self.arith("divui", x.shape[0], 2), 2), self.type(["?", 2])
            text = f"tensor.expand_shape {x.name} [[0, 1]] output_shape [{listed(shape)}]"
            return self.reduce(Value(self.emit(f"{text} : {x.type} into {type}"), shape, type))

        return self.either(self.compare("eq", self.arith("remui", x.shape[0], 2), 0), x, pairs)

    def loop(self, x: Value) -> Value:
        """The carried value may change its size on each trip."""
        x, carried = self.erased(x), self.name()
        _, loop = self.bounds(self.arith("minui", self.size(), 3), self.rng.randint(1, 2))
        result = self.emit(f"{loop} iter_args({carried} = {x.name}) -> {x.type} {{")
        with self.region():
            y = self.measured(carried, x.type)
            y = self.rng.choice([self.elementwise, self.window, self.insert, self.pad])(y)
            self.lines.append(f"scf.yield {typed([self.erased(y)])}")
        return self.measured(result, x.type)

    def forall(self, x: Value) -> Value:
        """Overwrites the start of each row, if the rows are long enough."""
        x, k = self.erased(x), self.rng.randint(1, 4)
        row = self.filled([1, k][: len(x.shape)])

        def overwrite() -> Value:
            i, shared, rank = self.name(), self.name(), len(x.shape)
            loop = f"scf.forall ({i}) in ({self.dim(x, 0)}) shared_outs({shared} = {x.name})"
            place = f"[{listed([i, 0][:rank])}] {list(row.shape)} {[1] * rank}"
            insert = f"tensor.parallel_insert_slice {row.name} into {shared}{place}"
            body = f"scf.forall.in_parallel {{\n{insert} : {row.type} into {x.type}\n}}"
            return x._replace(name=self.emit(f"{loop} -> {x.type} {{\n{body}\n}}"))

        return self.either(self.compare("sge", x.shape[-1], k), x, overwrite)


class MemrefBuilder(Builder):
    container = "memref"

    def steps(self) -> list[Callable[[Value], Value]]:
        return super().steps() * 2 + [self.copy, self.store, self.transpose, self.corner]

    def allocate(self, shape: Sequence[Size]) -> Value:
        type = self.type(shape)
        return Value(self.emit(f"memref.alloc({self.dynamic(shape)}) : {type}"), tuple(shape), type)

    def view(self, x: Value, at: list[Size], shape: list[Size], strides: list[int]) -> Value:
        x, place = self.erased(x), f"[{listed(at)}] [{listed(shape)}] {strides}"
        type = self.type(shape, f", strided<[{listed('?' * len(shape))}], offset: ?>")
        name = self.emit(f"memref.subview {x.name}{place} : {x.type} to {type}")
        return Value(name, tuple(shape), type)

    def read(self, x: Value, at: Sequence[str]) -> str:
        return self.emit(f"memref.load {x.name}[{listed(at)}] : {x.type}")

    def structured(self, op: str, inputs: str, out: Value, body: str = "") -> Value:
        self.lines.append(f"linalg.{op} ins({inputs}) outs({typed([out])}){body}")
        return out

    def copy(self, x: Value) -> Value:
        y = self.allocate(x.shape)
        self.lines.append(f"memref.copy {x.name}, {y.name} : {x.type} to {y.type}")
        return y

    def store(self, x: Value) -> Value:
        """Writes through a view, and gives what it is a view of."""
        view, word = self.window(x), self.scalar()
        i, loop = self.bounds(self.trips(view), self.rng.randint(1, 3))
        at = listed([i, self.index(0)][: len(x.shape)])
        self.lines.append(f"{loop} {{\nmemref.store {word}, {view.name}[{at}] : {view.type}\n}}")
        return x

    def transpose(self, x: Value) -> Value:
        x = self.erased(x)
        order = "(i, j) -> (j, i)" if len(x.shape) == 2 else "(i) -> (i)"
        name = self.emit(f"memref.transpose {x.name} {order} : {x.type} to {x.type}")
        return Value(name, x.shape[::-1], x.type)

    def corner(self, _: Value) -> Value:
        """A function reads the corner of a buffer, at times cast to the identity layout."""
        whole = self.elementwise(self.filled([4, 4]))
        strided, name = "memref<2x2xi32, strided<[4, 1]>>", f"@f{len(self.functions)}"
        place = "offset: [0], sizes: [2, 2], strides: [4, 1]"
        view = self.emit(
            f"memref.reinterpret_cast {whole.name} to {place} : {whole.type} to {strided}"
        )
        breaks_layout = self.rng.random() < 0.5
        type = self.type("??", "" if breaks_layout else ", strided<[?, 1]>")
        self.functions.append(
            f"func.func private {name}(%m: {type}) -> i32 {{\n%one = arith.constant 1 : index\n"
            f"%r = memref.load %m[%one, %one] : {type}\nreturn %r : i32\n}}"
        )
        one = self.index(1)
        self.lines.append(
            f"memref.store {self.word(77)}, {whole.name}[{one}, {one}] : {whole.type}"
        )
        cast = self.emit(f"memref.cast {view} : {strided} to {type}")
        word = self.emit(f"func.call {name}({cast}) : ({type}) -> i32")
        return self.structured("fill", f"{word} : i32", self.allocate([1]))


class Source(NamedTuple):
    text: str
    dimensions: list[list[str]]
    results: list[int | str]  # A rank, "*" for an unranked memref, or "i32".
    tileable: list[int]


def random_source(rng: random.Random, on_tensors: bool, guards_reads: bool) -> Source:
    builder = (TensorBuilder if on_tensors else MemrefBuilder)(rng, guards_reads)
    dimensions = [
        rng.choices("nnnmmk23", k=rng.choice([1, 2, 2])) for _ in range(rng.randint(1, 3))
    ]
    dimensions[0][0] = "n"
    named: dict[str, Size] = {}
    parameters = []
    for formulas in dimensions:
        type = builder.type([int(f) if f.isdigit() else f for f in formulas])
        x = builder.measured(builder.name(), type)
        shape = [named.setdefault(f, size) for f, size in zip(formulas, x.shape, strict=True)]
        builder.values.append(x._replace(shape=tuple(shape)))
        parameters.append(f"{x.name}: {type}")

    values = builder.grow(rng.randint(1, 3))
    results: list[int | str] = [len(x.shape) for x in values]
    if not on_tensors and rng.random() < 0.15:
        cast = builder.emit(f"memref.cast {typed(values[:1])} to memref<*xi32>")
        values[0], results[0] = Value(cast, (), "memref<*xi32>"), "*"
    values.append(Value(builder.scalar(), (), "i32"))
    lines = [
        *builder.functions,
        f"func.func @main({listed(parameters)}) -> ({listed([x.type for x in values])}) {{",
        *builder.lines,
        f"return {typed(values)}\n}}",
    ]
    text = "\n".join(lines)
    return Source(text, dimensions, [*results, "i32"], builder.tileable)
