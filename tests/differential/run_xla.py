"""Compares random JAX exports with what `infimum refine` makes of them, under XLA."""

import campaign
import jax
from jax_programs import generate
from programs import Broken, Run
from refinement import Output, Suite
from xla import UNSPECIALISED, execute


def excuse(output: Output, run: Run, refusal: Broken) -> str | None:
    """StableHLO checks assertions last, so a type that rests on one may refuse the sizes first."""
    if refusal.kind == UNSPECIALISED and not (run.completes and run in output.request.runs):
        return "runs that break an assertion or the flags' promise, and are refused"
    return None


if __name__ == "__main__":
    sources = ["jax_programs.py", "bounded_programs.py", "xla.py"]
    turns = [["partial", "assume"], ["partial", "size"]]
    suite = Suite("xla", jax.__version__, sources, 1, turns, generate, execute, excuse)
    campaign.main(suite, __doc__)
