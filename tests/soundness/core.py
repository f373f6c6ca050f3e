"""Random programs of arith, cf, scf, tensor, linalg and TOSA."""

from generator import MATRIX, VECTOR, Generator, Region, Value
from operations import DIRECTIONS, DYNAMIC

UNRANKED, PAIR = "tensor<*xf32>", "tensor<2xindex>"


def array(name: str, items: list[int], width: int = 64) -> str:
    return f"{name} = array<i{width}: {', '.join(map(str, items))}>"


def segments(*counts: int) -> str:
    return array("operandSegmentSizes", list(counts), 32)


class Core(Generator):
    size, flag, yields = "index", "i1", "scf.yield"
    carried = (MATRIX, MATRIX, MATRIX, VECTOR, UNRANKED, "index", "index", "i1", PAIR)

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.simple = [self.arithmetic, self.allocate, self.extend, self.pad, self.select] * 2
        self.simple += [self.forget_rank, self.extract, self.flatten, self.logic, self.elementwise]
        self.demanding = [self.assertion, self.assertion, self.narrow, self.narrow, self.concat]
        self.demanding += [self.slice, self.reshape, self.add, self.broadcast, self.matmul]
        self.nested = [self.choice, self.choice, self.count_loop, self.while_loop, self.switch]
        self.nested += [self.call, self.call, self.call, self.execute]

    def constant(self, number: int) -> Value:
        return self.op("arith.constant", [], "index", f"value = {number} : index")

    def compare(self, direction: str, a: Value, b: Value) -> Value:
        return self.op("arith.cmpi", [a, b], "i1", f"predicate = {DIRECTIONS[direction]} : i64")

    def increase(self, a: Value, amount: int) -> Value:
        return self.op("arith.addi", [a, self.constant(amount)], "index")

    def dim(self, x: Value, dimension: int) -> Value:
        return self.op("tensor.dim", [x, self.constant(dimension)], "index")

    def ranked(self) -> Value:
        return self.pick(MATRIX if self.chance(0.75) else VECTOR)

    def create(self, type_: str) -> Value:
        if type_ == "index" and self.chance(0.3):
            return self.constant(self.below(5))
        if type_ == "index":
            x = self.pick(UNRANKED) if self.chance(0.1) else self.ranked()
            return self.dim(x, self.below(2) if x.type == MATRIX else 0)
        if type_ == "i1":
            a = self.pick("index")
            b = self.constant(self.below(4)) if self.chance(0.5) else self.pick("index")
            return self.op("arith.cmpi", [a, b], "i1", f"predicate = {self.below(10)} : i64")
        if type_ == PAIR:
            return self.op("tensor.from_elements", self.pick_all(["index"] * 2), PAIR)
        if type_ == UNRANKED:
            return self.op("tensor.cast", [self.ranked()], UNRANKED)
        return self.op("tensor.empty", self.pick_all(["index"] * type_.count("?")), type_)

    def entries(self, name: str, operands: list[Value], least: int, odds: float) -> str:
        """A list for the two dimensions, with operands for its dynamic entries."""
        items = [DYNAMIC if self.chance(odds) else least + self.below(2) for _ in range(2)]
        operands += self.pick_all(["index"] * items.count(DYNAMIC))
        return array(name, items)

    def arithmetic(self) -> None:
        a, b = self.pick_all(["index"] * 2)
        names = ["addi", "subi", "muli", "minsi", "maxsi"]
        if self.chance(0.4):
            names = ["divsi", "remsi", "divui", "remui", "floordivsi", "ceildivsi"]
            b = self.constant(self.random.choice([2, 2, 3, -2])) if self.chance(0.7) else b
        result = self.op(f"arith.{self.random.choice(names)}", [a, b], "index")
        if self.chance(0.5):
            self.op("tensor.empty", [result, self.pick("index")], MATRIX)

    def logic(self) -> None:
        name = self.random.choice(["andi", "ori", "xori"])
        self.op(f"arith.{name}", self.pick_all(["i1"] * 2), "i1")

    def select(self) -> None:
        type_ = self.random.choice(["index", "index", MATRIX, PAIR])
        a = self.pick(type_)
        b = self.op("math.absf", [a], type_) if type_ == MATRIX else self.pick(type_)
        self.op("arith.select", [self.pick("i1"), a, b], type_)

    def allocate(self) -> None:
        self.create(MATRIX if self.chance(0.7) else VECTOR)

    def elementwise(self) -> None:
        x = self.pick(self.random.choice([MATRIX, UNRANKED]))
        self.op("math.absf", [x], x.type)

    def extend(self) -> None:
        x = self.ranked()
        other = self.pick(VECTOR) if x.type == VECTOR else x
        self.op("tensor.concat", [x, other], x.type, f"dim = {self.below(x.type.count('?'))} : i64")

    def concat(self) -> None:
        self.op(
            "tensor.concat", self.pick_all([MATRIX] * 2), MATRIX, f"dim = {self.below(2)} : i64"
        )

    def pad(self) -> None:
        def filling() -> None:
            self.lines.append(f"^bb0({self.fresh('').name}: index, {self.fresh('').name}: index):")
            self.emit("tensor.yield", [self.op("arith.constant", [], "f32", "value = 0.0 : f32")])

        lows: list[Value] = []
        highs: list[Value] = []
        amounts = [
            self.entries("static_low", lows, 0, 0.1),
            self.entries("static_high", highs, 0, 0.2),
        ]
        properties = ", ".join([segments(1, len(lows), len(highs)), *amounts])
        operands = [self.pick(MATRIX), *lows, *highs]
        self.emit("tensor.pad", operands, [MATRIX], f" <{{{properties}}}>", [filling])

    def slice(self) -> None:
        offsets: list[Value] = []
        properties = [self.entries("static_offsets", offsets, 0, 0.2)]
        properties += [segments(1, len(offsets), 2, 0), array("static_sizes", [DYNAMIC] * 2)]
        properties += [self.entries("static_strides", [], 1, 0)]
        operands = [self.pick(MATRIX), *offsets, *self.pick_all(["index"] * 2)]
        self.op("tensor.extract_slice", operands, MATRIX, ", ".join(properties))

    def forget_rank(self) -> None:
        x = self.create(UNRANKED) if self.chance(0.6) else self.pick(UNRANKED)
        if self.chance(0.4):
            self.op("tensor.rank", [x], "index")

    def narrow(self) -> None:
        if self.chance(0.4):
            self.op("tensor.cast", [self.pick(UNRANKED)], MATRIX if self.chance(0.8) else VECTOR)
            return
        size = self.below(4)
        type_ = f"tensor<{size}x?xf32>" if self.chance(0.5) else f"tensor<?x{size}xf32>"
        self.op("tensor.cast", [self.op("tensor.cast", [self.pick(MATRIX)], type_)], MATRIX)

    def extract(self) -> None:
        self.op("tensor.extract", [self.pick(PAIR), self.constant(self.below(2))], "index")

    def flatten(self) -> None:
        x = self.pick(MATRIX)
        count = self.op("arith.muli", [self.dim(x, 0), self.dim(x, 1)], "index")
        sizes = self.op("tensor.from_elements", [count], "tensor<1xindex>")
        self.op("tensor.reshape", [x, sizes], VECTOR)

    def reshape(self) -> None:
        self.op("tensor.reshape", [self.ranked(), self.pick(PAIR)], MATRIX)

    def add(self) -> None:
        type_ = self.random.choice([MATRIX, VECTOR, UNRANKED])
        self.op("arith.addf", self.pick_all([type_] * 2), type_)

    def broadcast(self) -> None:
        type_ = MATRIX if self.chance(0.8) else UNRANKED
        self.op("tosa.add", self.pick_all([type_] * 2), type_)

    def matmul(self) -> None:
        def accumulate() -> None:
            x, y, total = self.enter(["f32"] * 3)
            term = self.op("arith.mulf", [x, y], "f32")
            self.emit("linalg.yield", [self.op("arith.addf", [total, term], "f32")])

        a, b = self.pick_all([MATRIX] * 2)
        into = self.op("tensor.empty", [self.dim(a, 0), self.dim(b, 1)], MATRIX)
        self.emit("linalg.matmul", [a, b, into], [MATRIX], f" <{{{segments(2, 1)}}}>", [accumulate])

    def assertion(self) -> None:
        self.emit("cf.assert", [self.pick("i1")], [], f' <{{msg = "check {self.count}"}}>')

    def branch(self, condition: Value, types: list[str], then: Region) -> None:
        self.emit("scf.if", [condition], types, "", [then, lambda: self.arm(types)])

    def switch(self) -> None:
        types, cases = self.some_types(), self.random.sample(range(4), 1 + self.below(2))
        arms = [lambda: self.arm(types)] * (1 + len(cases))
        self.emit(
            "scf.index_switch", [self.pick("index")], types, f" <{{{array('cases', cases)}}}>", arms
        )

    def count_loop(self) -> None:
        def trip() -> None:
            self.emit("scf.yield", self.next_trip(self.enter(["index", *types])[1:]))

        types = self.some_types()
        lower = self.constant(0) if self.chance(0.7) else self.pick("index")
        bounds = [lower, self.pick("index"), self.constant(1 + self.chance(0.3))]
        self.emit("scf.for", bounds + self.pick_all(types), types, "", [trip])

    def goes_on(self, counter: Value) -> Value:
        has_room = self.compare("LT", counter, self.constant(2 + self.below(4)))
        return (
            self.op("arith.andi", [has_room, self.pick("i1")], "i1")
            if self.chance(0.6)
            else has_room
        )

    def while_loop(self) -> None:
        def before() -> None:
            counter, *carried = self.enter(types)
            passed = self.next_trip(carried) if self.chance(0.3) else carried
            self.emit("scf.condition", [self.goes_on(counter), counter, *passed])

        def after() -> None:
            counter, *carried = self.enter(types)
            self.emit("scf.yield", [self.increase(counter, 1), *self.next_trip(carried)])

        types = ["index", *self.some_types()]
        self.emit("scf.while", self.pick_all(types), types, "", [before, after])

    def execute(self) -> None:
        types = self.some_types()
        self.emit("scf.execute_region", [], types, "", [lambda: self.graph("scf.yield", types)])

    def body(self, terminator: str, types: list[str]) -> None:
        (self.graph if self.chance(0.3) else super().body)(terminator, types)

    def graph(self, terminator: str, types: list[str]) -> None:
        """Blocks with any edges at all, written in any order. Each is passed a count of steps."""
        count = 2 + self.below(4)
        targets = [
            [i + 1 + self.below(count - i - 1) * self.chance(0.3), 1 + self.below(count - 1)][
                : 1 + self.chance(0.75)
            ]
            if i < count - 1 and (not i or self.chance(0.9))
            else []
            for i in range(count)
        ]
        inputs = [["index", *self.some_types()] for _ in range(count)]
        outer, texts, scopes = self.lines, list[list[str]](), list[list[Value]]()
        for index in range(count):
            self.lines = []
            if index:
                self.visible = scopes[dominator(targets, index)].copy()
            counter = self.enter(inputs[index], f"bb{index}")[0] if index else self.constant(0)
            self.statements(3)
            if targets[index]:
                self.jump(index, counter, targets[index], inputs)
            else:
                self.emit(terminator, self.pick_all(types))
            texts.append(self.lines)
            scopes.append(self.visible)
        ordered = (
            texts[:1] + self.random.sample(texts[1:], count - 1) if self.chance(0.3) else texts
        )
        self.lines = outer + [line for text in ordered for line in text]

    def jump(self, index: int, counter: Value, targets: list[int], inputs: list[list[str]]) -> None:
        step = self.increase(counter, 1)
        passed = [[step, *self.pick_all(inputs[target][1:])] for target in targets]
        if len(targets) == 1:
            self.emit("cf.br", passed[0], [], f"[^bb{targets[0]}]")
            return
        condition = self.goes_on(counter) if targets[1] <= index else self.pick("i1")
        counts = segments(1, len(passed[1]), len(passed[0]))
        suffix = f"[^bb{targets[1]}, ^bb{targets[0]}] <{{{counts}}}>"
        self.emit("cf.cond_br", [condition, *passed[1], *passed[0]], [], suffix)


def reachable(targets: list[list[int]], avoiding: int) -> set[int]:
    found, pending = {0}, [0]
    while pending:
        fresh = set(targets[pending.pop()]) - found - {avoiding}
        found |= fresh
        pending += fresh
    return found


def dominator(targets: list[list[int]], block: int) -> int:
    """The latest earlier block that every path to `block` passes."""
    if block not in reachable(targets, -1):
        return 0
    return max(i for i in range(block) if not i or block not in reachable(targets, i))
