"""Programs whose sizes stay open, or whose ops do not repeat. Each takes a count of ops."""

import random
from collections.abc import Iterator

from programs import Generator, Lines, unrepeated_model

IMAGE = "tensor<?x?x?x8xf32>"
KERNEL = "tensor<8x3x3x8xf32>"
MATRIX = "memref<?x?xf32>"
LOOPS = ("n", "h", "w", "c")
PARALLEL = ", ".join(['"parallel"'] * 4)


def broadcasts(ops: int) -> Lines:
    """Each op adds the last result to one of the arguments, of which there is one for ten ops."""
    t, count, choices = "tensor<?x?x?xf32>", ops // 10 + 1, random.Random(0)
    yield f"func.func @main({', '.join(f'%a{n}: {t}' for n in range(count))}) -> {t} {{"
    yield f"%x0 = tosa.abs %a0 : ({t}) -> {t}"
    for n in range(ops):
        yield f"%x{n + 1} = tosa.add %x{n}, %a{choices.randrange(count)} : ({t}, {t}) -> {t}"
    yield f"return %x{ops} : {t}\n}}"


def indexing(stretched: int | None = None) -> str:
    indices = ["0" if d == stretched else loop for d, loop in enumerate(LOOPS)]
    return f"affine_map<({', '.join(LOOPS)}) -> ({', '.join(indices)})>"


def elementwise(result: str, inputs: list[str], sizes: list[str], body: str,
                stretched: int | None = None) -> Lines:
    maps = ", ".join([indexing(stretched)] * len(inputs) + [indexing()])
    yield f"{result}_e = tensor.empty({', '.join(sizes)}) : {IMAGE}"
    yield (f"{result} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{PARALLEL}]}}"
           f" ins({', '.join(inputs)} : {', '.join([IMAGE] * len(inputs))})"
           f" outs({result}_e : {IMAGE}) {{")
    yield f"^bb0({''.join(f'%in{i}: f32, ' for i in range(len(inputs)))}%out: f32):"
    yield f"%y = {body} : f32\nlinalg.yield %y : f32\n}} -> {IMAGE}"


def dimensions(stem: str, value: str) -> Lines:
    for d in range(3):
        yield f"{stem}{d} = tensor.dim {value}, %c{d} : {IMAGE}"


def convolution(result: str, x: str) -> Lines:
    """With its sizes worked out in unsigned arithmetic, as a lowering from TOSA does it."""
    yield from dimensions(f"{result}_d", x)
    for d in (1, 2):
        yield f"{result}_a{d} = arith.subi {result}_d{d}, %c1 : index"
        yield f"{result}_q{d} = arith.divui {result}_a{d}, %c1 : index"
        yield f"{result}_s{d} = arith.addi {result}_q{d}, %c1 : index"
    yield f"{result}_p = tensor.pad {x} low[0, 1, 1, 0] high[0, 1, 1, 0] {{"
    yield "^bb0(%n: index, %h: index, %w: index, %c: index):"
    yield f"tensor.yield %zero : f32\n}} : {IMAGE} to {IMAGE}"
    yield f"{result}_e = tensor.empty({result}_d0, {result}_s1, {result}_s2) : {IMAGE}"
    yield (f"{result} = linalg.conv_2d_nhwc_fhwc ins({result}_p, %k : {IMAGE}, {KERNEL})"
           f" outs({result}_e : {IMAGE}) -> {IMAGE}")


def stretch(result: str, x: str, sizes: str) -> Lines:
    """A branch for each dimension, which repeats it if it is 1. The last value is `{result}2`."""
    for d in range(3):
        value = f"{result}{d}"
        yield from dimensions(f"{value}_d", x)
        yield f"{value}_c = arith.cmpi eq, {value}_d{d}, %c1 : index"
        yield f"{value} = scf.if {value}_c -> {IMAGE} {{"
        wanted = [f"{sizes}{d}" if e == d else f"{value}_d{e}" for e in range(3)]
        yield from elementwise("%wide", [x], wanted, "arith.addf %in0, %zero", d)
        yield f"scf.yield %wide : {IMAGE}\n}} else {{\nscf.yield {x} : {IMAGE}\n}}"
        x = value


