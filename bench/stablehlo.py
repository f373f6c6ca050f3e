"""Times StableHLO's own parser, verifier and refinement in a process that has already started.

Run with a Python that has jaxlib: stablehlo.py FILE TYPE...; prints a JSON object.
"""

import json
import resource
import sys
import time
from pathlib import Path

from jax._src.interpreters import mlir
from jaxlib.mlir import ir, passmanager
from jaxlib.mlir.dialects import stablehlo


def peak_kilobytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def main() -> None:
    stablehlo.register_stablehlo_passes()
    context = mlir.make_ir_context()
    text = Path(sys.argv[1]).read_bytes()
    passes = passmanager.PassManager.parse(
        f"builtin.module(stablehlo-refine-arguments{{types='{','.join(sys.argv[2:])}'}},"
        "stablehlo-refine-shapes,func.func(stablehlo-canonicalize-dynamism))", context)
    before, times = peak_kilobytes(), [time.perf_counter()]
    module = ir.Module.parse(text, context)
    times.append(time.perf_counter())
    passes.run(module.operation)
    times.append(time.perf_counter())
    module.operation.get_asm(assume_verified=True)
    times.append(time.perf_counter())
    print(json.dumps({"parsed": times[1] - times[0], "solved": times[2] - times[0],
                      "printed": times[3] - times[0], "kilobytes": peak_kilobytes() - before}))


if __name__ == "__main__":
    main()
