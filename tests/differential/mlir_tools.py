"""Lowers and runs many programs in one call of mlir-opt and one of mlir-runner."""

import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from typing import NamedTuple

import process
from mlir_programs import listed
from programs import Broken, Case, Outcome, Shape, Stopped

MARKER = "// -----\n"
OPT = ["mlir-opt-22", "--mlir-disable-threading", "--mlir-print-local-scope", "--split-input-file"]
LIBRARIES = [f"/usr/lib/llvm-22/lib/libmlir_{name}_utils.so" for name in ("runner", "c_runner")]
# Line buffering keeps what a program printed before it aborted.
RUNNER = ["stdbuf", "-oL", "mlir-runner-22", "--O0", "--entry-point-result=void"]
RUNNER += [f"--shared-libs={library}" for library in LIBRARIES]
TO_LLVM = [
    "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops "
    "function-boundary-type-conversion=fully-dynamic-layout-map",
    *("--convert-bufferization-to-memref", "--convert-linalg-to-loops", "--scf-forall-to-for"),
    *("--expand-strided-metadata", "--lower-affine", "--convert-scf-to-cf", "--arith-expand"),
    *("--convert-to-llvm", "--reconcile-unrealized-casts", "--canonicalize", "--cse"),
]
ELEMENTS = 256  # More than any argument has, so that a speculated read stays inside it.
SIGNALS = [signal.SIGABRT, signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE, signal.SIGILL]
JOB_SECONDS, BATCH_SECONDS = 20, 600
# printMemrefI32 prints a first element even where there is none.
EMPTY = re.compile(r"(sizes = \[(?:0|0, \d+|\d+, 0)\]) data = \[[^a-z]*\]")
SIGNATURE = re.compile(r' attributes \{infimum\.signature = "[^"]*"\}')
END_OF_RUN, END_OF_JOB, STOPPED = "end of run", "end of job", "stopped"
UNLOWERED = "mlir-opt cannot lower the output"

DECLARATIONS = {
    "alarm": "(i32) -> i32",
    "_exit": "(i32)",
    "fork": "() -> i32",
    "free": "(!llvm.ptr)",
    "malloc": "(i64) -> !llvm.ptr",
    "memcpy": "(!llvm.ptr, !llvm.ptr, i64) -> !llvm.ptr",
    "memrefCopy": "(i64, !llvm.ptr, !llvm.ptr)",
    "printI64": "(i64)",
    "printMemrefI32": "(i64, !llvm.ptr)",
    "puts": "(!llvm.ptr)",
    "signal": "(i32, !llvm.ptr) -> !llvm.ptr",
    "wait": "(!llvm.ptr) -> i32",
}


def transform(texts: Sequence[str], flags: Sequence[str]) -> list[str | Broken]:
    """What mlir-opt makes of each text."""
    if not texts:
        return []
    done = process.call([*OPT, *flags], MARKER.join(texts), BATCH_SECONDS)
    parts = done.stdout.split(MARKER)
    if len(texts) == 1:
        return [Broken(UNLOWERED, done.stderr[:3000]) if done.returncode else done.stdout]
    if done.returncode < 0 or len(parts) != len(texts):  # One of them crashed it.
        half = len(texts) // 2
        return transform(texts[:half], flags) + transform(texts[half:], flags)
    pairs = zip(texts, parts, strict=True)
    return [part if part.strip() else transform([text], flags)[0] for text, part in pairs]


def lower(texts: Sequence[str]) -> list[str | Broken]:
    """Each text in the LLVM dialect alone."""
    lowered = transform(texts, TO_LLVM)
    for i, text in enumerate(lowered):
        if isinstance(text, str):
            if left := re.search(r"^ *(%[^=\n]*= )?(?!llvm\.)[a-z_]+\.\w+.*", text, re.M):
                lowered[i] = Broken(UNLOWERED, f"it leaves {left[0]}")
            else:  # Without their signatures, many outputs are one program.
                lowered[i] = SIGNATURE.sub("", text)
    return lowered


class Job(NamedTuple):
    """A lowered program, and the arguments' shapes for each call of its @main."""

    text: str
    results: list[int | str]
    calls: list[list[Shape]]


def result_type(result: int | str) -> str:
    if isinstance(result, int):
        sizes = f"array<{result} x i64>"
        return f"!llvm.struct<(ptr, ptr, i64, {sizes}, {sizes})>"
    return "!llvm.struct<(i64, ptr)>" if result == "*" else result


def return_type(results: list[int | str]) -> str:
    members = listed([result_type(result).removeprefix("!llvm.") for result in results])
    return f"!llvm.struct<({members})>"


