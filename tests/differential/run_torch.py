"""Compares the rules of the `torch` dialect with real runs of PyTorch's operators.

Each valid call is solved three ways: from static arguments, from arguments with open sizes, and
backward from its results. No answer may contradict the run, and no such call may be refused. Where
PyTorch's `meta` device disagrees with its CPU, the call is passed over.
"""

import argparse
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import warnings
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from multiprocessing import Pool
from pathlib import Path
from random import Random
from typing import IO, Any, NoReturn

import torch
from torch_calls import Tensor, random_arguments, run
from torch_text import PLAIN, Function, exact_type, plain_type, tensor_type

DEFINITIONS = Path(__file__).resolve().parents[2] / "src" / "dialects" / "torch"
FUNCTIONS = {"floordiv": lambda a, b: a // b, "ceildiv": lambda a, b: -(-a // b),
             "mod": lambda a, b: a % b, "min": min, "max": max}


@dataclass
class Sample:
    name: str
    arguments: list[Any]
    results: list[Any] | None  # `None` if PyTorch refuses the call


@dataclass
class Program:
    sample: Sample
    mode: str
    function: Function = field(default_factory=Function)
    truth: dict[str, Tensor] = field(default_factory=dict)  # by the name of a value


def find_operator(name: str) -> Any:
    _, library, packet, *overload = name.split(".")
    try:
        return getattr(getattr(getattr(torch.ops, library), packet), "".join(overload) or "default")
    except (AttributeError, RuntimeError):
        return None


def defined_operators() -> list[str]:
    text = "".join(path.read_text() for path in DEFINITIONS.glob("*.inf"))
    names = sorted(set(re.findall(r"torch\.(?:aten|prims)\.[\w.]+", text)))
    return [name for name in names
            if (operator := find_operator(name)) and "Tensor" in str(operator._schema)]


def sample(name: str, seed: int, count: int) -> Iterator[Sample]:
    """Up to `count` valid calls, and a quarter as many that are not."""
    random, operator, found = Random(f"{seed} {name}"), find_operator(name), Counter[bool]()
    for _ in range(20 * count):
        arguments = random_arguments(random, operator)
        results = run(operator, arguments)
        found[results is None] += 1
        if results is not None or found[True] <= count // 4:
            yield Sample(name, arguments, results)
        if found[False] == count:
            return


