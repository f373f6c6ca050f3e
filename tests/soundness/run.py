#!/usr/bin/env python3
"""Checks Infimum's answers on random programs against runs of those programs."""

import argparse
import json
import random
import re
import shlex
import subprocess
import sys
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from core import Core
from hlo import Hlo
from operations import Tensor
from reader import read_functions

from interpreter import Run, fits

BATCH = 50
RUNS = 6
STEPS = 120
MARKER = "// -----\n"
FUNCTIONS = {
    "floordiv": lambda a, b: a // b,
    "ceildiv": lambda a, b: -(-a // b),
    "mod": lambda a, b: a % b,
}
Sizes = dict[str, int]


@cache
def compiled(expression: str) -> CodeType:
    return compile(expression, expression, "eval")


def evaluate(expression: str, sizes: Sizes) -> int:
    """Sizes and conditions are spelled as in Python. One that divides by zero is no size."""
    try:
        return int(eval(compiled(expression), FUNCTIONS, sizes))
    except ZeroDivisionError:
        return -1


@cache
def dimensions(type_: str) -> list[str]:
    return [size.strip("{}") for size in re.findall(r"(\{[^}]*\}|\d+|\?)x", type_)]


def describes(type_: str, shape: tuple[int, ...], sizes: Sizes) -> bool:
    return type_.startswith("tensor<*") or fits(
        shape, [None if size == "?" else evaluate(size, sizes) for size in dimensions(type_)]
    )


class Setting(NamedTuple):
    """What a batch shares: a flavour, the shapes of @main's three tensors, and flags."""

    flavour: type[Core] | type[Hlo]
    shapes: list[list[str]]
    solving: list[str]
    refining: list[str]


def choose_setting(batch: int) -> Setting:
    source = random.Random(batch)
    shapes = [[f"main_{i}_dim{d}" for d in range(rank)] for i, rank in ((2, 2), (3, 2), (4, 1))]
    flags = []
    choices = source.choice([[], ["a", "b", "c", "2", "2*a", "b + 1"], list("122234")])
    if choices:
        shapes = [[source.choice(choices) for _ in shape] for shape in shapes]
        for index, shape in enumerate(shapes, 2):
            sizes = "".join(f"{size}x" if size.isdigit() else f"{{{size}}}x" for size in shape)
            flags += ["--arg", f"{index}=tensor<{sizes}f32>"]
    refining = source.choice([[], [], [], ["--no-clone"], ["--keep-signatures"]])
    return Setting(Hlo if batch % 3 == 2 else Core, shapes, flags, refining)


class Trial(NamedTuple):
    sizes: Sizes
    arguments: list[Any]
    run: Run


@dataclass
class Case:
    seed: int
    text: str
    trials: list[Trial]
    faults: list[str] = field(default_factory=list)

    def completed(self) -> Iterator[Trial]:
        return (trial for trial in self.trials if isinstance(trial.run.outcome, list))


def make_case(seed: int, setting: Setting) -> Case:
    generator = setting.flavour(seed)
    case = Case(seed, generator.program(), [])
    functions, below = read_functions(case.text), generator.below
    names = sorted(set(re.findall(r"[a-z]\w*", str(setting.shapes))))
    for _ in range(RUNS):
        usual, odds = below(4), generator.random.random()
        sizes = {name: usual if generator.chance(odds) else below(5) for name in names}
        tensors = [Tensor(tuple(evaluate(size, sizes) for size in s)) for s in setting.shapes]
        arguments = [below(4), below(2), *tensors]
        case.trials.append(Trial(sizes, arguments, Run(functions, arguments, STEPS)))
    return case


class Answer(NamedTuple):
    """For one part of a file. Lines count from the part's start."""

    output: str
    errors: list[Any]


def ask(command: list[str], texts: list[str]) -> list[Answer]:
    flags = ["-", "--split-input-file", "--diagnostics=json"]
    done = subprocess.run(
        command + flags, input=MARKER.join(texts), capture_output=True, text=True, check=False
    )
    if done.returncode not in (0, 1):
        if len(texts) > 1:
            return [ask(command, [text])[0] for text in texts]
        return [Answer("", [{"code": "crash", "message": done.stderr, "line": 0}])]
    starts = [0, *accumulate(text.count("\n") + 1 for text in texts)]
    errors: list[list[Any]] = [[] for _ in texts]
    for diagnostic in map(json.loads, done.stderr.splitlines()):
        if diagnostic["severity"] == "error":
            part = bisect_right(starts, diagnostic["line"]) - 1
            for place in [diagnostic, *diagnostic["notes"]]:
                place["line"] = place.get("line", 0) - starts[part]
            errors[part].append(diagnostic)
    pieces = re.split(r'^(?=\{"functions"|// -----)', done.stdout, flags=re.MULTILINE)
    outputs = (piece.removeprefix(MARKER).strip() for piece in pieces if "{" in piece)
    return [Answer("" if found else next(outputs) + "\n", found) for found in errors]


class Checker:
    def __init__(self, infimum: str, oracle: str | None) -> None:
        self.infimum = infimum
        self.oracle = oracle
        self.totals: Counter[str] = Counter()

    def check_errors(self, case: Case, errors: list[Any]) -> None:
        """No completed run passes the op of an error, by way of the calls that its notes name."""
        for error in errors:
            message = f"line {error['line']}: [{error['code']}] {error['message']}"
            if error["code"] == "crash":
                case.faults.append(message)
            calls = {note["line"] for note in error.get("notes", []) if "call" in note["message"]}
            calls &= {n for n, line in enumerate(case.text.split("\n"), 1) if " = @" in line}
            for trial in case.completed():
                if any(
                    calls <= set(stack) and any(op.line == error["line"] for op in block.ops)
                    for block, stack in trial.run.visits
                ):
                    case.faults.append(f"false alarm, {message}, on {trial.arguments}")

    def check_shapes(self, case: Case, answer: dict[str, Any]) -> None:
        types = {value["name"]: value["type"] for value in answer["values"]}
        main = answer["functions"][0]
        for sizes, arguments, run in case.completed():
            claims = [(name, types[name], shape) for name, shape in run.shapes]
            for type_, result in zip(main["results"], run.outcome or [], strict=True):
                if isinstance(result, Tensor):
                    claims.append(("a result", type_, result.shape))
            for name, type_, shape in claims:
                if not describes(type_, shape, sizes):
                    case.faults.append(
                        f"wrong type: {name} is {shape}, not {type_}, on {arguments}"
                    )
            for condition in main["requires"]:
                if not evaluate(condition, sizes):
                    case.faults.append(f"wrong requirement: {condition}, on {arguments}")
            self.totals["types checked"] += len(claims)
            self.totals["requirements checked"] += len(main["requires"])

    def check_behaviour(self, case: Case, refined: str) -> None:
        functions = read_functions(refined)
        patterns = functions["main"][0].patterns
        for _, arguments, run in case.trials:
            # Given arguments narrow the signature, but only by inputs on which no run completes.
            is_admitted = all(
                pattern is None or not isinstance(value, Tensor) or fits(value.shape, pattern)
                for pattern, value in zip(patterns, arguments, strict=True)
            )
            if run.outcome is not None and (is_admitted or not isinstance(run.outcome, str)):
                outcome = Run(functions, arguments, STEPS).outcome
                self.totals["refined runs"] += 1
                if outcome != run.outcome:
                    case.faults.append(f"changed: {run.outcome} to {outcome}, on {arguments}")

    def check_with_oracle(self, refined: list[tuple[Case, str]]) -> None:
        done = subprocess.run(
            [str(self.oracle), "--split-input-file"],
            input=MARKER.join(text for _, text in refined),
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode and len(refined) == 1:
            refined[0][0].faults.append(f"refused by the oracle: {done.stderr.splitlines()[0]}")
        elif done.returncode:
            self.check_with_oracle(refined[: len(refined) // 2])
            self.check_with_oracle(refined[len(refined) // 2 :])

    def check_refinement(self, cases: list[Case], setting: Setting) -> None:
        command = [self.infimum, "refine", "--generic", *setting.solving, *setting.refining]
        refined = []
        for case, answer in zip(cases, ask(command, [case.text for case in cases]), strict=True):
            self.check_errors(case, answer.errors)
            self.totals["errors that only refining finds"] += bool(answer.errors)
            if not answer.errors:
                self.check_behaviour(case, answer.output)
                refined.append((case, answer.output))
        if not refined:
            return
        for (case, text), again in zip(refined, ask(command, [t for _, t in refined]), strict=True):
            if again.errors:
                case.faults.append(f"refined program refused: {again.errors[0]['message']}")
            elif again.output != text:
                case.faults.append("refining again changes the program")
        if self.oracle and setting.flavour is Core:
            self.check_with_oracle(refined)

    def check(self, seeds: range, setting: Setting) -> list[Case]:
        cases = [make_case(seed, setting) for seed in seeds]
        command = [self.infimum, "shapes", "--json", *setting.solving]
        accepted = []
        for case, answer in zip(cases, ask(command, [case.text for case in cases]), strict=True):
            self.check_errors(case, answer.errors)
            if not answer.errors:
                self.check_shapes(case, json.loads(answer.output))
                accepted.append(case)
            self.totals["programs"] += 1
            self.totals["programs with errors"] += bool(answer.errors)
            self.totals["completed runs"] += len(list(case.completed()))
            self.totals["failed assertions"] += sum(type(t.run.outcome) is str for t in case.trials)
        if accepted:
            self.check_refinement(accepted, setting)
        return cases


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("infimum", help="the command to test")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first program")
    parser.add_argument("--count", type=int, default=300, help="the number of programs")
    parser.add_argument("--oracle", help="an mlir-opt that must accept what refine writes")
    parser.add_argument("--keep", type=Path, help="a directory for the programs that show faults")
    options = parser.parse_args()

    checker, end = Checker(options.infimum, options.oracle), options.first + options.count
    checker.totals["programs with faults"] = 0
    for batch in range(options.first // BATCH, -(-end // BATCH)):
        setting = choose_setting(batch)
        seeds = range(max(batch * BATCH, options.first), min((batch + 1) * BATCH, end))
        for case in checker.check(seeds, setting):
            if case.faults:
                checker.totals["programs with faults"] += 1
                print(f"seed {case.seed}: {case.faults[0]}", flush=True)
            if case.faults and options.keep:
                flags = shlex.join(setting.solving + setting.refining)
                options.keep.mkdir(parents=True, exist_ok=True)
                (options.keep / f"{case.seed}.mlir").write_text(f"{case.text}// {flags}\n")
    print(", ".join(f"{count} {what}" for what, count in checker.totals.items()))
    return 1 if checker.totals["programs with faults"] or not checker.totals["types checked"] else 0


if __name__ == "__main__":
    sys.exit(main())
