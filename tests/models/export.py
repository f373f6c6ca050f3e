"""Exports small JAX models with symbolic sizes, as the lit tests in tests/lit/models/.

Each test expects the results that JAX itself computes. Run this with a Python that has jax:

    python tests/models/export.py
"""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
from jax import export, lax
from jax.extend.mlir import ir
from jax.interpreters import mlir

Array = Any

TESTS = Path(__file__).resolve().parents[1] / "lit" / "models"
ELEMENTS = {"f32": "float32", "i32": "int32", "ui32": "uint32"}


def gru_with_attention(
    tokens: Array, gates: Array, candidate: Array, query: Array
) -> Array:
    """A GRU over time, whose states are pooled by attention."""

    def step(state: Array, token: Array) -> tuple[Array, Array]:
        update, reset = jnp.split(
            jax.nn.sigmoid(jnp.hstack([token, state]) @ gates), 2, axis=1
        )
        proposed = jnp.tanh(jnp.hstack([token, reset * state]) @ candidate)
        state = state + update * (proposed - state)
        return state, state

    _, states = lax.scan(step, jnp.zeros((tokens.shape[0], 4)), tokens.swapaxes(0, 1))
    weights = jax.nn.softmax(states @ query, axis=0)
    return jnp.einsum("tb,tbh->bh", weights, states), weights[1:].T


def convnext_block(images: Array, depthwise: Array, expand: Array) -> Array:
    """A depthwise block, then strided max pooling, then upsampling by repetition."""
    mixed = lax.conv_general_dilated(
        images,
        depthwise,
        (1, 1),
        "SAME",
        dimension_numbers=("NHWC", "HWIO", "NHWC"),
        feature_group_count=4,
    )
    features = images + jax.nn.gelu(mixed @ expand, approximate=False) @ expand.T
    pooled = lax.reduce_window(
        features, -jnp.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), "VALID"
    )
    return pooled, jnp.repeat(pooled, 2, axis=1)


def selective_scan(inputs: Array, kernel: Array, decay: Array) -> Array:
    """A causal convolution, and a linear recurrence that is solved by cumulative sums."""
    padded = jnp.pad(inputs, ((0, 0), (2, 0), (0, 0)))
    length = inputs.shape[1]
    mixed = sum(padded[:, tap : tap + length] * kernel[tap] for tap in range(3))
    exponents = jnp.cumsum(-jax.nn.softplus(mixed)[..., None] * decay, axis=1)
    states = jnp.exp(exponents) * jnp.cumsum(
        mixed[..., None] * jnp.exp(-exponents), axis=1
    )
    return states.reshape(-1, 8), states[:, ::2].sum(-1)


def graph_network(
    nodes: Array, senders: Array, receivers: Array, weights: Array
) -> Array:
    """One round of message passing, with an edge added from each node to itself."""
    loops = jnp.arange(nodes.shape[0])
    senders, receivers = jnp.hstack([senders, loops]), jnp.hstack([receivers, loops])
    messages = jnp.hstack([nodes[senders], nodes[receivers]]) @ weights
    return jax.ops.segment_sum(messages, receivers, nodes.shape[0]), messages


