"""JAX's exports, and its binding of MLIR. A refined export must give the original's numbers."""

import dataclasses
import os

import numpy as np
import pytest
from programs import ADD

import infimum

os.environ["XLA_FLAGS"] = "--xla_force_host_platform_device_count=2"
jax = pytest.importorskip("jax")
jnp = jax.numpy


def specs(*shapes, constraints=()):
    scope = jax.export.SymbolicScope(constraints)
    return [
        jax.ShapeDtypeStruct(jax.export.symbolic_shape(shape, scope=scope), np.float32)
        for shape in shapes
    ]


def export(function, *shapes, **options):
    return jax.export.export(jax.jit(function), **options)(*specs(*shapes))


def ramp(*shape):
    return np.linspace(-1, 1, np.prod(shape), dtype=np.float32).reshape(shape)


def shapes_of(avals):
    return [tuple(size if type(size) is int else str(size) for size in a.shape) for a in avals]


def assert_same(refined, original, *args, **kwargs):
    """Also after a round trip through bytes."""
    want = original.call(*args, **kwargs)
    for each in (refined, jax.export.deserialize(refined.serialize())):
        found = each.call(*args, **kwargs)
        jax.tree.map(lambda a, b: np.testing.assert_array_equal(a, b, strict=True), found, want)


@pytest.mark.installed
def test_a_flax_model_is_specialised():
    nn = pytest.importorskip("flax.linen")

    class Encoder(nn.Module):
        @nn.compact
        def __call__(self, ids):
            x = nn.Embed(50, 8)(ids)
            x = x + nn.MultiHeadDotProductAttention(2)(nn.LayerNorm()(x))
            x = nn.Conv(8, (3,), strides=2)(x)
            return {"logits": nn.Dense(5)(x), "pooled": x.mean(1)}

    ids = np.arange(21, dtype=np.int32).reshape(3, 7)
    params = jax.eval_shape(Encoder().init, jax.random.key(0), ids)
    params = jax.tree.map(lambda spec: ramp(*spec.shape), params)
    open_ids = jax.ShapeDtypeStruct(jax.export.symbolic_shape("b, t"), np.int32)
    exported = jax.export.export(jax.jit(Encoder().apply))(params, open_ids)

    logits, _ = infimum.shapes(exported).results
    assert logits.shape == ("b", infimum.Size("ceildiv(t, 2)"), 5)
    refined = infimum.refine(exported, sizes={"b": 3, "t": 7})
    assert isinstance(refined, jax.export.Exported)
    assert shapes_of(refined.out_avals) == [(3, 4, 5), (3, 8)]
    assert "tensor<?" not in refined.mlir_module() and not refined.uses_global_constants
    assert_same(refined, exported, params, ids)
    for args in [(params, ids), (None, ids), {"args[0]": ids}, jax.tree.leaves((params, ids))]:
        assert infimum.refine(exported, args=args).in_avals == refined.in_avals
    with pytest.raises(ValueError, match="Shape mismatch"):
        refined.call(params, ids[:2])
    with pytest.raises(infimum.Error, match="the export's structure"):
        infimum.check(exported, args=(ids, ids))


def test_arguments_are_taken_as_a_call_takes_them():
    nnx = pytest.importorskip("flax.nnx")
    state = {"weight": nnx.Param(ramp(2))}  # a pytree that has a shape and a dtype
    scale = jax.jit(lambda state, x, factor: state["weight"][...] * x[:, None] * factor)
    exported = jax.export.export(scale)(state, *specs("n"), 2.0)
    args = (state, np.ones(3, np.float64), 0.5)
    refined = infimum.refine(exported, args=args)
    assert shapes_of(refined.out_avals) == [(3, 2)]
    np.testing.assert_array_equal(refined.call(*args), exported.call(*args))
    with pytest.raises(infimum.Error, match="does not fit"):
        infimum.check(exported, args=(None, 1.0, None))


