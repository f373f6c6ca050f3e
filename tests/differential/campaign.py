"""The command line, worker processes, cache and summary that both runners share."""

import argparse
import hashlib
import multiprocessing
import pickle
import resource
import signal
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any

import refinement
from programs import Program
from refinement import MODES, Failure, Output, Report, Suite, command_line

CPU_SECONDS = 20


def in_time(function: Callable[..., Any], *operands: Any) -> Any:
    """Calls `function`, and ends this process if a library hangs in it."""
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    return function(*operands)


class Campaign:
    def __init__(self, suite: Suite, options: argparse.Namespace, cache: Path) -> None:
        self.suite = suite
        self.options = options
        key = hashlib.sha256(suite.version.encode())
        for name in ["programs.py", *suite.sources]:
            key.update(Path(__file__).with_name(name).read_bytes())
        self.cache = cache / f"{suite.name}-{key.hexdigest()[:12]}"
        self.cache.mkdir(parents=True, exist_ok=True)
        self.local = threading.local()
        self.workers: list[ProcessPoolExecutor] = []
        self.counts: Counter[str] = Counter()
        self.failed: dict[str, set[int]] = {}  # The seeds that show each kind of failure.

    def in_worker(self, function: Callable[..., Any], *operands: Any) -> Any:
        """Calls `function` on the suite in this thread's process. None: it crashed or hung."""
        if not getattr(self.local, "worker", None):
            self.local.worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
            self.workers.append(self.local.worker)
        try:
            return self.local.worker.submit(in_time, function, self.suite, *operands).result()
        except BrokenProcessPool:
            self.local.worker = None
            return None

    def path(self, seed: int) -> Path:
        return self.cache / f"{seed}.pickle"

    def store(self, seed: int, program: Program | None) -> None:
        with tempfile.NamedTemporaryFile(dir=self.cache, delete=False) as partial:
            pickle.dump(program, partial)
        Path(partial.name).replace(self.path(seed))

    def programs(self, seeds: Sequence[int]) -> list[Program]:
        if missing := [seed for seed in seeds if not self.path(seed).exists()]:
            made = {p.seed: p for p in self.in_worker(refinement.prepare, missing) or []}
            for seed in missing:
                self.store(seed, made.get(seed))
        return [p for seed in seeds if (p := pickle.loads(self.path(seed).read_bytes()))]

    def test(self, programs: list[Program], modes: Sequence[str] | None) -> list[Report]:
        """After a crash, tries one program and one mode at a time to find its cause."""
        if answer := self.in_worker(refinement.test, self.options.infimum, programs, modes):
            report, programs = answer
            for program in programs:
                self.store(program.seed, program)
            return [report]
        if len(programs) != 1 or not modes or len(modes) > 1:
            pairs = [(p, mode) for p in programs for mode in modes or self.suite.modes(p.seed)]
            return [report for p, mode in pairs for report in self.test([p], [mode])]
        [program], report = programs, Report()
        request = next(r for r in refinement.requests(program) if r.mode in modes)
        report.fail(Output(program, request, ""), "the output crashes the reference tools", "")
        return [report]

    def batch(self, seeds: Sequence[int]) -> list[Report]:
        programs, report = self.programs(seeds), Report()
        report.counts["programs"] = len(programs)
        report.counts["seeds that the reference tools cannot run"] = len(seeds) - len(programs)
        return [report, *self.test(programs, self.options.modes)]

    def show(self, failure: Failure) -> None:
        program, request = failure.output.program, failure.output.request
        headline = failure.detail.partition("\n")[0][:200]
        print(f"seed {program.seed}, {request.mode}: {failure.kind}: {headline}", flush=True)
        if not self.options.keep:
            return
        folder = self.options.keep / f"{self.suite.name}-{program.seed}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "input.mlir").write_text(program.text)
        if program.origin:
            (folder / "origin.mlir").write_text(program.origin)
        (folder / f"{request.mode}.mlir").write_text(failure.output.text)
        command = command_line(self.options.infimum, request, "input.mlir")
        (folder / f"{request.mode}.txt").write_text(
            f"{command}\n{failure.kind}: {failure.detail}\n"
        )

    def record(self, report: Report) -> None:
        self.counts.update(report.counts)
        shown = set()
        for failure in report.failures:
            seed = failure.output.program.seed
            self.failed.setdefault(failure.kind, set()).add(seed)
            if (place := (seed, failure.output.request.mode)) not in shown:
                shown.add(place)
                self.show(failure)

    def run(self) -> int:
        """Takes further seeds in place of those that give no program."""
        first, count, step = self.options.first, self.options.count, self.suite.batch
        limit = first + 2 * count + 10  # Past it, something is wrong with the tools.
        with ThreadPoolExecutor(self.options.jobs) as threads:
            while (wanted := count - self.counts["programs"]) and first < limit:
                seeds = range(first, first + wanted)
                batches = [seeds[i : i + step] for i in range(0, wanted, step)]
                for reports in threads.map(self.batch, batches):
                    for report in reports:
                        self.record(report)
                first += wanted
        for worker in self.workers:
            worker.shutdown()

        print(f"{self.suite.name}, seeds {self.options.first} to {first - 1}:")
        for what, number in sorted(self.counts.items()):
            print(f"{number:8}  {what}")
        print(f"{len(set().union(*self.failed.values())):8}  programs with a failure")
        for kind, found in sorted(self.failed.items()):
            print(f"{len(found):8}    {kind}: seeds {' '.join(map(str, sorted(found)[:10]))}")
        if wanted or not self.counts["results compared"]:
            print("too few programs could be compared", file=sys.stderr)
            return 1
        return 1 if self.failed else 0


def main(suite: Suite, description: str | None) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("infimum", type=lambda path: Path(path).resolve(), help="the command")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many programs")
    parser.add_argument("--jobs", type=int, default=1, help="how many worker processes")
    parser.add_argument("--modes", nargs="+", choices=MODES, help="refine each program in these")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save each failure here")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="reuse programs and outcomes")
    options = parser.parse_args()
    if options.count < 1 or options.jobs < 1:
        parser.error("--count and --jobs must be positive")
    if not options.infimum.is_file():
        parser.error(f"{options.infimum} is not a file")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A crash is an outcome like any other.
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(Campaign(suite, options, options.cache or Path(scratch)).run())
