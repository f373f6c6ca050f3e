"""Runs a program on shapes and integers, and records what each value was."""

from collections.abc import Sequence

from operations import OPERATIONS, AssertionFails, Datum, Tensor, Undefined
from reader import Block, Op, Pattern, integers, word

Values = dict[str, Datum]


class TooLong(Exception):
    """The run has used up its steps."""


def fits(shape: tuple[int, ...], pattern: Sequence[int | None]) -> bool:
    if len(shape) != len(pattern):
        return False
    for size, wanted in zip(shape, pattern, strict=True):
        if wanted is not None and wanted != size:
            return False
    return True


class Run:
    """One call of @main. `outcome` is its results, a failed assertion's message, or None."""

    def __init__(
        self, functions: dict[str, list[Block]], arguments: list[Datum], steps: int
    ) -> None:
        self.functions = functions
        self.steps = steps
        self.shapes: set[tuple[str, tuple[int, ...]]] = set()
        self.calls: tuple[int, ...] = ()
        self.visits: list[tuple[Block, tuple[int, ...]]] = []
        self.outcome: list[Datum] | str | None = None
        try:
            self.outcome = self.region(functions["main"], arguments, {})
        except AssertionFails as failure:
            self.outcome = str(failure)
        except (Undefined, TooLong):
            pass

    def define(self, values: Values, name: str, pattern: Pattern, value: Datum) -> None:
        values[name] = value
        if type(value) is Tensor:
            if pattern is not None and not fits(value.shape, pattern):
                raise Undefined
            self.shapes.add((name, value.shape))

    def block(self, block: Block, arguments: list[Datum], values: Values) -> list[Datum]:
        """Gives the operands of the block's terminator."""
        self.steps -= 1
        if self.steps < 0:
            raise TooLong
        self.visits.append((block, self.calls))
        for name, pattern, value in zip(block.arguments, block.patterns, arguments, strict=True):
            self.define(values, name, pattern, value)
        for op in block.ops[:-1]:
            operands = [values[name] for name in op.operands]
            if operation := OPERATIONS.get(op.name):
                result = operation(op, *operands)
                if op.results:
                    self.define(values, op.results[0], op.patterns[0], result)
                continue
            results = self.control(op, operands, values)
            for name, pattern, value in zip(op.results, op.patterns, results, strict=True):
                self.define(values, name, pattern, value)
        return [values[name] for name in block.ops[-1].operands]

    def region(self, blocks: list[Block], arguments: list[Datum], values: Values) -> list[Datum]:
        block = blocks[0]
        while True:
            arguments = self.block(block, arguments, values)
            last = block.ops[-1]
            if not last.successors:
                return arguments
            label = last.successors[0]
            if last.name == "cf.cond_br":
                split = 1 + integers(last.attributes, "operandSegmentSizes")[1]
                label = last.successors[not arguments[0]]
                arguments = arguments[1:split] if arguments[0] else arguments[split:]
            block = next(each for each in blocks if each.label == label)

    def call(self, op: Op, callee: str, operands: list[Datum]) -> list[Datum]:
        self.calls += (op.line,)
        results = self.region(self.functions[word(op.attributes, callee)], operands, {})
        self.calls = self.calls[:-1]
        return results

    def control(self, op: Op, operands: list[Datum], values: Values) -> list[Datum]:
        def enter(index: int, *arguments: Datum) -> list[Datum]:
            return self.region(op.regions[index], list(arguments), values)

        match op.name:
            case "func.call":
                return self.call(op, "callee", operands)
            case "stablehlo.composite":
                return self.call(op, "decomposition", operands)
            case "scf.execute_region":
                return enter(0)
            case "scf.if" | "stablehlo.if":
                return enter(not operands[0])
            case "scf.index_switch":
                cases = integers(op.attributes, "cases")
                return enter(1 + cases.index(operands[0]) if operands[0] in cases else 0)
            case "stablehlo.case":
                return enter(operands[0] if 0 <= operands[0] < len(op.regions) else -1)
            case "scf.for":
                carried = operands[3:]
                for counter in range(*operands[:3]):
                    carried = enter(0, counter, *carried)
                return carried
            case "scf.while":
                while (passed := enter(0, *operands))[0]:
                    operands = enter(1, *passed[1:])
                return passed[1:]
            case "stablehlo.while":
                while enter(0, *operands)[0]:
                    operands = enter(1, *operands)
                return operands
        raise ValueError(f"the interpreter does not know '{op.name}'")
