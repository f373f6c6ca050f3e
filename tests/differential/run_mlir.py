"""Compares random programs after MLIR's passes with what `infimum refine` makes of them."""

import re

import campaign
from mlir_pipelines import generate
from mlir_tools import UNLOWERED, execute, transform, version
from programs import Broken, Case, Program, Run, Stopped
from refinement import Output, Suite

# MLIR cannot bufferize some ops on a tensor that is empty by its type, whoever wrote that type.
ON_EMPTY_TENSORS = [
    # A pad or a concat becomes a slice of no elements at the end of its source.
    r"offset \d is out-of-bounds: (\d+) >= \1\s.*tensor\.(pad|concat)",
    r"offset \d is out-of-bounds.*static_sizes = array<i64:[^>]* 0[,>]",
    # The product of 0 and `?` is taken to be static, and then must not be.
    r"must be dynamic if and only if.*: \(memref<(0x\?|\?x0)x",
]


# MLIR's own check of a cast leaves out the strides that the identity layout implies.
TO_IDENTITY = re.compile(
    r"%(\w+) = memref\.cast (%\w+) : (memref<.x.xi32, strided<.*>>) to memref<.x.xi32>$", re.M
)
ROW_CHECK = (
    r"%of_\1:6 = memref.extract_strided_metadata \2 : \3 -> memref<i32>" + ", index" * 5 + "\n"
    r"%fits_\1 = arith.cmpi eq, %of_\1#3, %of_\1#4 : index" + "\n"
    r'cf.assert %fits_\1, "rows lie apart" \g<0>'
)


def is_undefined(program: Program, run: Run) -> bool:
    """Whether one of the run-time checks that MLIR itself can generate stops the run."""
    text = TO_IDENTITY.sub(ROW_CHECK, program.text)
    # Generating checks for some linalg ops crashes MLIR.
    flags = ["--convert-linalg-to-loops", "--generate-runtime-verification"]
    [checked] = transform([text], flags)
    if not isinstance(checked, str):
        return False
    [[outcome]] = execute([Case(program, checked, [run])])
    return isinstance(outcome, Stopped) and outcome != run.outcome


def reaches(program: Program, run: Run, lines: set[int]) -> bool:
    trap = '%never{0} = arith.constant false cf.assert %never{0}, "reached" '
    numbered = enumerate(program.text.splitlines(), 1)
    text = "\n".join(trap.format(n) + line if n in lines else line for n, line in numbered)
    [[outcome]] = execute([Case(program, text, [run])])
    return outcome != run.outcome


def excuse(output: Output, _: Run, refusal: Broken) -> str | None:
    if output.request.flags and any(re.search(p, refusal.message, re.S) for p in ON_EMPTY_TENSORS):
        return "runs left out: MLIR cannot bufferize an op at the given size of 0"
    program = output.program
    if refusal.kind == UNLOWERED and any(is_undefined(program, run) for run in program.runs):
        return "runs left out: MLIR finds the input's undefined behaviour in the output"
    return None


if __name__ == "__main__":
    sources = ["mlir_programs.py", "mlir_pipelines.py", "mlir_tools.py"]
    turns = [["assume"], ["partial"], ["size"], ["partial"]]
    tools = generate, execute, excuse, is_undefined, reaches
    campaign.main(Suite("mlir", version(), sources, 50, turns, *tools), __doc__)
