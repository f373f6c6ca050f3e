"""Specialises a program with StableHLO's passes, and runs it with XLA on the CPU."""

import hashlib
import os
import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import jax
import jax.extend.backend
import numpy as np
from jax._src.interpreters import mlir
from jaxlib import _jax
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo
from jaxlib.mlir.passmanager import PassManager
from programs import DYNAMIC, Broken, Case, Outcome, Run, Stopped, arguments

# The programs are tiny, so nearly all the time goes into compiling them.
os.environ["XLA_FLAGS"] = (
    "--xla_backend_optimization_level=0 --xla_llvm_disable_expensive_passes=true "
    "--xla_cpu_parallel_codegen_split_count=1 --xla_cpu_use_fusion_emitters=false"
)
jax.config.update("jax_platforms", "cpu")
jax.config.update("jax_include_full_tracebacks_in_locations", False)
stablehlo.register_stablehlo_passes()

UNSPECIALISED = "StableHLO cannot specialise the output"
REFUSALS = (ir.MLIRError, RuntimeError, ValueError)
ASSERTION = re.compile(r"error: (Input shapes do not match.*)")
DIVISION = re.compile(r"(%\w+) = stablehlo\.(divide|remainder) (%\S+), (%\S+) : tensor<i32>")
CONSTANT = re.compile(r" *(%\w+) = stablehlo\.constant (.*)")


@cache
def context() -> ir.Context:
    return mlir.make_ir_context()


def run_passes(module: ir.Module, passes: str) -> None:
    PassManager.parse(f"builtin.module({passes})", context()).run(module.operation)


def guard_division(found: re.Match[str]) -> str:
    """Spells out what XLA gives for a divisor of 0, on which StableHLO's folder would crash."""
    result, op, dividend, divisor = found.groups()
    own, types = f"%guard{found.start()}", "tensor<i1>, tensor<i32>"
    by_zero = f"{own}_ones" if op == "divide" else dividend
    return f"""
        {own}_zero = stablehlo.constant dense<0> : tensor<i32>
        {own}_ones = stablehlo.constant dense<-1> : tensor<i32>
        {own} = stablehlo.compare EQ, {divisor}, {own}_zero, SIGNED
            : (tensor<i32>, tensor<i32>) -> tensor<i1>
        {own}_divisor = stablehlo.select {own}, {own}_ones, {divisor} : {types}
        {own}_result = stablehlo.{op} {dividend}, {own}_divisor : tensor<i32>
        {result} = stablehlo.select {own}, {by_zero}, {own}_result : {types}"""


def specialise(text: str, run: Run) -> ir.Module:
    """Does what JAX does before it compiles an export, which includes checking its assertions."""
    module = ir.Module.parse(text, context())
    types = ",".join(a.spell(shape) for a, shape in zip(arguments(text), run.shapes, strict=True))
    run_passes(module, f"stablehlo-refine-arguments{{types='{types}'}}")
    refined = _jax.mlir.refine_polymorphic_shapes(mlir.module_to_bytecode(module))
    return ir.Module.parse(refined, context())


def fingerprint(module: ir.Module) -> bytes:
    """Equal for modules that differ only in locations, names and where their constants stand."""
    constants: dict[str, str] = {}
    digest = hashlib.sha256()
    for line in module.operation.get_asm(assume_verified=True).splitlines():
        if constant := CONSTANT.match(line):
            constants[constant[1]] = constant[2]
        else:
            line = re.sub(r' attributes \{infimum\.signature = "[^"]*"\}', "", line)
            digest.update(re.sub(r"%\w+", lambda m: constants.get(m[0], m[0]), line).encode())
    return digest.digest()


def inputs(text: str, run: Run) -> list[np.ndarray]:
    """Floats are multiples of 1/4, so that most sums are exact."""
    rng = np.random.default_rng(run.data)
    return [
        np.full(shape, run.data, np.int32)
        if argument.element == "i32"
        else (rng.integers(-8, 9, shape) / 4).astype(np.float32)
        for argument, shape in zip(arguments(text), run.shapes, strict=True)
    ]


@dataclass(eq=False)
class Results:
    arrays: list[np.ndarray]
    fingerprint: bytes = field(repr=False)  # Of the module that gave them.

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Results):
            return False
        return len(self.arrays) == len(other.arrays) and all(
            (a.shape, a.dtype) == (b.shape, b.dtype)
            and (
                np.allclose(a, b, rtol=1e-4, atol=1e-4, equal_nan=True)
                if a.dtype.kind == "f"
                else np.array_equal(a, b)
            )
            for a, b in zip(self.arrays, other.arrays, strict=True)
        )


class Runner:
    """Compiles each distinct module once."""

    def __init__(self) -> None:
        self.executables: dict[bytes, Any] = {}

    def outcome(self, text: str, run: Run) -> Results | Stopped | Broken:
        """A module that has already had this run is not compiled again."""
        text = DIVISION.sub(guard_division, text)
        try:
            # What needs no specialising must suit XLA as it stands.
            bounded = "#stablehlo.bounds" in text or not run.sizes
            if bounded or not (DYNAMIC.search(text) or "@shape_assertion" in text):
                module = ir.Module.parse(text, context())
            else:
                module = specialise(text, run)
        except REFUSALS as error:
            if failed := ASSERTION.search(str(error)):
                return Stopped(failed[1])
            return Broken(UNSPECIALISED, str(error))

        key = fingerprint(module)
        for earlier in [run.outcome, *run.known.values()]:
            if isinstance(earlier, Results) and earlier.fingerprint == key:
                return earlier
        backend = jax.extend.backend.get_backend()
        device = backend.devices()[0]
        try:
            if key not in self.executables:
                self.executables[key] = backend.compile_and_load(
                    module, _jax.DeviceList((device,)), _jax.CompileOptions()
                )
            operands = [jax.device_put(x, device) for x in inputs(text, run)]
            return Results([np.array(y) for y in self.executables[key].execute(operands)], key)
        except REFUSALS as error:
            return Broken("XLA refuses the output", str(error))


def execute(cases: list[Case]) -> list[list[Outcome]]:
    runner = Runner()
    return [[runner.outcome(case.text, run) for run in case.runs] for case in cases]