def sampler(seed: Array, logits: Array) -> Array:
    """Draws from the likelier half of a vocabulary, and shortlists candidates approximately."""
    best, positions = lax.top_k(logits, logits.shape[1] // 2)
    key = jax.random.wrap_key_data(seed, impl="rbg")
    choice = jax.random.categorical(key, best)
    shortlist, _ = lax.approx_max_k(logits, logits.shape[1] // 2)
    return jnp.take_along_axis(positions, choice[:, None], axis=1), shortlist


@dataclass(frozen=True)
class Model:
    function: Callable[..., Array]
    arguments: Sequence[str]  # tensor types without their brackets
    sizes: dict[str, int]  # to refine with
    constraints: Sequence[str] = ()


MODELS = [
    Model(
        gru_with_attention,
        ["{b}x{t}x3xf32", "7x8xf32", "7x4xf32", "4xf32"],
        {"b": 2, "t": 5},
    ),
    Model(
        convnext_block,
        ["{b}x{h}x{w}x4xf32", "3x3x1x4xf32", "4x8xf32"],
        {"b": 2, "h": 8, "w": 11},
        ["h >= 3", "w >= 3"],
    ),
    Model(selective_scan, ["{b}x{t}x4xf32", "3x4xf32", "4x2xf32"], {"b": 3, "t": 7}),
    Model(
        graph_network, ["{n}x4xf32", "{e}xi32", "{e}xi32", "8x5xf32"], {"n": 9, "e": 14}
    ),
    Model(sampler, ["4xui32", "{b}x{2*v}xf32"], {"b": 3, "v": 10}),
]


def specification(argument: str, scope: Any) -> Any:
    *sizes, element = argument.split("x")
    shape = export.symbolic_shape(
        ", ".join(size.strip("{}") for size in sizes), scope=scope
    )
    return jax.ShapeDtypeStruct(shape, ELEMENTS[element])


def type_text(value: Any) -> str:
    sizes = [
        f"{size}x" if isinstance(size, int) else f"{{{size}}}x" for size in value.shape
    ]
    element = next(name for name, dtype in ELEMENTS.items() if dtype == value.dtype)
    return f"tensor<{''.join(sizes)}{element}>"


def at_sizes(value: Any, sizes: dict[str, int]) -> Any:
    """The value with its symbolic sizes worked out."""
    names = {"floordiv": operator.floordiv, "mod": operator.mod, **sizes}
    return jax.ShapeDtypeStruct(
        [eval(str(size), names) for size in value.shape], value.dtype
    )


def types_text(values: Sequence[Any]) -> str:
    return ", ".join(map(type_text, values))


def point_text(sizes: dict[str, int]) -> str:
    return ",".join(f"{name}={size}" for name, size in sizes.items())


def options(values: Sequence[Any]) -> str:
    return " ".join(f"--arg '{type_text(value)}'" for value in values)


def module_text(exported: Any) -> str:
    """Without locations, and with only the gist of each assertion's message."""
    module = ir.Module.parse(exported.mlir_module(), mlir.make_ir_context())
    text = module.operation.get_asm(enable_debug_info=False)
    return re.sub(r'(error_message = ")[^.]*\. ([^"]*?)\. Using[^"]*', r"\1\2", text)


def test_text(model: Model) -> str:
    scope = export.SymbolicScope(model.constraints)
    arguments = [specification(argument, scope) for argument in model.arguments]
    exported = export.export(jax.jit(model.function), platforms=["cpu"])(*arguments)
    points = [model.sizes, {name: 3 * size + 1 for name, size in model.sizes.items()}]
    results = [
        [at_sizes(value, point) for value in exported.out_avals] for point in points
    ]
    static_arguments = [at_sizes(value, model.sizes) for value in arguments]
    lines = [
        f"// {model.function.__doc__}",
        "// Written by tests/models/export.py.",
        "",
        f"// JAX gives {types_text(exported.out_avals)}.",
        f"// RUN: infimum shapes --json %s {options(arguments)} \\",
        f"// RUN:   | results_at.py {' '.join(map(point_text, points))} | FileCheck %s",
        *(f"// CHECK: {types_text(values)}" for values in results),
        "",
        f"// RUN: infimum refine %s {options(static_arguments)} \\",
        "// RUN:   | FileCheck %s --check-prefix=STATIC --implicit-check-not='?' \\",
        "// RUN:       --implicit-check-not=real_dynamic --implicit-check-not=@stablehlo.dynamic",
        "// STATIC: @main",
        *(
            f"// STATIC-SAME: {type_text(value)} {{jax.result_info"
            for value in results[0]
        ),
        "",
    ]
    return "\n".join([*lines, module_text(exported)])


def main() -> None:
    for model in MODELS:
        (TESTS / f"{model.function.__name__}.mlir").write_text(test_text(model))


if __name__ == "__main__":
    main()
