"""Random programs of StableHLO."""

from generator import MATRIX, VECTOR, Function, Generator, Region, Value
from operations import DIRECTIONS

SIZE, FLAG, SINGLE, PAIR = "tensor<i32>", "tensor<i1>", "tensor<1xi32>", "tensor<2xi32>"


class Hlo(Generator):
    size, flag, yields = SIZE, FLAG, "stablehlo.return"
    carried = (MATRIX, MATRIX, MATRIX, VECTOR, SIZE, SIZE, FLAG, PAIR)

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.simple = [self.arithmetic, self.arithmetic, self.allocate, self.allocate, self.extend]
        self.simple += [self.pad, self.select, self.logic, self.transpose, self.extract]
        self.demanding = [self.assertion, self.assertion, self.add, self.concatenate, self.slice]
        self.demanding += [self.reshape, self.broadcast, self.dot]
        self.nested = [
            self.choice,
            self.case,
            self.loop,
            self.loop,
            self.call,
            self.call,
            self.call,
        ]

    def hlo(self, name: str, operands: list[Value], type_: str, properties: str = "") -> Value:
        return self.op(f"stablehlo.{name}", operands, type_, properties)

    def constant(self, number: int) -> Value:
        return self.hlo("constant", [], SIZE, f"value = dense<{number}> : {SIZE}")

    def pair(self, least: int) -> Value:
        items = [least + self.chance(0.3) for _ in range(2)]
        return self.hlo("constant", [], PAIR, f"value = dense<{items}> : {PAIR}")

    def zero(self) -> Value:
        return self.hlo("constant", [], "tensor<f32>", "value = dense<0.0> : tensor<f32>")

    def compare(self, direction: str, a: Value, b: Value) -> Value:
        attribute = f"comparison_direction = #stablehlo<comparison_direction {direction}>"
        return self.hlo("compare", [a, b], FLAG, attribute)

    def increase(self, a: Value, amount: int) -> Value:
        return self.hlo("add", [a, self.constant(amount)], SIZE)

    def create(self, type_: str) -> Value:
        if type_ == SIZE and self.chance(0.3):
            return self.constant(self.below(5))
        if type_ == SIZE:
            x = self.pick(MATRIX if self.chance(0.75) else VECTOR)
            dimension = self.below(x.type.count("?"))
            return self.hlo("get_dimension_size", [x], SIZE, f"dimension = {dimension} : i64")
        if type_ == FLAG:
            b = self.constant(self.below(4)) if self.chance(0.5) else self.pick(SIZE)
            return self.compare(self.random.choice(list(DIRECTIONS)), self.pick(SIZE), b)
        if type_ == SINGLE:
            return self.hlo("reshape", [self.pick(SIZE)], SINGLE)
        if type_ == PAIR:
            parts = [self.create(SINGLE), self.create(SINGLE)]
            return self.hlo("concatenate", parts, PAIR, "dimension = 0 : i64")
        sizes = self.create(PAIR if type_ == MATRIX else SINGLE)
        return self.hlo("dynamic_iota", [sizes], type_, "iota_dimension = 0 : i64")

    def arithmetic(self) -> None:
        a, b = self.pick_all([SIZE] * 2)
        names = ["add", "subtract", "multiply", "minimum", "maximum"]
        if self.chance(0.3):
            names = ["divide", "remainder"]
            b = self.constant(self.random.choice([2, 2, 3, -2])) if self.chance(0.7) else b
        self.hlo(self.random.choice(names), [a, b], SIZE)

    def logic(self) -> None:
        self.hlo(self.random.choice(["and", "or", "xor"]), self.pick_all([FLAG] * 2), FLAG)

    def select(self) -> None:
        type_ = SIZE if self.chance(0.7) else PAIR
        self.hlo("select", self.pick_all([FLAG, type_, type_]), type_)

    def allocate(self) -> None:
        if self.chance(0.5):
            self.create(MATRIX if self.chance(0.7) else VECTOR)
            return
        operands = [self.zero(), self.pick(PAIR)]
        self.hlo("dynamic_broadcast_in_dim", operands, MATRIX, "broadcast_dimensions = array<i64>")

    def broadcast(self) -> None:
        x = self.pick(MATRIX if self.chance(0.5) else VECTOR)
        dimensions = "0, 1" if x.type == MATRIX else self.below(2)
        attribute = f"broadcast_dimensions = array<i64: {dimensions}>"
        self.hlo("dynamic_broadcast_in_dim", [x, self.pick(PAIR)], MATRIX, attribute)

    def extend(self) -> None:
        parts = [self.pick(MATRIX)] * 2 if self.chance(0.6) else self.pick_all([VECTOR] * 2)
        self.hlo("concatenate", parts, parts[0].type, "dimension = 0 : i64")

    def concatenate(self) -> None:
        attribute = f"dimension = {self.below(2)} : i64"
        self.hlo("concatenate", self.pick_all([MATRIX] * 2), MATRIX, attribute)

    def transpose(self) -> None:
        self.hlo("transpose", [self.pick(MATRIX)], MATRIX, "permutation = array<i64: 1, 0>")

    def extract(self) -> None:
        index = self.below(2)
        lists = {"start_indices": index, "limit_indices": index + 1, "strides": 1}
        attributes = ", ".join(f"{name} = array<i64: {n}>" for name, n in lists.items())
        self.hlo("reshape", [self.hlo("slice", [self.pick(PAIR)], SINGLE, attributes)], SIZE)

    def pad(self) -> None:
        high = self.pick(PAIR) if self.chance(0.4) else self.pair(-self.chance(0.2))
        operands = [self.pick(MATRIX), self.zero(), self.pair(0), high, self.pair(0)]
        self.hlo("dynamic_pad", operands, MATRIX)

    def slice(self) -> None:
        operands = [self.pick(MATRIX), self.pair(0), self.pick(PAIR), self.pair(1)]
        self.hlo("real_dynamic_slice", operands, MATRIX)

    def reshape(self) -> None:
        x = self.pick(MATRIX if self.chance(0.7) else VECTOR)
        self.hlo("dynamic_reshape", [x, self.pick(PAIR)], MATRIX)

    def add(self) -> None:
        type_ = MATRIX if self.chance(0.7) else VECTOR
        self.hlo("add", self.pick_all([type_] * 2), type_)

    def dot(self) -> None:
        numbers = "lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]"
        attribute = f"dot_dimension_numbers = #stablehlo.dot<{numbers}>"
        self.hlo("dot_general", self.pick_all([MATRIX] * 2), MATRIX, attribute)

    def assertion(self) -> None:
        target = '<{call_target_name = "shape_assertion", has_side_effect = true}>'
        suffix = f' {target} {{error_message = "check {self.count}"}}'
        self.emit("stablehlo.custom_call", [self.pick(FLAG)], [], suffix)

    def branch(self, condition: Value, types: list[str], then: Region) -> None:
        self.emit("stablehlo.if", [condition], types, "", [then, lambda: self.arm(types)])

    def case(self) -> None:
        types = self.some_types()
        arms = [lambda: self.arm(types)] * (1 + self.below(3))
        self.emit("stablehlo.case", [self.pick(SIZE)], types, "", arms)

    def loop(self) -> None:
        def condition() -> None:
            goes_on = self.compare("LT", self.enter(types)[0], limit)
            if self.chance(0.4):
                goes_on = self.hlo("and", [goes_on, self.pick(FLAG)], FLAG)
            self.emit(self.yields, [goes_on])

        def trip() -> None:
            counter, *carried = self.enter(types)
            self.emit(self.yields, [self.increase(counter, 1), *self.next_trip(carried)])

        types, limit = [SIZE, *self.some_types()], self.pick(SIZE)
        first = self.constant(0) if self.chance(0.7) else self.pick(SIZE)
        self.emit(
            "stablehlo.while", [first, *self.pick_all(types[1:])], types, "", [condition, trip]
        )

    def emit_call(self, callee: Function, operands: list[Value]) -> list[Value]:
        if self.chance(0.8):
            return super().emit_call(callee, operands)
        properties = f' <{{decomposition = @{callee.name}, name = "test.op"}}>'
        return self.emit("stablehlo.composite", operands, callee.outputs, properties)