def caller(name: str, job: Job) -> str:
    """A function of the arguments' sizes that calls @main and prints its results.

    It follows the input's calling convention, in which a static size is passed as any other is.
    """
    sizes, operands, types, lines = [], [], [], []
    for i, shape in enumerate(job.calls[0]):
        own = [f"%n{i}_{axis}" for axis in range(len(shape))]
        sizes += own
        operands += [f"%a{i}", f"%a{i}", "%zero", *own, *own[1:], "%one"]
        types += ["!llvm.ptr"] * 2 + ["i64"] * (1 + 2 * len(shape))
        lines.append(f"%i{i} = llvm.mlir.constant({7 * i} : i64) : i64")
        lines.append(f"%a{i} = llvm.call @argument(%i{i}) : (i64) -> !llvm.ptr")
    returned = return_type(job.results)
    lines.append(
        f"%r = llvm.call @{name}main({listed(operands)}) : ({listed(types)}) -> {returned}"
    )
    for i, result in enumerate(job.results):
        type = result_type(result)
        lines.append(f"%r{i} = llvm.extractvalue %r[{i}] : {returned}")
        if result == "i32":
            lines.append(f"%w{i} = llvm.sext %r{i} : i32 to i64")
            lines.append(f"llvm.call @printI64(%w{i}) : (i64) -> ()")
            continue
        if result == "*":
            lines.append(f"%rank{i} = llvm.extractvalue %r{i}[0] : {type}")
            lines.append(f"%p{i} = llvm.extractvalue %r{i}[1] : {type}")
        else:
            lines.append(f"%rank{i} = llvm.mlir.constant({result} : i64) : i64")
            lines.append(f"%p{i} = llvm.alloca %one x {type} : (i64) -> !llvm.ptr")
            lines.append(f"llvm.store %r{i}, %p{i} : {type}, !llvm.ptr")
        lines.append(f"llvm.call @printMemrefI32(%rank{i}, %p{i}) : (i64, !llvm.ptr) -> ()")
    return "\n".join([
        f"llvm.func @{name}call({listed([f'{size}: i64' for size in sizes])}) {{",
        "%zero = llvm.mlir.constant(0 : i64) : i64\n%one = llvm.mlir.constant(1 : i64) : i64",
        *lines,
        'llvm.call @end_run() : () -> ()\nllvm.return\n}',
    ])  # fmt: skip


def calls(symbol: str, name: str, job: Job) -> str:
    lines = [f"llvm.func @{symbol}() {{"]
    rows = [[size for shape in call for size in shape] for call in job.calls]
    lines += [f"%c{n} = llvm.mlir.constant({n} : i64) : i64" for n in sorted(set(sum(rows, [])))]
    for row in rows:
        operands, types = listed([f"%c{n}" for n in row]), listed(["i64"] * len(row))
        lines.append(f"llvm.call @{name}call({operands}) : ({types}) -> ()")
    return "\n".join([*lines, "llvm.return\n}"])


def runtime() -> str:
    data = [(i * i + 3 * i) % 17 - 5 for i in range(2 * ELEMENTS)]
    defaults = "\n".join(
        f"%s{n} = llvm.mlir.constant({n} : i32) : i32\n"
        f"llvm.call @signal(%s{n}, %null) : (i32, !llvm.ptr) -> !llvm.ptr"
        for n in map(int, SIGNALS)
    )
    declarations = "\n".join(f"llvm.func @{name}{type}" for name, type in DECLARATIONS.items())
    return f"""{declarations}
llvm.mlir.global internal constant @data(dense<{data}> : tensor<{len(data)}xi32>)
    : !llvm.array<{len(data)} x i32>
llvm.mlir.global internal constant @run_end("{END_OF_RUN}\\00")
llvm.mlir.global internal constant @job_end("{END_OF_JOB}\\00")
llvm.mlir.global internal constant @stop_text("{STOPPED}\\00")

llvm.func @argument(%skip: i64) -> !llvm.ptr {{
  %bytes = llvm.mlir.constant({4 * ELEMENTS} : i64) : i64
  %data = llvm.mlir.addressof @data : !llvm.ptr
  %from = llvm.getelementptr %data[%skip] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %to = llvm.call @malloc(%bytes) : (i64) -> !llvm.ptr
  llvm.call @memcpy(%to, %from, %bytes) : (!llvm.ptr, !llvm.ptr, i64) -> !llvm.ptr
  llvm.return %to : !llvm.ptr
}}

llvm.func @end_run() {{
  %text = llvm.mlir.addressof @run_end : !llvm.ptr
  llvm.call @puts(%text) : (!llvm.ptr) -> ()
  llvm.return
}}

// Takes the place of `abort`, so that a failed assertion differs from a crash.
llvm.func @stop() {{
  %text = llvm.mlir.addressof @stop_text : !llvm.ptr
  llvm.call @puts(%text) : (!llvm.ptr) -> ()
  %zero = llvm.mlir.constant(0 : i32) : i32
  llvm.call @_exit(%zero) : (i32) -> ()
  llvm.unreachable
}}

// Runs %calls in a child, which may stop, crash or hang.
llvm.func @isolate(%calls: !llvm.ptr) {{
  %zero = llvm.mlir.constant(0 : i32) : i32
  %null = llvm.mlir.zero : !llvm.ptr
  %child = llvm.call @fork() : () -> i32
  %inside = llvm.icmp "eq" %child, %zero : i32
  llvm.cond_br %inside, ^child, ^parent
^child:
  {defaults}
  %seconds = llvm.mlir.constant({JOB_SECONDS} : i32) : i32
  llvm.call @alarm(%seconds) : (i32) -> i32
  llvm.call %calls() : !llvm.ptr, () -> ()
  llvm.call @_exit(%zero) : (i32) -> ()
  llvm.unreachable
^parent:
  llvm.call @wait(%null) : (!llvm.ptr) -> i32
  %text = llvm.mlir.addressof @job_end : !llvm.ptr
  llvm.call @puts(%text) : (!llvm.ptr) -> ()
  llvm.return
}}
"""