def test_sizes_go_by_the_names_in_the_avals():
    exported = export(lambda x: x.T, "n, k")
    renamed = infimum.refine(exported, args=specs("2*k, n"))
    for each in (renamed, renamed.serialize(), infimum.refine(renamed)):
        assert infimum.shapes(each).results[0].shape == ("n", "2*k")
    assert shapes_of(renamed.vjp().in_avals) == [("n", "k"), ("k", "n")]
    refined = infimum.refine(renamed, sizes={"n": 3})
    assert shapes_of(refined.in_avals) == [("2*k", 3)]
    assert_same(infimum.refine(refined, sizes={"k": 1}), exported, ramp(2, 3))
    for size, message in [("a*b", "JAX cannot call"), ('"a b"', "an identifier")]:
        with pytest.raises(infimum.Error, match=message):
            infimum.refine(exported, args=f"tensor<{{{size}}}x2xf32>")


def test_some_sizes_may_stay_open():
    exported = export(lambda x, y: jnp.concatenate([x.ravel(), y[::2]]), "b, t", "b + t")
    refined = infimum.refine(exported, sizes={"b": 4})
    assert shapes_of(refined.in_avals) == [(4, "t"), ("t + 4",)]
    assert_same(refined, exported, ramp(4, 3), ramp(7))
    assert shapes_of(infimum.refine(refined, sizes={"t": 3}).out_avals) == [(16,)]
    with pytest.raises(infimum.Error, match="error.assertion"):
        infimum.refine(exported, args=[ramp(4, 3), ramp(8)])


def test_with_nothing_given_the_avals_stay():
    (spec,) = specs("n", constraints=["n >= 4"])
    exported = jax.export.export(jax.jit(lambda x: x[:4]))(spec)
    refined = infimum.refine(exported)
    assert refined.in_avals == exported.in_avals
    assert infimum.shapes(exported).requires == ("n >= 4",)
    np.testing.assert_array_equal(refined.call(ramp(5)), ramp(5)[:4])


def test_unused_and_keyword_arguments_keep_their_places():
    exported = jax.export.export(jax.jit(lambda unused, *, x: x + 1))(ramp(2), x=ramp(3))
    assert exported.module_kept_var_idx == (1,)
    for each in (exported, exported.serialize()):
        assert infimum.shapes(each).arguments == ("tensor<2xf32>", "tensor<3xf32>")
    assert_same(infimum.refine(exported, args=[ramp(2), ramp(3)]), exported, ramp(2), x=ramp(3))
    for args, message in [({0: ramp(3)}, "0 does not fit"), ({2: ramp(3)}, "no argument 2")]:
        with pytest.raises(infimum.Error, match=message):
            infimum.check(exported, args=args)


def test_every_dtype_is_read_from_serialized_bytes():
    from infimum._serialized import DTYPES

    keys = [jax.random.key(0, impl=impl) for impl in ("threefry2x32", "rbg", "unsafe_rbg")]
    dtypes = [jax.dtypes.float0 if name == "float0" else name for name in DTYPES[: -len(keys)]]
    with jax.enable_x64():
        unused = [jax.ShapeDtypeStruct((2,), dtype) for dtype in dtypes]
        exported = jax.export.export(jax.jit(lambda *_: ()))(*unused, *keys)
    assert infimum.shapes(exported.serialize()).arguments == infimum.shapes(exported).arguments


def test_bytes_that_jax_cannot_read_are_an_error():
    damaged = export(jnp.sin, "n").serialize().replace(b"\3\0\0\0cpu", b"\3\0\0\0\xff\xff\xff")
    with pytest.raises(infimum.Error, match="JAX cannot read"):
        infimum.refine(damaged)


def test_bytes_that_jax_cannot_write_back_are_an_error():
    marked = dataclasses.replace(export(jnp.sin, "n"), nr_devices=0x1234).serialize()
    damaged = marked.replace(b"\x34\x12\0\0", b"\x34\x12\1\0")
    with pytest.raises(infimum.Error, match="JAX cannot write"):
        infimum.refine(damaged)


