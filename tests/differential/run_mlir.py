"""Compares random programs after MLIR's passes with what `infimum refine` makes of them."""

import re

import campaign
from mlir_pipelines import generate
from mlir_tools import execute, version
from programs import Broken, Run
from refinement import Output, Suite

# MLIR cannot bufferize some ops on a tensor that is empty by its type, whoever wrote that type.
ON_EMPTY_TENSORS = [
    # A pad or a concat becomes a slice of no elements at the end of its source.
    r"offset \d is out-of-bounds.*static_sizes = array<i64:[^>]* 0[,>]",
    # The product of 0 and `?` is taken to be static, and then must not be.
    r"must be dynamic if and only if.*: \(memref<(0x\?|\?x0)x",
]


def excuse(output: Output, _: Run, refusal: Broken) -> str | None:
    if output.request.flags and any(re.search(p, refusal.message, re.S) for p in ON_EMPTY_TENSORS):
        return "runs left out: MLIR cannot bufferize an op at the given size of 0"
    return None


if __name__ == "__main__":
    sources = ["mlir_programs.py", "mlir_pipelines.py", "mlir_tools.py"]
    turns = [["assume"], ["partial"], ["size"], ["partial"]]
    campaign.main(Suite("mlir", version(), sources, 50, turns, generate, execute, excuse), __doc__)
