"""Refines a program in several ways, and judges each output by what the input computes."""

import hashlib
import random
import re
import shlex
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import process
from programs import (
    DYNAMIC,
    Broken,
    Case,
    Outcome,
    Program,
    Run,
    Shape,
    Stopped,
    arguments,
    shapes_at,
)

MODES = ("none", "partial", "static", "size", "assume")
SECONDS = 60


@dataclass
class Request:
    """Flags for `refine`, and the runs that keep to what they say."""

    mode: str
    flags: list[str]
    runs: list[Run]
    static: bool = False


@dataclass
class Output:
    program: Program
    request: Request
    text: str
    runs: list[Run] = field(default_factory=list)  # Those that its signature admits.

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(self.text.encode()).digest()


# A suite goes to worker processes, which a lambda cannot.
def never(*_: object) -> bool:
    return False


def always(*_: object) -> bool:
    return True


@dataclass
class Suite:
    """A generator of programs, and the reference tools that run them."""

    name: str
    version: str  # Of the tools.
    sources: list[str]  # The files on which a seed's program and its outcomes depend.
    batch: int  # How many seeds are taken together.
    turns: list[list[str]]  # Seeds take these modes by turns, beside "none" and "static".
    generate: Callable[[list[int]], list[Program]]  # May leave some out.
    execute: Callable[[list[Case]], list[list[Outcome]]]
    excuse: Callable[[Output, Run, Broken], str | None]  # Why a refusal is no fault of the output.
    # Whether a run that seems to complete meets undefined behaviour; whether it reaches some lines.
    is_undefined: Callable[[Program, Run], bool] = never
    reaches: Callable[[Program, Run, set[int]], bool] = always

    def modes(self, seed: int) -> list[str]:
        return ["none", "static", *self.turns[seed % len(self.turns)]]


class Failure(NamedTuple):
    kind: str
    detail: str
    output: Output


@dataclass
class Report:
    counts: Counter[str] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)

    def fail(self, output: Output, kind: str, detail: str) -> None:
        self.failures.append(Failure(kind, detail.strip(), output))


def fits(sizes: Sequence[int | str], shape: Shape) -> bool:
    return all(size in ("?", n, str(n)) for size, n in zip(sizes, shape, strict=True))


def admits(text: str, run: Run) -> bool:
    return all(fits(a.sizes, shape) for a, shape in zip(arguments(text), run.shapes, strict=True))


def requests(program: Program) -> Iterator[Request]:
    rng = random.Random(program.seed)
    declared = arguments(program.text)
    completing = [run for run in program.runs if run.completes]
    regular = [r for r in program.runs if r.shapes == shapes_at(program.dimensions, r.sizes)]

    def typed(shapes: Sequence[Sequence[int | str]]) -> list[str]:
        return [f"--arg={a.spell(shape)}" for a, shape in zip(declared, shapes, strict=True)]

    yield Request("none", [], program.runs)

    stopping = [run for run in program.runs if not run.completes]
    for run in [rng.choice(completing), *stopping[:1]]:
        matching = [other for other in program.runs if other.shapes == run.shapes]
        yield Request("static", typed(run.shapes), matching, static=True)

    if not program.runs[0].sizes:
        return

    # Where nothing in the program ties two sizes, giving only one may rightly show an error.
    run = rng.choice([run for run in regular if run.completes])
    formula = rng.choice([f for shape in program.dimensions for f in shape if not f.isdigit()])
    given = {
        i: [
            n if f == formula or f.isdigit() else "?"
            for f, n in zip(shape, run.shapes[i], strict=True)
        ]
        for i, shape in enumerate(program.dimensions)
        if formula in shape
    }
    if program.names_sizes:
        given = dict([rng.choice(list(given.items()))])
    flags = [f"--arg={i}={declared[i].spell(sizes)}" for i, sizes in given.items()]
    matching = [r for r in program.runs if all(fits(given[i], r.shapes[i]) for i in given)]
    yield Request("partial", flags, matching)

    named = typed([[f if f.isdigit() else f"{{{f}}}" for f in s] for s in program.dimensions])
    sizes = rng.choice([run for run in regular if run.completes]).sizes
    fixed = {name: sizes[name] for name in rng.sample(sorted(sizes), rng.randint(1, len(sizes)))}
    flags = ["--size=" + ",".join(f"{name}={size}" for name, size in fixed.items())]
    matching = [run for run in regular if fixed.items() <= run.sizes.items()]
    yield Request("size", flags if program.names_sizes else named + flags, matching, fixed == sizes)

    name, other = rng.choice(sorted(sizes)), rng.choice(sorted(sizes))
    facts = [f"{name} <= {sizes[name] + rng.randint(0, 1)}", f"{name} >= {sizes[name]}"]
    facts.append(f"mod({name}, 2) == {sizes[name] % 2}")
    if name != other:
        facts.append(f"{name} {'<=' if sizes[name] <= sizes[other] else '>'} {other}")
    fact = rng.choice(facts)
    matching = [run for run in regular if eval(fact, {"mod": int.__mod__}, run.sizes)]
    yield Request("assume", [*named, f"--assume={fact}"], matching)