def test_an_export_with_too_few_results_is_an_error():
    damaged = dataclasses.replace(export(jnp.sin, "n"), out_avals=())
    with pytest.raises(infimum.Error, match="records 0 results, but its program has 1"):
        infimum.refine(damaged, sizes={"n": 3})


def test_random_keys_are_arguments_too():
    key = jax.random.key(1)
    mix = jax.jit(lambda key, x: (key, x * jax.random.key_data(key)[1]))
    exported = jax.export.export(mix)(key, *specs("n"))
    refined = infimum.refine(exported, args=(key, ramp(3)))
    assert shapes_of(refined.out_avals) == [(), (3,)]
    np.testing.assert_array_equal(refined.call(key, ramp(3))[1], ramp(3))


@pytest.mark.parametrize("shape", ["n", "3"])
def test_a_platform_is_chosen(shape):
    def function(x):
        return jax.lax.platform_dependent(x, cpu=jnp.sin, tpu=jnp.cos)

    exported = export(function, shape, platforms=["tpu", "cpu"])
    assert len(infimum.shapes(exported).arguments) == 1
    both = infimum.refine(exported, args=[ramp(3)])
    assert both.platforms == ("tpu", "cpu")
    assert_same(both, exported, ramp(3))
    for choice in ({"platform": "cpu"}, {"sizes": {"_platform_index": 1}, "args": [ramp(3)]}):
        refined = infimum.refine(exported, **choice)
        assert refined.platforms == ("cpu",) and "cosine" not in refined.mlir_module()
        assert_same(refined, exported, ramp(3))
    assert "@main(%arg0: tensor<3xf32>" in infimum.refine(both, platform="cpu", emit="text")
    with pytest.raises(infimum.Error, match="is for tpu, cpu, and not for cuda"):
        infimum.refine(exported, platform="cuda")


def test_shardings_are_kept():
    mesh = jax.sharding.Mesh(jax.devices(), ("d",))
    rows = jax.NamedSharding(mesh, jax.P("d"))
    function = jax.jit(lambda x: x @ x.T, in_shardings=rows, out_shardings=rows)
    exported = jax.export.export(function)(*specs("2*b, 3"))
    refined = infimum.refine(exported, sizes={"b": 2})
    assert refined.nr_devices == 2 and shapes_of(refined.out_avals) == [(4, 4)]
    assert refined.in_shardings_jax(mesh) == exported.in_shardings_jax(mesh)
    x = jax.device_put(ramp(4, 3), rows)
    assert refined.call(x).sharding == exported.call(x).sharding
    assert_same(refined, exported, x)


def test_serialized_bytes_come_back_with_their_gradient():
    exported = export(lambda x: x * x, "n", platforms=["cpu", "tpu"])
    data = exported.serialize(vjp_order=1)
    assert infimum.shapes(bytes(data), args=[ramp(3)]).results == ("tensor<3xf32>",)
    refined = infimum.refine(data, sizes={"n": 3}, platform="cpu")
    assert type(refined) is type(data)
    refined = jax.export.deserialize(refined)
    assert shapes_of(refined.vjp().in_avals) == [(3,), (3,)]
    gradient = jax.grad(lambda x: refined.call(x).sum())(ramp(3))
    np.testing.assert_array_equal(gradient, 2 * ramp(3))
    assert "tensor<3xf32>" in infimum.refine(data, sizes={"n": 3}, emit="text")


def test_a_module_of_a_binding_comes_back_as_one():
    from jax.interpreters import mlir

    with mlir.make_ir_context():
        module = mlir.ir.Module.parse(ADD.replace("arith.addf", "stablehlo.add"))
    for model in (module, module.operation, module.operation.opview):
        refined = infimum.refine(model, args={0: ramp(3)})
        assert type(refined) is type(model) and refined.context is module.context
        assert "-> tensor<3xf32>" in str(refined)
    assert "tensor<?xf32>" in str(module)
