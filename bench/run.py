"""Prints the tables of docs/performance.md.

run.py INFIMUM [speed] [open] [torch] [growth] [weights] [cores]

mlir-opt-22 is used if it is installed, and StableHLO if $JAX_PYTHON names a Python with jaxlib.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import open_sizes
import programs
from llama import llama

Command = Sequence[str | Path]
Row = Sequence[str]

STATIC = ["tensor<8x128x64xf32>", programs.WEIGHTS, "tensor<64xf32>"]
INFER_TOSA = "--pass-pipeline=builtin.module(func.func(tosa-infer-shapes))"


@dataclass(frozen=True)
class Bench:
    infimum: Path
    folder: Path

    def write(self, name: str, lines: Iterable[str]) -> Path:
        path = self.folder / f"{name}.mlir"
        with path.open("w") as file:
            for line in lines:
                print(line, file=file)
        return path


def run(command: Command, status: int) -> str:
    """Gives standard error. A fast failure must not count as a fast run."""
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode != status:
        sys.exit(f"{command} exited with {done.returncode}: {done.stderr[:500]}")
    return done.stderr


def seconds(command: Command, runs: int = 5, status: int = 0) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        run(command, status)
        times.append(time.perf_counter() - start)
    return min(times)


def megabytes(command: Command, status: int = 0) -> float:
    return int(run(["/usr/bin/time", "-f", "%M", *command], status).split()[-1]) / 1024


def compared(job: str, ours: float, theirs: float | None, unit: str = "ms") -> Row:
    scale = 1000 if unit == "ms" else 1
    if theirs is None:
        return [job, f"{ours * scale:.3g} {unit}", "not installed", ""]
    return [job, f"{ours * scale:.3g} {unit}", f"{theirs * scale:.0f} {unit}",
            f"{theirs / ours:.1f}x"]


def time_stablehlo(model: Path) -> dict[str, float]:
    python = os.environ.get("JAX_PYTHON")
    if not python:
        return {}
    command: Command = [python, "-B", Path(__file__).with_name("stablehlo.py"), model, *STATIC]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(2)]
    return {key: min(each[key] for each in runs) for key in runs[0]}


def speed(bench: Bench) -> Iterator[Row]:
    yield ["Job", "Infimum", "Reference", "Ratio"]
    model = bench.write("stablehlo", programs.stablehlo_model(20_000))
    theirs = time_stablehlo(model)
    refine: Command = [bench.infimum, "refine", model, *(f"--arg={each}" for each in STATIC)]
    symbolic: Command = [bench.infimum, "shapes", model, "--arg=0=tensor<{b}x{t}x64xf32>"]
    yield compared("StableHLO, 200,000 ops: parse and verify",
                   seconds([bench.infimum, "check", "--local", model]), theirs.get("parsed"))
    yield compared("refine to static shapes and print", seconds(refine), theirs.get("printed"))
    yield compared("infer symbolic shapes (reference: static ones)", seconds(symbolic),
                   theirs.get("solved"))
    yield compared("memory to refine", megabytes(refine),
                   theirs["kilobytes"] / 1024 if theirs else None, "MB")
    mlir_opt = shutil.which("mlir-opt-22")
    for job, lines, ours, flags, runs in [
        ("linalg, 120,000 ops: parse, verify and print", programs.linalg_model(20_000), "print",
         [], 3),
        ("TOSA, 100,000 ops: refine and print", programs.tosa_model(25_000), "refine",
         [INFER_TOSA], 3),
        ("start-up, on an empty module", iter(["module {}"]), "print", [], 30),
    ]:
        path = bench.write("program", lines)
        yield compared(job, seconds([bench.infimum, ours, path], runs),
                       seconds([mlir_opt, *flags, path], runs) if mlir_opt else None)


def open_kinds(bench: Bench) -> Iterator[Row]:
    yield ["`refine` on 20,000 ops of", "Infimum", "`mlir-opt`", "Ratio"]
    mlir_opt = shutil.which("mlir-opt-22")
    for name, (generator, flag) in open_sizes.KINDS.items():
        path = bench.write("program", generator(20_000))
        yield compared(name, seconds([bench.infimum, "refine", path], 3),
                       seconds([mlir_opt, flag, path], 3) if mlir_opt else None)


def torch(bench: Bench) -> Iterator[Row]:
    yield ["`shapes` on a Llama of", "Infimum", "`mlir-opt` reads its generic form", "Ratio"]
    mlir_opt = shutil.which("mlir-opt-22")
    for ops in (5_000, 50_000, 500_000):
        model, generic = bench.write("llama", llama(ops)), bench.folder / "generic.mlir"
        run([bench.infimum, "print", "--generic", model, "-o", generic], 0)
        reading: Command = ["--allow-unregistered-dialect", "--emit-bytecode", generic]
        yield compared(f"{ops:,} ops", seconds([bench.infimum, "shapes", model]),
                       seconds([mlir_opt, *reading], 2) if mlir_opt else None)


def growth(bench: Bench) -> Iterator[Row]:
    yield ["100,000 of", "Time", "Against 10,000", "Memory", "Against 10,000"]
    kinds = {name: generator for name, (generator, _) in open_sizes.KINDS.items()}
    for name, generator in {**programs.GROWTH, **kinds}.items():
        status = int(generator is programs.many_errors)
        costs = []
        for size in (10_000, 100_000):
            command: Command = [bench.infimum, "refine", bench.write("program", generator(size))]
            costs.append((seconds(command, 3, status), megabytes(command, status)))
        (small_time, small_memory), (large_time, large_memory) = costs
        yield [name, f"{large_time * 1000:.0f} ms", f"{large_time / small_time:.1f}x",
               f"{large_memory:.0f} MB", f"{large_memory / small_memory:.1f}x"]


def weights(bench: Bench) -> Iterator[Row]:
    yield ["1 GB of", "`wc -l`", "`check`", "`refine`", "Memory to refine"]
    for name, generator in programs.WEIGHT_FORMS.items():
        path = bench.write("weights", generator(1024))
        commands: list[Command] = [["wc", "-l", path], [bench.infimum, "check", path],
                                   [bench.infimum, "refine", path]]
        yield [name, *(f"{seconds(command, 2):.2f} s" for command in commands),
               f"{megabytes(commands[-1]):.0f} MB"]
        path.unlink()


def cores(bench: Bench) -> Iterator[Row]:
    yield ["`check` on 40 files of 20,000 ops", "Time"]
    files = [bench.write("model", programs.stablehlo_model(2_000))] * 40
    for jobs in (1, os.cpu_count()):
        yield [f"`-j {jobs}`",
               f"{seconds([bench.infimum, 'check', f'-j{jobs}', *files]) * 1000:.0f} ms"]


def main() -> None:
    tables = {"speed": speed, "open": open_kinds, "torch": torch, "growth": growth,
              "weights": weights, "cores": cores}
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[2:] or tables:
            for index, row in enumerate(tables[name](Bench(Path(sys.argv[1]), Path(folder)))):
                print(f"| {' | '.join(row)} |", flush=True)
                if not index:
                    print("|---" * len(row) + "|")
            print()


if __name__ == "__main__":
    main()
