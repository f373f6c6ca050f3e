#!/usr/bin/env python3
"""Checks what Infimum concludes from integers that are data, on runs in which they wrap.

Each program computes on its arguments, and makes a tensor whose size tells how each comparison came
out. It is run as it is written, at values near the ends of each type.
"""

import argparse
import json
import operator
import random
import subprocess
import sys
from typing import NamedTuple

RUNS = 24
WIDTHS = [8, 32, 32, 64, 64]
RING = {"addi": operator.add, "subi": operator.sub, "muli": operator.mul}
ORDERED = {"minsi": min, "maxsi": max}
ORDERS = {"lt": operator.lt, "le": operator.le, "gt": operator.gt}


def signed(number: int, width: int) -> int:
    return (number + 2 ** (width - 1)) % 2**width - 2 ** (width - 1)


class Value(NamedTuple):
    name: str
    width: int
    runs: list[int]


class Program:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.lines = ["%no = arith.constant 1 : index", "%yes = arith.constant 2 : index"]
        self.completes = [True] * RUNS
        self.sizes: dict[str, list[int]] = {}
        self.values = [
            Value(f"%a{i}", width, [self.number(width) for _ in range(RUNS)])
            for i, width in enumerate(WIDTHS)
        ]
        head = ", ".join(f"{value.name}: i{value.width}" for value in self.values)
        steps = [self.arithmetic] * 4 + [self.cast, self.cast, self.move, self.choose]
        for _ in range(16):
            self.random.choice([*steps, self.observe, self.observe, self.demand])(self.pick())
        self.text = "\n".join([f"func.func @main({head}) {{", *self.lines, "return\n}\n"])

    def number(self, width: int) -> int:
        near = self.random.choice([0, 0, 2**7, 2**31, 2**32, 2**63])
        return signed(near + self.random.randrange(-3, 4), width)

    def define(self, text: str, width: int, runs: list[int]) -> Value:
        value = Value(f"%{len(self.lines)}", width, [signed(number, width) for number in runs])
        self.lines.append(f"{value.name} = {text}")
        self.values += [value] * (width > 1)
        return value

    def pick(self) -> Value:
        return self.random.choice(self.values[-3:] if self.random.randrange(2) else self.values)

    def partner(self, a: Value) -> Value:
        if self.random.randrange(2):
            return self.random.choice([value for value in self.values if value.width == a.width])
        number = self.number(a.width)
        return self.define(f"arith.constant {number} : i{a.width}", a.width, [number] * RUNS)

    def arithmetic(self, a: Value) -> None:
        b = self.partner(a)
        name, apply = self.random.choice([*RING.items(), *RING.items(), *ORDERED.items()])
        runs = list(map(apply, a.runs, b.runs))
        self.define(f"arith.{name} {a.name}, {b.name} : i{a.width}", a.width, runs)

    def cast(self, a: Value) -> None:
        width = self.random.choice([width for width in WIDTHS if width != a.width])
        name = "trunci" if width < a.width else self.random.choice(["extsi", "extui"])
        runs = [number % 2**a.width for number in a.runs] if name == "extui" else a.runs
        self.define(f"arith.{name} {a.name} : i{a.width} to i{width}", width, runs)

    def move(self, a: Value) -> None:
        pair, kind = f"%pair{len(self.lines)}", f"tensor<2xi{a.width}>"
        b = self.partner(a)
        self.lines.append(f"{pair} = tensor.from_elements {b.name}, {a.name} : {kind}")
        self.define(f"tensor.extract {pair}[%no] : {kind}", a.width, a.runs)

    def compare(self, a: Value) -> Value:
        b = self.partner(a)
        name, holds = self.random.choice(list(ORDERS.items()))
        sign, modulus = self.random.choice([("s", 0), ("s", 0), ("u", 2**a.width)])
        runs = [
            holds(x % modulus, y % modulus) if modulus else holds(x, y)
            for x, y in zip(a.runs, b.runs, strict=True)
        ]
        return self.define(f"arith.cmpi {sign}{name}, {a.name}, {b.name} : i{a.width}", 1, runs)

    def choose(self, a: Value) -> None:
        b, flag, kind = self.partner(a), self.compare(self.pick()), f"i{a.width}"
        runs = [x if taken else y for taken, x, y in zip(flag.runs, a.runs, b.runs, strict=True)]
        arms = (f"{{ scf.yield {value.name} : {kind} }}" for value in (a, b))
        forms = [
            f"arith.select {flag.name}, {a.name}, {b.name} : {kind}",
            f"scf.if {flag.name} -> {kind} {' else '.join(arms)}",
        ]
        self.define(self.random.choice(forms), a.width, runs)

    def demand(self, a: Value) -> None:
        flag = self.compare(a)
        completes = [x and y != 0 for x, y in zip(self.completes, flag.runs, strict=True)]
        if any(completes):
            self.lines.append(f'cf.assert {flag.name}, "demand"')
            self.completes = completes

    def observe(self, a: Value) -> None:
        flag = self.compare(a)
        size, tensor = f"%size{len(self.lines)}", f"%tensor{len(self.lines)}"
        self.lines.append(f"{size} = arith.select {flag.name}, %yes, %no : index")
        self.lines.append(f"{tensor} = tensor.empty({size}) : tensor<?xi1>")
        self.sizes[tensor] = [2 if holds else 1 for holds in flag.runs]

    def allows(self, name: str, type_: str) -> bool:
        runs = zip(self.sizes[name], self.completes, strict=True)
        return all(type_ == f"tensor<{size}xi1>" for size, completes in runs if completes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("infimum", help="the command to test")
    parser.add_argument("--count", type=int, default=1000, help="the number of programs")
    options = parser.parse_args()

    programs = [Program(seed) for seed in range(options.count)]
    done = subprocess.run(
        [options.infimum, "shapes", "--json", "--split-input-file", "-"],
        input="// -----\n".join(program.text for program in programs),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    claims = 0
    answers = done.stdout.split('{"functions"')[1:]
    for program, answer in zip(programs, answers, strict=True):
        for value in json.loads('{"functions"' + answer)["values"]:
            if value["name"] in program.sizes and "?" not in value["type"]:
                claims += 1
                if not program.allows(value["name"], value["type"]):
                    print(f"{program.text}wrong type: {value['name']} is not {value['type']}")
                    return 1
    print(f"{claims} sizes checked in {len(programs)} programs")
    return 0 if claims else 1


if __name__ == "__main__":
    sys.exit(main())