def link(jobs: Sequence[Job]) -> str:
    """One module of all the jobs, in which each has its own prefix for its symbols."""
    parts, entry = [runtime()], ["llvm.func @main() {"]
    names: dict[str, str] = {}
    own_symbol = re.compile(rf"@(?!(?:{'|'.join(DECLARATIONS)})\b)")
    for i, job in enumerate(jobs):
        if job.text not in names:
            name = names[job.text] = f"p{i}_"
            body = job.text.strip().partition("\n")[2].removesuffix("}")
            body = re.sub(r"^  llvm\.func @\w+.*[^{\n]\n", "", body, flags=re.M)
            body = own_symbol.sub(f"@{name}", body).replace(f"@{name}abort(", "@stop(")
            parts += [body, caller(name, job)]
        parts.append(calls(f"job{i}", names[job.text], job))
        entry.append(f"%f{i} = llvm.mlir.addressof @job{i} : !llvm.ptr")
        entry.append(f"llvm.call @isolate(%f{i}) : (!llvm.ptr) -> ()")
    # Internal functions get no wrappers, and only `optimize_none` makes code generation quick.
    functions = re.sub(
        r"llvm\.func (?:internal )?(@.*?)(?: attributes \{.*\})? \{$",
        r"llvm.func internal \1 attributes {no_inline, optimize_none} {",
        "\n".join(parts),
        flags=re.M,
    )
    return "\n".join([functions, *entry, "llvm.return\n}\n"])


def outcomes(printed: str, count: int) -> list[Outcome]:
    """The calls after one that did not return share its outcome."""
    printed = re.sub(r"Unranked Memref base@ = \S+ | offset = \S+| strides = \[.*?\]", "", printed)
    *finished, rest = printed.split(END_OF_RUN + "\n")
    found = [EMPTY.sub(r"\1", " ".join(text.split())) for text in finished]
    message, stopped, _ = rest.rpartition(STOPPED)
    last = Stopped(message.strip()) if stopped else Broken("the output crashes", rest[:300])
    return found + [last] * (count - len(found))


def run_jobs(jobs: Sequence[Job]) -> list[list[Outcome]]:
    if not jobs:
        return []
    done = process.call(RUNNER, link(jobs), BATCH_SECONDS)
    if not done.returncode:
        printed = done.stdout.split(END_OF_JOB + "\n")[:-1]
        return [outcomes(text, len(job.calls)) for text, job in zip(printed, jobs, strict=True)]
    if len(jobs) == 1:
        refusal = Broken("mlir-runner cannot call the output", done.stderr[:3000])
        return [[refusal] * len(jobs[0].calls)]
    return run_jobs(jobs[: len(jobs) // 2]) + run_jobs(jobs[len(jobs) // 2 :])


def execute(cases: list[Case]) -> list[list[Outcome]]:
    found: list[list[Outcome]] = [[] for _ in cases]
    jobs = []
    for case, text, own in zip(cases, lower([case.text for case in cases]), found, strict=True):
        if isinstance(text, Broken):
            own += [text] * len(case.runs)
            continue
        header = text.partition("llvm.func @main(")[2].partition("\n")[0]
        if f") -> {return_type(case.program.results)}" not in header:
            returned = header.partition(") -> ")[2].removesuffix(" {")
            own += [Broken("the calling convention changes", f"to {returned}")] * len(case.runs)
            continue
        shapes = [run.shapes for run in case.runs]
        groups = [[call] for call in shapes] if "@abort" in text else [shapes]
        jobs += [(own, Job(text, case.program.results, group)) for group in groups]
    for (own, _), results in zip(jobs, run_jobs([job for _, job in jobs]), strict=True):
        own += results
    return found


def version() -> str:
    """Exits if the tools cannot run the runtime, which would make every program look unfit."""
    try:
        subprocess.run(RUNNER, input=link([]), stdout=subprocess.DEVNULL, text=True, check=True)
        return subprocess.check_output([OPT[0], "--version"], text=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"MLIR 22's tools and runtime libraries are needed: {error}")
