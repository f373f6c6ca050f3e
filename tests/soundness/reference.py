#!/usr/bin/env python3
"""Checks the interpreter against mlir-runner, on the runs of random programs that complete.

Programs with unranked tensors or branches between blocks are skipped: MLIR cannot bufferize them.
"""

import argparse
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from core import Core
from operations import Datum, Tensor
from run import BATCH, Case, choose_setting, make_case

BUFFERIZING = [
    "bufferize-function-boundaries allow-return-allocs-from-loops",
    "unknown-type-conversion=identity-layout-map",
    "function-boundary-type-conversion=identity-layout-map",
]
PASSES = [
    "func.func(tosa-to-linalg)",
    "convert-elementwise-to-linalg",
    f"one-shot-bufferize{{{' '.join(BUFFERIZING)}}}",
    "convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand",
    "convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts",
]


def driver(case: Case, result_types: list[str]) -> tuple[str, list[int]]:
    """A function that repeats the completed runs and prints their results, and what it should."""
    lines: list[str] = []
    expected: list[int] = []

    def add(op: str) -> str:
        lines.append(f"%{len(lines)} = {op}")
        return f"%{len(lines) - 1}"

    def index(number: int) -> str:
        return add(f"arith.constant {number} : index")

    def show(value: str, type_: str, datum: Datum) -> None:
        if not isinstance(datum, Tensor):
            lines.append(f"vector.print {value} : {type_}")
            expected.append(datum)
            return
        show(add(f"tensor.rank {value} : {type_}"), "index", len(datum.shape))
        for d, size in enumerate(datum.shape):
            show(add(f"tensor.dim {value}, {index(d)} : {type_}"), "index", size)
        for i, element in enumerate(datum.elements or ()):
            show(add(f"tensor.extract {value}[{index(i)}] : {type_}"), "index", element)

    for _, (depth, flag, *tensors), run in case.completed():
        types = [f"tensor<{'?x' * len(x.shape)}f32>" for x in tensors]
        operands = [index(depth), add(f"arith.constant {flag} : i1")]
        for x, type_ in zip(tensors, types, strict=True):
            operands.append(add(f"tensor.empty({', '.join(map(index, x.shape))}) : {type_}"))
        results = [f"%r{len(lines)}_{i}" for i in range(len(result_types))]
        signature = f"(index, i1, {', '.join(types)}) -> ({', '.join(result_types)})"
        lines.append(f"{', '.join(results)} = call @main({', '.join(operands)}) : {signature}")
        for value, type_, datum in zip(results, result_types, run.outcome or [], strict=True):
            show(value, type_, datum)
    return "\n".join(["func.func @driver() {", *lines, "return", "}"]), expected


def output(command: list[str], text: str) -> str | None:
    try:
        return subprocess.check_output(
            command, input=text, text=True, stderr=subprocess.DEVNULL, timeout=5
        )
    except subprocess.SubprocessError:
        return None


def judge(case: Case, llvm: Path) -> str:
    result_types = re.findall(r"-> \((.*)\), sym_name", case.text)[0].split(", ")
    function, expected = driver(case, result_types)
    if not expected or "tensor<*" in case.text or re.search(r"cf\.(cond_)?br", case.text):
        return "skipped"
    program = case.text.replace("\n", f"\n{function}\n", 1)
    pipeline = f"--pass-pipeline=builtin.module({','.join(PASSES)})"
    lowered = output([str(llvm / "bin/mlir-opt"), pipeline], program)
    if not lowered or "unrealized" in lowered or re.search(r"\b(tensor|memref|tosa)\.", lowered):
        return "not lowered by mlir-opt"
    library = f"--shared-libs={llvm}/lib/libmlir_c_runner_utils.so"
    runner = [str(llvm / "bin/mlir-runner"), "-e", "driver", "--entry-point-result=void", library]
    printed = output(runner, lowered)
    if printed and [int(n) for n in printed.split()] == [n % 2**64 for n in expected]:
        return "agree"
    print(f"seed {case.seed}: mlir-runner gives {printed and printed.split()}, not {expected}")
    return "differ"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--llvm", type=Path, default=Path("/usr/lib/llvm-22"))
    parser.add_argument("--count", type=int, default=1000, help="the number of seeds")
    options = parser.parse_args()
    settings = ((seed, choose_setting(seed // BATCH)) for seed in range(options.count))
    verdicts = Counter(
        judge(make_case(seed, setting), options.llvm)
        for seed, setting in settings
        if setting.flavour is Core
    )
    print(", ".join(f"{count} {what}" for what, count in verdicts.items()))
    return 1 if verdicts["differ"] or not verdicts["agree"] else 0


if __name__ == "__main__":
    sys.exit(main())
