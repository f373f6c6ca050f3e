"""Random pipelines of MLIR's passes, written in the transform dialect beside their program."""

import random
import re
import textwrap

from mlir_programs import Source, random_source
from mlir_tools import transform
from programs import Program, Run, shapes_at

HANDLE = "!transform.any_op"
HOISTING = ["loop-invariant-code-motion", "loop-invariant-subset-hoisting"]
ON_ANY = ["canonicalize", "cse", "scf-for-loop-peeling", "scf-for-loop-peeling", HOISTING[0]]
ON_TENSORS = ["resolve-ranked-shaped-type-result-dims", "linalg-fuse-elementwise-ops", *HOISTING]
ON_MEMREFS = ["fold-memref-alias-ops", "expand-strided-metadata", "convert-linalg-to-loops"]
TO_BRANCHES = ["convert-linalg-to-loops", "scf-forall-to-for", "convert-scf-to-cf"]
BUFFERIZE = "one-shot-bufferize"
PAYLOAD = re.compile(r"^  module @payload \{\n(.*?)^  \}$", re.M | re.S)


def choose_passes(rng: random.Random, on_tensors: bool) -> list[str]:
    passes = rng.sample(ON_ANY + ON_TENSORS, rng.randint(0, 4)) if on_tensors else []
    if on_tensors and rng.random() < 0.5:
        return passes
    passes += [BUFFERIZE] * on_tensors + rng.sample(ON_ANY + ON_MEMREFS, rng.randint(0, 3))
    if rng.random() < 0.5:
        passes += TO_BRANCHES + rng.sample(
            ["canonicalize", "cse", "lower-affine"], rng.randint(0, 2)
        )
    return passes


def tile(rng: random.Random, number: int, parallel_loops: int) -> list[str]:
    op, tiled = f"%op{number}", f"%tiled{number}"
    sizes = [rng.randint(1, 4), rng.choice([0, 2, 3])][:parallel_loops]
    match = f"{op} = transform.structured.match attributes {{tile{number}}} in %m0"
    if rng.random() < 0.35:
        how = f"tile_using_forall {op} {rng.choice(['tile_sizes', 'num_threads'])} {sizes}"
        results = 2
    else:
        how, results = f"tile_using_for {op} tile_sizes {sizes}", 1 + sum(map(bool, sizes))
    handles = ", ".join([HANDLE] * results)
    return [
        f"{match} : ({HANDLE}) -> {HANDLE}",
        f"{tiled}:{results} = transform.structured.{how} : ({HANDLE}) -> ({handles})",
    ]


def options(rng: random.Random, name: str) -> str:
    if name != BUFFERIZE:
        return ""
    layout = rng.choice(["identity-layout-map", "fully-dynamic-layout-map"])
    return (
        'with options = {"bufferize-function-boundaries" = true, '
        '"allow-return-allocs-from-loops" = true, '
        f'"function-boundary-type-conversion" = "{layout}"}}'
    )


def schedule(seed: int) -> tuple[Source, list[str], str]:
    """A program, its passes, and a module in which `--transform-interpreter` applies them."""
    rng = random.Random(seed)
    on_tensors = rng.random() < 0.7
    passes = choose_passes(rng, on_tensors)
    # A hoisted tensor.extract may miss its tensor, but the load that it would become may not.
    source = random_source(rng, on_tensors, guards_reads=BUFFERIZE not in passes)

    parent = 'transform.get_parent_op %main {op_name = "builtin.module"}'
    steps = [f"%m0 = {parent} : ({HANDLE}) -> {HANDLE}"]
    for number in rng.sample(range(len(source.tileable)), min(len(source.tileable), 2)):
        if rng.random() < 0.7:
            steps += tile(rng, number, source.tileable[number])
    for i, name in enumerate(passes):
        apply = f'transform.apply_registered_pass "{name}" {options(rng, name)} to %m{i}'
        steps.append(f"%m{i + 1} = {apply} : ({HANDLE}) -> {HANDLE}")
    main = 'transform.structured.match attributes {sym_name = "main"} in %root'
    lines = [
        "module attributes {transform.with_named_sequence} {",
        f"module @payload {{\n{source.text}\n}}",
        f"transform.named_sequence @__transform_main(%root: {HANDLE}) {{",
        f"%main = {main} : ({HANDLE}) -> {HANDLE}",
        *steps,
        "transform.yield\n}\n}\n",
    ]
    return source, passes, "\n".join(lines)


def payload(transformed: str) -> str:
    found = PAYLOAD.search(transformed)
    assert found, transformed
    return textwrap.dedent(found[1])


def choose_runs(seed: int, dimensions: list[list[str]]) -> list[Run]:
    """Some sizes at random, and then those with one of them 1, 0 and different."""
    rng = random.Random(seed)
    names = sorted({formula for shape in dimensions for formula in shape if formula.isalpha()})
    base = {name: rng.randint(2, 7) for name in names}
    chosen = [base, dict.fromkeys(names, 1), {name: rng.randint(0, 5) for name in names}]
    chosen += [base | {name: 0} for name in names] + [base | {"n": rng.randint(1, 9)}]
    distinct = [sizes for i, sizes in enumerate(chosen) if sizes not in chosen[:i]]
    return [Run(sizes, shapes_at(dimensions, sizes)) for sizes in distinct]


def generate(seeds: list[int]) -> list[Program]:
    schedules = [schedule(seed) for seed in seeds]
    transformed = transform([origin for *_, origin in schedules], ["--transform-interpreter"])
    programs = []
    for seed, (source, _, origin), text in zip(seeds, schedules, transformed, strict=True):
        if not isinstance(text, str):
            continue
        runs = choose_runs(seed, source.dimensions)
        program = Program(seed, payload(text), source.dimensions, runs, source.results)
        program.origin = origin

        programs.append(program)
    return programs