def residual_network(ops: int) -> Lines:
    blocks = max(ops // 100, 1)
    yield f"func.func @main(%x0: {IMAGE}, %k: {KERNEL}, %zero: f32) -> {IMAGE} {{"
    for d in range(3):
        yield f"%c{d} = arith.constant {d} : index"
    for n in range(blocks):
        yield from convolution(f"%u{n}", f"%x{n}")
        yield from convolution(f"%v{n}", f"%u{n}")
        yield from dimensions(f"%v{n}_o", f"%v{n}")
        for d in range(3):
            yield f"%m{n}_{d} = arith.maxui %u{n}_d{d}, %v{n}_o{d} : index"
        yield from stretch(f"%l{n}_", f"%x{n}", f"%m{n}_")
        yield from stretch(f"%r{n}_", f"%v{n}", f"%m{n}_")
        yield from elementwise(f"%x{n + 1}", [f"%l{n}_2", f"%r{n}_2"],
                               [f"%m{n}_{d}" for d in range(3)], "arith.addf %in0, %in1")
    yield f"return %x{blocks} : {IMAGE}\n}}"


def tile_product(extents: dict[str, str]) -> Lines:
    types = {}
    for name, (row, column) in {"a": ("i", "k"), "b": ("k", "j"), "c": ("i", "j")}.items():
        shape = "x".join("4" if extents[d] == "4" else "?" for d in (row, column))
        types[name] = f"memref<{shape}xf32, strided<[?, 1], offset: ?>>"
        yield (f"%{name}_tile = memref.subview %{name}[%{row}, %{column}]"
               f" [{extents[row]}, {extents[column]}] [1, 1] : {MATRIX} to {types[name]}")
    for d, extent in extents.items():
        yield f"scf.for %{d}{d} = %c0 to {'%c4' if extent == '4' else extent} step %c1 {{"
    yield f"%x = memref.load %a_tile[%ii, %kk] : {types['a']}"
    yield f"%y = memref.load %b_tile[%kk, %jj] : {types['b']}"
    yield f"%z = memref.load %c_tile[%ii, %jj] : {types['c']}"
    yield "%product = arith.mulf %x, %y : f32\n%sum = arith.addf %z, %product : f32"
    yield f"memref.store %sum, %c_tile[%ii, %jj] : {types['c']}\n}}\n}}\n}}"


def tiled_loops(loops: str, extents: dict[str, str]) -> Iterator[str]:
    """For the first of `loops`, one loop over the whole tiles and one over what is left."""
    if not loops:
        yield from tile_product(extents)
        return
    d = loops[0]
    yield f"scf.for %{d} = %c0 to %{d}_whole step %c4 {{"
    yield from tiled_loops(loops[1:], {**extents, d: "4"})
    yield f"}}\nscf.for %{d} = %{d}_whole to %{d}_end step %c4 {{"
    yield f"%{d}_left = affine.apply affine_map<(d)[s] -> (s - d)>(%{d})[%{d}_end]"
    yield from tiled_loops(loops[1:], {**extents, d: f"%{d}_left"})
    yield "}"


def tiled_matmuls(ops: int) -> Lines:
    yield f"func.func @main(%a: {MATRIX}, %b: {MATRIX}, %c: {MATRIX}) {{"
    for value in (0, 1, 4):
        yield f"%c{value} = arith.constant {value} : index"
    for d, (matrix, index) in {"i": ("a", 0), "j": ("b", 1), "k": ("a", 1)}.items():
        yield f"%{d}_end = memref.dim %{matrix}, %c{index} : {MATRIX}"
        yield f"%{d}_whole = affine.apply affine_map<()[s] -> (s floordiv 4 * 4)>()[%{d}_end]"
    for _ in range(max(ops // 150, 1)):
        yield from tiled_loops("ijk", {})
    yield "return\n}"


# Each with the pass of mlir-opt that it is timed against.
KINDS: dict[str, tuple[Generator, str]] = {
    "TOSA, no two ops with the same shapes": (lambda ops: unrepeated_model(ops // 4),
                                              "--tosa-infer-shapes"),
    "TOSA broadcasts of open sizes": (broadcasts, "--tosa-infer-shapes"),
    "a residual network in linalg, with open sizes": (residual_network, "--canonicalize"),
    "tiled and peeled matmuls": (tiled_matmuls, "--canonicalize"),
}