def sample_in_child(names: list[str], seed: int, count: int, file: IO[bytes]) -> NoReturn:
    """Writes each name, and then its samples."""
    try:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
        for name in names:
            signal.alarm(2 + count // 40)
            for record in chain([name], sample(name, seed, count)):
                pickle.dump(record, file)
                file.flush()
    finally:
        os._exit(0)


def sample_apart(names: list[str], seed: int, count: int) -> list[Sample]:
    """Some kernels trust their arguments, and crash or never end. A new process then goes on."""
    samples = []
    while names:
        with tempfile.TemporaryFile() as file:
            if not (child := os.fork()):
                sample_in_child(names, seed, count, file)
            os.waitpid(child, 0)
            end = file.seek(0, os.SEEK_END)
            file.seek(0)
            while file.tell() < end:
                if isinstance(record := pickle.load(file), Sample):
                    samples.append(record)
                else:
                    names = names[1:]
    return samples


def sample_all(names: list[str], seed: int, count: int, jobs: int) -> list[Sample]:
    tasks = [(names[job::jobs], seed, count) for job in range(jobs)]
    with Pool(jobs) as pool:
        shares = pool.starmap(sample_apart, tasks)
    return sorted(chain(*shares), key=lambda each: each.name)


def write(each: Sample, mode: str, random: Random) -> Program:
    program, schema = Program(each, mode), find_operator(each.name)._schema
    function = program.function

    def operand(argument: Any, sort: str) -> tuple[str, str]:
        if isinstance(argument, list):
            return function.listed([operand(item, "") for item in argument], sort)
        if not isinstance(argument, Tensor):
            return function.constant(argument)
        sizes = [size if mode == "static" else random.choice([size, "?", "?"])
                 for size in argument.shape]
        is_plain = mode == "backward" and random.random() < 0.3
        value = function.argument(PLAIN if is_plain else tensor_type(sizes, argument.dtype))
        program.truth[value[0]] = argument
        return value

    def result_type(result: Any, sort: str) -> str:
        if isinstance(result, Tensor):
            return exact_type(result) if mode == "backward" else PLAIN
        return "!torch.none" if result is None and each.results else plain_type(sort)

    operands = [operand(argument, str(declared.type))
                for argument, declared in zip(each.arguments, schema.arguments, strict=True)]
    results = each.results or [None] * len(schema.returns)
    types = [result_type(result, str(declared.type))
             for result, declared in zip(results, schema.returns, strict=True)]
    pairs = list(zip(function.call(each.name, operands, types), results, strict=True))
    for value, result in pairs:
        if isinstance(result, Tensor):
            program.truth[value[0]] = result
        elif isinstance(result, list) and result and isinstance(result[0], Tensor):
            items = function.unpack(value, [result_type(item, "") for item in result])
            pairs += zip(items, result, strict=True)
    return program


def solve(infimum: Path, programs: list[Program]) -> list[Any]:
    """For each program its answer, or else its first error."""
    texts = [program.function.text() + "// -----\n" for program in programs]
    starts = [1]
    for text in texts:
        starts.append(starts[-1] + text.count("\n"))
    done = subprocess.run([infimum, "shapes", "--json", "--split-input-file", "-"],
                          input="".join(texts), capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"{infimum} exited with {done.returncode}: {done.stderr[-500:]}")
    answers: list[Any] = ["no answer"] * len(programs)
    for start in re.finditer(r'^\{"functions"', done.stdout, re.MULTILINE):
        answer = json.JSONDecoder().raw_decode(done.stdout, start.start())[0]
        if answer["functions"]:
            answers[bisect(starts, answer["functions"][0]["line"]) - 1] = answer
    for line, message in reversed(re.findall(r":(\d+):\d+: (error.*)", done.stderr)):
        answers[bisect(starts, int(line)) - 1] = message
    return answers


def judge(program: Program, answer: Any) -> tuple[str, str]:
    """A verdict, and its reason."""
    if program.sample.results is None:
        return "refused" if isinstance(answer, str) else "not refused", ""
    if isinstance(answer, str):
        return "false alarm", answer
    names = FUNCTIONS | {f"{name[1:]}_dim{index}": size for name, tensor in program.truth.items()
                         for index, size in enumerate(tensor.shape)}

    def evaluate(formula: str) -> Any:
        try:
            return eval(formula, {"__builtins__": {}}, names)
        except (NameError, ZeroDivisionError):
            return "?"

    for condition in answer["functions"][0]["requires"]:
        if not evaluate(condition):
            return "wrong", f"requires {condition}"
    verdict = "exact", ""
    for value in answer["values"]:
        if not (tensor := program.truth.get(value["name"])):
            continue
        found = re.sub(r"\{(.*?)\}", lambda match: str(evaluate(match[1])), value["type"])
        pattern = (re.escape(found).replace(r"\?", r"\d+").replace(r"\*", r"\[.*\]")
                   .replace("unk", ".+") + ".*")
        reason = f"{value['name']} is {value['type']}, not {exact_type(tensor)}"
        if not re.match(pattern, exact_type(tensor)):
            return "wrong", reason
        if found != exact_type(tensor):
            verdict = "vague", reason
    return verdict


def is_disputed(each: Sample) -> bool:
    return run(find_operator(each.name), each.arguments, "meta") != each.results


def describe(argument: Any) -> str:
    if isinstance(argument, list):
        return f"[{', '.join(map(describe, argument))}]"
    if isinstance(argument, Tensor):
        return exact_type(argument).removeprefix(PLAIN)
    return str(argument)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("infimum", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=40, help="valid calls of each operator")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--only", default="", help="a pattern for the operators' names")
    parser.add_argument("--vague", action="store_true", help="list vague static answers too")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)

    names = [name for name in defined_operators() if re.search(options.only, name)]
    samples = sample_all(names, options.seed, options.count, options.jobs)
    random = Random(options.seed)
    programs = [write(each, mode, random) for each in samples
                for mode in ("static", "open", "backward")[:1 if each.results is None else 3]]

    tally, shown = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for program, answer in zip(programs, solve(options.infimum, programs), strict=True):
        each, (verdict, reason) = program.sample, judge(program, answer)
        is_fault = verdict in ("wrong", "false alarm")
        if is_fault and is_disputed(each):
            verdict, is_fault = "passed over", False
        tally[program.mode, verdict] += 1
        if is_fault or (options.vague and (program.mode, verdict) == ("static", "vague")):
            shown[each.name, verdict] += 1
            if shown[each.name, verdict] <= 2:
                call = each.name + describe(each.arguments)
                print(f"{verdict} ({program.mode}): {call}: {reason}")

    tried = {each.name for each in samples if each.results is not None}
    print(f"{len(tried)} operators had valid calls. These had none:",
          *(name.removeprefix("torch.") for name in names if name not in tried))
    for (mode, verdict), count in sorted(tally.items()):
        print(f"{mode:9}{verdict:12}{count:7}")
    return any(verdict in ("wrong", "false alarm") for _, verdict in tally)


if __name__ == "__main__":
    sys.exit(main())
