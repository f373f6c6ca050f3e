"""Writes the programs of large.test: programs.py doubling | chain OP | shapes"""

import sys

SQUARE = "tensor<2x2xf32>"


def calls(depth: int, width: int, leaf: str) -> None:
    for level in range(depth + 1):
        name = f"private @f{level}" if level else "@main"
        print(f"func.func {name}(%v0: {SQUARE}) -> {SQUARE} {{")
        for i in range(width if level < depth else 0):
            print(f"  %v{i + 1} = call @f{level + 1}(%v{i}) : ({SQUARE}) -> {SQUARE}")
        if level == depth:
            print(f'  %v{width} = "{leaf}"(%v0, %v0) : ({SQUARE}, {SQUARE}) -> {SQUARE}')
        print(f"  return %v{width} : {SQUARE}\n}}")


def shapes(count: int) -> None:
    print("func.func @main(" + ", ".join(f"%x{i}: tensor<?xf32>" for i in range(count)) + ") {")
    for i in range(count):
        print(f"  %y{i} = stablehlo.tanh %x{i} : tensor<?xf32>")
    print("  return\n}")


if sys.argv[1] == "doubling":
    calls(100, 2, "stablehlo.dot")
elif sys.argv[1] == "chain":
    calls(200, 1, sys.argv[2])
else:
    shapes(300)
