#!/usr/bin/env python3
"""Writes a program that spends one of the solver's budgets, and then guards an op that cannot run.

Usage: past_budget.py BUDGET [--unguarded]

The guard is false, but only what the budget loses can show that.
"""

import sys
from collections.abc import Callable

BUFFER = "memref<3xf32>"
CONSTANTS = "".join(f"%c{n} = arith.constant {n} : index\n" for n in (0, 1, 4))
FAULT = f"%v = memref.load %x[%c4] : {BUFFER}\n"


def guarded(zero: str) -> str:
    if "--unguarded" in sys.argv:
        return FAULT
    return f"%never = arith.cmpi ne, {zero}, %c0 : index\nscf.if %never {{\n{FAULT}}}\n"


def main_function(body: str, arguments: str = "") -> str:
    return f"func.func @main(%x: {BUFFER}{arguments}) {{\n{CONSTANTS}{body}return\n}}\n"


def callee(name: str, body: str, result: str = "%n") -> str:
    signature = f"@{name}(%x: {BUFFER}, %n: index) -> index"
    return f"func.func private {signature} {{\n{CONSTANTS}{body}return {result} : index\n}}\n"


def call(result: str, name: str, argument: str) -> str:
    return f"{result} = func.call @{name}(%x, {argument}) : ({BUFFER}, index) -> index\n"


def chain(innermost: str) -> str:
    links = (callee(f"f{i}", call("%r", f"f{i + 1}", "%n"), "%r") for i in range(200))
    return "".join(links) + callee("f200", innermost)


def depth() -> str:
    return main_function(call("%r", "f0", "%c0") + guarded("%r")) + chain("")


def forsaken() -> str:
    """The function with the fault is called only from dead code, which is too deep to follow."""
    live = call("%r", "f0", "%c0")
    dead = f"%never = arith.constant false\nscf.if %never {{\n{live}}}\n"
    return main_function(live if "--unguarded" in sys.argv else dead) + chain(FAULT)


def counted_calls(start: str, count: int, name: str) -> str:
    return start + "".join(
        f"%n{i + 1} = arith.addi %n{i}, %c1 : index\n" + call(f"%r{i}", name, f"%n{i + 1}")
        for i in range(count)
    )


def contexts() -> str:
    calls = counted_calls(f"%n0 = memref.dim %x, %c0 : {BUFFER}\n", 1100, "same")
    zero = "%zero = arith.subi %r1099, %n1100 : index\n"
    return main_function(calls + zero + guarded("%zero")) + callee("same", "")


def data() -> str:
    """Late calls of a function are followed without the values of arguments that are not sizes."""
    calls = counted_calls("%n0 = arith.constant 0 : index\n", 100, "same")
    zero = "%zero = arith.subi %r99, %n100 : index\n"
    return main_function(calls + zero + guarded("%zero")) + callee("same", "")


def shifted(count: int) -> str:
    """Each trip finds one more of `%a0`, `%a1`, ... to vary."""
    return ", ".join(["%next"] + [f"%a{i}" for i in range(count - 1)])


def trips() -> str:
    types = ", ".join(["index"] * 21)
    arguments = "".join(f"%a{i}: index, " for i in range(20))
    return main_function(
        f"cf.br ^loop({', '.join(['%c0'] * 21)} : {types})\n^loop({arguments}%zero: index):\n"
        "%next = arith.addi %a0, %c1 : index\n"
        f"cf.cond_br %more, ^loop({shifted(20)}, %zero : {types}), ^done\n^done:\n"
        + guarded("%zero"),
        ", %more: i1",
    )


def recursion() -> str:
    signature = f"({BUFFER}, i1, {', '.join(['index'] * 21)}) -> ()"
    arguments = "".join(f"%a{i}: index, " for i in range(20))
    start = f"func.call @again(%x, %more, {', '.join(['%c0'] * 21)}) : {signature}\n"
    return main_function(start, ", %more: i1") + (
        f"func.func private @again(%x: {BUFFER}, %more: i1, {arguments}%zero: index) {{\n"
        f"{CONSTANTS}{guarded('%zero')}%next = arith.addi %a0, %c1 : index\nscf.if %more {{\n"
        f"func.call @again(%x, %more, {shifted(20)}, %zero) : {signature}\n}}\nreturn\n}}\n"
    )


def visits() -> str:
    calls = counted_calls(f"%n0 = memref.dim %x, %c0 : {BUFFER}\n", 500, "long")
    loop = (
        "%zero = scf.for %i = %c0 to %c4 step %c1 iter_args(%same = %c0) -> index {\n"
        "scf.yield %same : index\n}\n"
    )
    padding = "".join(f"%p{i} = arith.constant 0.0 : f32\n" for i in range(1000))
    return main_function(calls + loop + guarded("%zero")) + callee("long", padding)


def variables() -> str:
    wide = f"!wide = tensor<{'?x' * 250}f32>\n"
    sources = "".join(f'%w{i} = "toy.source"() : () -> !wide\n' for i in range(400))
    zero = (
        '%t = "toy.source"() : () -> tensor<?xf32>\n%n = tensor.dim %t, %c0 : tensor<?xf32>\n'
        "%m = tensor.dim %t, %c0 : tensor<?xf32>\n%zero = arith.subi %n, %m : index\n"
    )
    return wide + main_function(sources + zero + guarded("%zero"))


def cases() -> str:
    """The fault is in the default case of a switch that takes its first."""
    listed = "".join(f"case {i} {{\nscf.yield\n}}\n" for i in range(300))
    default = "" if "--unguarded" in sys.argv else FAULT
    switch = f"scf.index_switch %c0\n{listed}default {{\n{default}}}\n"
    return main_function(switch + ("" if default else FAULT))


def late_loss() -> str:
    """In a loop, the guard comes before the call that is not followed."""
    body = guarded("%zero") + call("%r", "f0", "%zero") + "scf.yield %r : index\n"
    loop = f"%l = scf.for %i = %c0 to %c4 step %c1 iter_args(%zero = %c0) -> index {{\n{body}}}\n"
    return main_function(loop) + chain("")


PROGRAMS: list[Callable[[], str]] = [
    depth,
    forsaken,
    contexts,
    data,
    trips,
    recursion,
    visits,
    variables,
    cases,
    late_loss,
]

if __name__ == "__main__":
    print({program.__name__: program for program in PROGRAMS}[sys.argv[1]](), end="")
