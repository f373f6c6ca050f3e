"""Writes gpt.mlir: GPT-2 in plain JAX, for any batch and length. Run it in this folder."""

from pathlib import Path

import jax
import jax.numpy as jnp

LAYERS, HEADS, WIDTH, WORDS, POSITIONS = 12, 12, 768, 50257, 1024
Weights = dict[str, jax.Array]


def norm(x: jax.Array) -> jax.Array:
    x = x - x.mean(-1, keepdims=True)
    return x * jax.lax.rsqrt((x * x).mean(-1, keepdims=True) + 1e-5)


def attention(x: jax.Array, weights: Weights) -> jax.Array:
    b, t, _ = x.shape
    with jax.named_scope("qkv"):
        q, k, v = jnp.unstack((norm(x) @ weights["qkv"]).reshape(b, t, 3, HEADS, -1), axis=2)
    with jax.named_scope("scores"):
        scores = q.transpose(0, 2, 1, 3) @ k.transpose(0, 2, 3, 1) / 8
    with jax.named_scope("softmax"):
        scores = jax.nn.softmax(jnp.where(jnp.tri(t, dtype=bool), scores, -1e9))
    with jax.named_scope("mix"):
        mixed = (scores @ v.transpose(0, 2, 1, 3)).transpose(0, 2, 1, 3).reshape(x.shape)
    with jax.named_scope("out"):
        return x + mixed @ weights["out"]


def block(x: jax.Array, weights: Weights) -> tuple[jax.Array, None]:
    with jax.named_scope("attention"):
        x = attention(x, weights)
    with jax.named_scope("mlp"):
        with jax.named_scope("up"):
            hidden = jax.nn.gelu(norm(x) @ weights["up"])
        with jax.named_scope("down"):
            return x + hidden @ weights["down"], None


def gpt(tables: Weights, blocks: Weights, ids: jax.Array) -> jax.Array:
    with jax.named_scope("embed"):
        x = tables["words"][ids] + tables["positions"][: ids.shape[1]]
    with jax.named_scope("blocks"):
        x, _ = jax.lax.scan(block, x, blocks)
    with jax.named_scope("head"):
        return norm(x) @ tables["words"].T


def shaped(**shapes: tuple[int, ...]) -> dict[str, jax.ShapeDtypeStruct]:
    return {name: jax.ShapeDtypeStruct(shape, jnp.float32) for name, shape in shapes.items()}


jax.config.update("jax_hlo_source_file_canonicalization_regex", ".*/")
jax.config.update("jax_traceback_in_locations_limit", 1)
sizes = jax.export.symbolic_shape("b, t", constraints=[f"t <= {POSITIONS}"])
exported = jax.export.export(jax.jit(gpt))(
    shaped(words=(WORDS, WIDTH), positions=(POSITIONS, WIDTH)),
    shaped(qkv=(LAYERS, WIDTH, 3 * WIDTH), out=(LAYERS, WIDTH, WIDTH),
           up=(LAYERS, WIDTH, 4 * WIDTH), down=(LAYERS, 4 * WIDTH, WIDTH)),
    jax.ShapeDtypeStruct(sizes, jnp.int32),
)
Path("gpt.mlir").write_text(exported.mlir_module())
