"""Type inference and shape checking for MLIR, JAX exports and ONNX models.

A model is a path, MLIR text, bytes of any format that the `infimum` command reads, a
`jax.export.Exported`, an `onnx.ModelProto`, or a module of an MLIR Python binding.
The functions that take one share these keywords:

    sizes     fixes named sizes: {"b": 8}
    args      the entry's argument types: a sequence, or a mapping from names or positions.
              Each is text, a Type, anything with a shape and a dtype, or None to leave it.
    assume    facts about named sizes: "t <= 2048"
    entry     the function that those are for; by default `main`, or the only public one
    dialects  definition files to load, as paths or as text
    strict    makes an op that no rule covers an error, and not a warning
"""

from ._answers import Answer, Explanation, Function, Value
from ._commands import check, explain, join, meet, refine, shapes, summary
from ._diagnostics import Diagnostic, Error, ModelWarning
from ._native import VERSION as _VERSION
from ._sizes import Condition, Size
from ._summaries import Summary
from ._types import Type

__version__ = _VERSION
__all__ = [
    "Answer",
    "Condition",
    "Diagnostic",
    "Error",
    "Explanation",
    "Function",
    "ModelWarning",
    "Size",
    "Summary",
    "Type",
    "Value",
    "check",
    "explain",
    "join",
    "meet",
    "refine",
    "shapes",
    "summary",
]

# Tracebacks and pickles then name the package, and not its private modules.
for _name in __all__:
    globals()[_name].__module__ = __name__
