#!/usr/bin/env python3
"""Compares Infimum with ONNX's and onnxruntime's shape inference, against real runs.

Each tool gets a model without its stored types, and writes `value_info`. onnxruntime then runs the
model at the given sizes. A value is right if its stored shape gives the real one at those sizes.
Needs the packages onnx, onnxruntime and sympy.
"""

import argparse
import ast
import logging
import math
import operator
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnxruntime.tools.symbolic_shape_infer import SymbolicShapeInference

Sizes = Mapping[str, int]

OPERATIONS: dict[Any, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    "floordiv": operator.floordiv,
    "ceildiv": lambda a, b: -(-a // b),
    "mod": operator.mod,
    "floor": math.floor,
    "ceiling": math.ceil,
    "min": min,
    "max": max,
}


def evaluate(formula: ast.expr, sizes: Sizes) -> Fraction:
    """In Infimum's syntax or SymPy's. Raises KeyError for a name that has no size."""
    match formula:
        case ast.Name(id=name) | ast.Constant(value=str(name)):
            return Fraction(sizes[name])
        case ast.Constant(value=int(number) | float(number)):
            return Fraction(number)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -evaluate(operand, sizes)
        case ast.BinOp(left=left, op=op, right=right):
            return Fraction(OPERATIONS[type(op)](evaluate(left, sizes), evaluate(right, sizes)))
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return Fraction(OPERATIONS[name.lower()](*(evaluate(x, sizes) for x in arguments)))
    raise KeyError(formula)


def size_of(dimension: Any, sizes: Sizes) -> Fraction | None:
    if dimension.HasField("dim_value") or dimension.dim_param in sizes:
        return Fraction(sizes.get(dimension.dim_param, dimension.dim_value))
    try:
        return evaluate(ast.parse(dimension.dim_param, mode="eval").body, sizes)
    except (KeyError, SyntaxError, ZeroDivisionError):
        return None


def verdict(stored: Any, shape: tuple[int, ...], sizes: Sizes) -> str:
    if stored is None or not stored.HasField("shape"):
        return "vague"
    found = [size_of(dimension, sizes) for dimension in stored.shape.dim]
    pairs = zip(found, shape, strict=False)
    if len(found) != len(shape) or any(n not in (None, real) for n, real in pairs):
        return "wrong"
    return "vague" if None in found else "right"


def load_bare(path: Path) -> onnx.ModelProto:
    model = onnx.load(path)
    del model.graph.value_info[:]
    for output in model.graph.output:
        if output.type.HasField("tensor_type"):
            output.type.tensor_type.ClearField("shape")
    for i, value in enumerate(model.graph.input):
        for d, dimension in enumerate(value.type.tensor_type.shape.dim):
            if not dimension.HasField("dim_value") and not dimension.dim_param:
                dimension.dim_param = f"arg{i}_dim{d}"
    return model


def real_shapes(model: onnx.ModelProto, sizes: Sizes) -> dict[str, tuple[int, ...]]:
    """Of the tensors that nodes other than constants give."""
    probed = onnx.ModelProto()
    probed.CopyFrom(model)
    nodes = [node for node in model.graph.node if node.op_type != "Constant"]
    names = [name for node in nodes for name in node.output if name]
    listed = {output.name for output in model.graph.output}
    probed.graph.output.extend(onnx.ValueInfoProto(name=n) for n in names if n not in listed)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(probed.SerializeToString(), options)
    types = {value.name: value.type.tensor_type for value in model.graph.input}
    inputs = {}
    for name in (value.name for value in session.get_inputs()):
        shape = [int(size_of(dimension, sizes) or 0) for dimension in types[name].shape.dim]
        dtype = onnx.helper.tensor_dtype_to_np_dtype(types[name].elem_type)
        inputs[name] = np.full(shape, "a" if dtype.kind == "O" else 1, dtype)
    results = zip(names, session.run(names, inputs), strict=True)
    return {name: value.shape for name, value in results if isinstance(value, np.ndarray)}


def with_infimum(model: onnx.ModelProto, command: str) -> onnx.ModelProto:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.onnx"
        onnx.save(model, path)
        subprocess.run([command, "refine", path, "-o", path], check=True)
        return onnx.load(path)


def with_onnxruntime(model: onnx.ModelProto) -> onnx.ModelProto:
    """Where it gives up, what it has found until then counts."""
    inference = SymbolicShapeInference(2**31 - 1, True, False, 0)
    inference._preprocess(model)
    try:
        while inference.run_:
            inference._infer_impl()
        inference._update_output_from_vi()
    except Exception:  # It has no error of its own.
        pass
    return inference.out_mp_


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--size", default="", help="as in batch=2,seq=7; any other size is 3")
    parser.add_argument("--infimum", default="build/infimum")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    onnxruntime.set_default_logger_severity(4)
    given = {k: int(n) for k, n in (pair.split("=") for pair in options.size.split(",") if pair)}
    tools: dict[str, Callable[[onnx.ModelProto], onnx.ModelProto]] = {
        "Infimum": lambda model: with_infimum(model, options.infimum),
        "ONNX": lambda model: onnx.shape_inference.infer_shapes(model, data_prop=True),
        "onnxruntime": with_onnxruntime,
    }
    print("| Model | Values |", " | ".join(f"{name}: right, wrong" for name in tools), "|")
    print("|---|---|---|---|---|")
    for path in options.models:
        model = load_bare(path)
        shapes = [value.type.tensor_type.shape for value in model.graph.input]
        sizes = {d.dim_param: 3 for shape in shapes for d in shape.dim if d.dim_param} | given
        truth = real_shapes(model, sizes)
        cells = []
        for tool in tools.values():
            graph = tool(model).graph
            stored = {v.name: v.type.tensor_type for v in (*graph.output, *graph.value_info)}
            counts = Counter(verdict(stored.get(n), shape, sizes) for n, shape in truth.items())
            cells.append(f"{counts['right']}, {counts['wrong']}")
        print(f"| {path.stem} | {len(truth)} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