def command_line(infimum: Path, request: Request, file: str) -> str:
    return shlex.join([str(infimum), "refine", file, *request.flags])


def call(infimum: Path, words: list[str], text: str) -> subprocess.CompletedProcess[str]:
    return process.call([str(infimum), *words, "-"], text, SECONDS)


def is_true_error(suite: Suite, program: Program, runs: list[Run], diagnostics: str) -> bool:
    """An error says that its op fails whenever it runs, so no sound run may pass that op."""
    lines = {int(line) for line in re.findall(r"^<stdin>:(\d+):\d+: error", diagnostics, re.M)}
    return all(
        suite.is_undefined(program, run) or not suite.reaches(program, run, lines) for run in runs
    )


def refine(
    suite: Suite, infimum: Path, program: Program, request: Request, report: Report
) -> Output | None:
    """The output, if there is one to run."""
    done = call(infimum, ["refine", *request.flags], program.text)
    output = Output(program, request, done.stdout)
    must_run = [run for run in request.runs if run.completes]
    if done.returncode == 1 and is_true_error(suite, program, must_run, done.stderr):
        report.counts["programs or sizes rightly refused"] += 1
        return None
    if done.returncode:
        kind = "false alarm" if done.returncode == 1 else "infimum fails"
        report.fail(output, kind, done.stderr or f"status {done.returncode}")
        return None

    report.counts[f"outputs in mode {request.mode}"] += 1
    for code in set(re.findall(r"warning\[[\w-]+\]", done.stderr)):
        report.counts[f"outputs with a {code}"] += 1
    if "warning[budget]" in done.stderr:
        report.fail(output, "a small program spends a budget", done.stderr)
    if request.static and program.becomes_static and must_run:
        report.counts["outputs that must be static"] += 1
        if left := [line for line in output.text.splitlines() if DYNAMIC.search(line)]:
            report.fail(output, "a dynamic size remains", left[0])
    output.runs = [run for run in program.runs if admits(output.text, run)]
    for run in must_run:
        if run not in output.runs and not suite.is_undefined(program, run):
            report.fail(output, "the signature shuts out a run", f"at {run.shapes}")
    return output


def check(infimum: Path, outputs: list[Output], report: Report) -> None:
    """`check` must pass what `refine` wrote. One call says so for most batches."""
    together = "\n// -----\n".join(output.text for output in outputs)
    if call(infimum, ["check", "--split-input-file"], together).returncode:
        for output in outputs:
            if (done := call(infimum, ["check"], output.text)).returncode:
                report.fail(output, "check rejects the output", done.stderr)


def compare(suite: Suite, output: Output, run: Run, report: Report) -> None:
    outcome = run.known[output.digest]
    if isinstance(outcome, Broken):
        if reason := suite.excuse(output, run, outcome):
            report.counts[reason] += 1
        else:
            report.fail(output, outcome.kind, f"at {run.shapes}: {outcome.message}")
        return
    stopped = isinstance(outcome, Stopped)
    if stopped and run not in output.request.runs:
        report.counts["runs that break the flags' promise, and stop"] += 1
        return
    subject = "assertions" if stopped or not run.completes else "results"
    report.counts[f"{subject} compared"] += 1
    if any(0 in shape for shape in run.shapes):
        report.counts[f"{subject} compared with an empty argument"] += 1
    if outcome != run.outcome:
        detail = f"at {run.shapes}\nthe input gives {run.outcome}\nthe output gives {outcome}"
        report.fail(output, f"{subject} differ", detail)


def prepare(suite: Suite, seeds: list[int]) -> list[Program]:
    """The seeds' programs with their outcomes, less those that the reference tools cannot run."""
    programs = suite.generate(seeds)
    found = suite.execute([Case(program, program.text, program.runs) for program in programs])
    for program, outcomes in zip(programs, found, strict=True):
        for run, outcome in zip(program.runs, outcomes, strict=True):
            run.outcome = outcome
        program.runs = [run for run in program.runs if not isinstance(run.outcome, Broken)]
    return [program for program in programs if any(run.completes for run in program.runs)]


def test(
    suite: Suite, infimum: Path, programs: list[Program], modes: Sequence[str] | None
) -> tuple[Report, list[Program]]:
    """Also gives the programs back, with the outcomes of their outputs now known."""
    report = Report()
    outputs = [
        output
        for program in programs
        for request in requests(program)
        if request.mode in (modes or suite.modes(program.seed))
        and (output := refine(suite, infimum, program, request, report))
    ]
    check(infimum, outputs, report)

    new = {
        (output.program.seed, output.digest): Case(output.program, output.text, runs)
        for output in outputs
        if (runs := [run for run in output.runs if output.digest not in run.known])
    }
    found = suite.execute(list(new.values()))
    for ((_, digest), case), outcomes in zip(new.items(), found, strict=True):
        for run, outcome in zip(case.runs, outcomes, strict=True):
            run.known[digest] = outcome

    for output in outputs:
        for run in output.runs:
            compare(suite, output, run, report)
    return report, programs
