"""The programs that the benchmarks run on. Each generator takes a size and yields lines."""

from collections.abc import Callable, Iterator

Lines = Iterator[str]
Generator = Callable[[int], Lines]

ACTIVATIONS = "tensor<?x?x64xf32>"
ROWS = "tensor<?x?xf32>"
WEIGHTS = "tensor<64x64xf32>"
SIZE, ONE = "tensor<i32>", "tensor<1xi32>"
VECTOR = "tensor<?xf32>"


def dense_layer(n: int) -> Lines:
    """A projection, a bias and a normalisation, with their sizes computed as JAX computes them."""
    x, a = f"%x{n}", ACTIVATIONS
    yield (f"%d{n} = stablehlo.dot_general {x}, %w, contracting_dims = [2] x [0]"
           f" : ({a}, {WEIGHTS}) -> {a}")
    yield f"%b{n} = stablehlo.reshape %b : ({SIZE}) -> {ONE}"
    yield f"%t{n} = stablehlo.reshape %t : ({SIZE}) -> {ONE}"
    yield (f"%s{n} = stablehlo.concatenate %b{n}, %t{n}, %width, dim = 0"
           f" : ({ONE}, {ONE}, {ONE}) -> tensor<3xi32>")
    yield (f"%c{n} = stablehlo.dynamic_broadcast_in_dim %bias, %s{n}, dims = [2]"
           f" : (tensor<64xf32>, tensor<3xi32>) -> {a}")
    yield f"%a{n} = stablehlo.add %d{n}, %c{n} : {a}"
    yield f"%h{n} = stablehlo.tanh %a{n} : {a}"
    yield (f"%r{n} = stablehlo.reduce(%h{n} init: %zero) applies stablehlo.add"
           f" across dimensions = [2] : ({a}, tensor<f32>) -> {ROWS}")
    yield (f"%e{n} = stablehlo.dynamic_broadcast_in_dim %r{n}, %s{n}, dims = [0, 1]"
           f" : ({ROWS}, tensor<3xi32>) -> {a}")
    yield f"%x{n + 1} = stablehlo.divide %h{n}, %e{n} : {a}"


def stablehlo_model(layers: int) -> Lines:
    a = ACTIVATIONS
    yield f"func.func @main(%x0: {a}, %w: {WEIGHTS}, %bias: tensor<64xf32>) -> {a} {{"
    yield f"%width = stablehlo.constant dense<64> : {ONE}"
    yield "%zero = stablehlo.constant dense<0.0> : tensor<f32>"
    yield f"%b = stablehlo.get_dimension_size %x0, dim = 0 : ({a}) -> {SIZE}"
    yield f"%t = stablehlo.get_dimension_size %x0, dim = 1 : ({a}) -> {SIZE}"
    for n in range(layers):
        yield from dense_layer(n)
    yield f"return %x{layers} : {a}\n}}"


def linalg_model(layers: int) -> Lines:
    t = WEIGHTS
    yield "#same = affine_map<(i, j) -> (i, j)>"
    yield f"func.func @main(%x0: {t}, %w: {t}, %zero: f32) -> {t} {{"
    for n in range(layers):
        yield f"%e{n} = tensor.empty() : {t}"
        yield f"%f{n} = linalg.fill ins(%zero : f32) outs(%e{n} : {t}) -> {t}"
        yield f"%m{n} = linalg.matmul ins(%x{n}, %w : {t}, {t}) outs(%f{n} : {t}) -> {t}"
        yield (f"%x{n + 1} = linalg.generic {{indexing_maps = [#same, #same], iterator_types ="
               f' ["parallel", "parallel"]}} ins(%m{n} : {t}) outs(%e{n} : {t}) {{')
        yield "^bb0(%in: f32, %out: f32):\n%y = arith.maximumf %in, %zero : f32"
        yield f"linalg.yield %y : f32\n}} -> {t}"
    yield f"return %x{layers} : {t}\n}}"


def tosa_model(layers: int) -> Lines:
    static, t = "tensor<1x64x64xf32>", "tensor<?x?x?xf32>"
    yield f"func.func @main(%in: {static}, %w: {static}, %z: tensor<1xf32>) -> {t} {{"
    yield f"%x0 = tosa.abs %in : ({static}) -> {t}"
    for n in range(layers):
        yield (f"%m{n} = tosa.matmul %x{n}, %w, %z, %z"
               f" : ({t}, {static}, tensor<1xf32>, tensor<1xf32>) -> {t}")
        yield f"%r{n} = tosa.reduce_sum %m{n} {{axis = 2 : i32}} : ({t}) -> {t}"
        yield f"%a{n} = tosa.sub %m{n}, %r{n} : ({t}, {t}) -> {t}"
        yield f"%x{n + 1} = tosa.transpose %a{n} {{perms = array<i32: 0, 2, 1>}} : ({t}) -> {t}"
    yield f"return %x{layers} : {t}\n}}"


def unrepeated_model(layers: int) -> Lines:
    """Each layer is one row shorter than the last, so no op is like an earlier one."""
    t, shape = "tensor<?x?xf32>", "!tosa.shape<2>"
    yield f"func.func @main(%x0: tensor<{layers + 1}x64xf32>) -> {t} {{"
    yield f"%start = tosa.const_shape {{values = dense<0> : tensor<2xindex>}} : () -> {shape}"
    for n in range(layers):
        yield (f"%s{n} = tosa.const_shape {{values = dense<[{layers - n}, 64]> : tensor<2xindex>}}"
               f" : () -> {shape}")
        yield (f"%c{n} = tosa.slice %x{n}, %start, %s{n}"
               f" : ({t if n else f'tensor<{layers + 1}x64xf32>'}, {shape}, {shape}) -> {t}")
        yield f"%r{n} = tosa.reduce_sum %c{n} {{axis = 1 : i32}} : ({t}) -> {t}"
        yield f"%x{n + 1} = tosa.sub %c{n}, %r{n} : ({t}, {t}) -> {t}"
    yield f"return %x{layers} : {t}\n}}"


def long_chain(size: int) -> Lines:
    yield f"func.func @main(%0: {VECTOR}) -> {VECTOR} {{"
    for n in range(size):
        yield f"%{n + 1} = math.tanh %{n} : {VECTOR}"
    yield f"return %{size} : {VECTOR}\n}}"


def small_functions(size: int) -> Lines:
    for n in range(size):
        yield f"func.func @f{n}(%x: {VECTOR}) -> {VECTOR} {{"
        yield f"%y = math.tanh %x : {VECTOR}\nreturn %y : {VECTOR}\n}}"


def many_blocks(size: int) -> Lines:
    yield f"func.func @main(%c: i1, %x0: {VECTOR}) -> {VECTOR} {{"
    for n in range(size):
        yield f"cf.cond_br %c, ^b{n}(%x{n} : {VECTOR}), ^end(%x{n} : {VECTOR})"
        yield f"^b{n}(%x{n + 1}: {VECTOR}):"
    yield f"cf.br ^end(%x{size} : {VECTOR})\n^end(%r: {VECTOR}):\nreturn %r : {VECTOR}\n}}"


def many_operands(size: int) -> Lines:
    yield f"func.func @main(%x: {VECTOR}) -> {VECTOR} {{"
    yield (f"%r = tensor.concat dim(0) {', '.join(['%x'] * size)}"
           f" : ({', '.join([VECTOR] * size)}) -> {VECTOR}")
    yield f"return %r : {VECTOR}\n}}"


def deep_calls(size: int) -> Lines:
    for n in range(size):
        yield f"func.func {'private ' if n else ''}@f{n}(%x: {VECTOR}) -> {VECTOR} {{"
        yield f"%y = call @f{n + 1}(%x) : ({VECTOR}) -> {VECTOR}\nreturn %y : {VECTOR}\n}}"
    yield f"func.func private @f{size}({VECTOR}) -> {VECTOR}"


def nested_loops(size: int) -> Lines:
    """Nests of five loops, round a value that grows. The size counts their ops."""
    depth = 5
    yield f"func.func @main(%n: index, %end: index, %x: {VECTOR}) {{"
    for nest in range(size // (2 * depth + 1)):
        for d in range(depth):
            yield (f"%r{nest}_{d} = scf.for %i{d} = %n to %end step %n"
                   f" iter_args(%t{d} = {f'%t{d - 1}' if d else '%x'}) -> {VECTOR} {{")
        yield (f"%r{nest}_{depth} = tensor.concat dim(0) %t{depth - 1}, %x"
               f" : ({VECTOR}, {VECTOR}) -> {VECTOR}")
        for d in range(depth, 0, -1):
            yield f"scf.yield %r{nest}_{d} : {VECTOR}\n}}"
    yield "return\n}"


def distinct_sizes(size: int) -> Lines:
    yield f"func.func @main({', '.join(f'%a{n}: {VECTOR}' for n in range(size + 1))}) {{"
    for n in range(size):
        yield f"%{n} = tensor.concat dim(0) %a{n}, %a{n + 1} : ({VECTOR}, {VECTOR}) -> {VECTOR}"
    yield "return\n}"


def many_errors(size: int) -> Lines:
    yield "func.func @main(%a: tensor<1xf32>) {"
    yield f"%x = tensor.cast %a : tensor<1xf32> to {VECTOR}"
    for n in range(size):
        yield f"%{n} = tensor.cast %x : {VECTOR} to tensor<{n + 2}xf32>"
    yield "return\n}"


GROWTH: dict[str, Generator] = {
    "one long chain": long_chain,
    "small functions": small_functions,
    "blocks in one function": many_blocks,
    "operands of one op": many_operands,
    "a chain of calls": deep_calls,
    "ops in nested loops": nested_loops,
    "distinct symbolic sizes": distinct_sizes,
    "errors": many_errors,
}

TENSORS = 64


def hex_weights(megabytes: int) -> Lines:
    count = megabytes * 2**20 // TENSORS // 8
    digits = "0000803F00000040" * (count // 2)
    for n in range(TENSORS):
        yield f'%{n} = arith.constant dense<"0x{digits}"> : tensor<{count}xf32>'


def decimal_weights(megabytes: int) -> Lines:
    pair = "1.234560e-01, -7.654320e+00"
    pairs = megabytes * 2**20 // TENSORS // (len(pair) + 2)
    numbers = ", ".join([pair] * pairs)
    for n in range(TENSORS):
        yield f"%{n} = arith.constant dense<[{numbers}]> : tensor<{2 * pairs}xf32>"


def resource_weights(megabytes: int) -> Lines:
    count = megabytes * 2**20 // TENSORS // 8
    digits = "0000803F00000040" * (count // 2)
    for n in range(TENSORS):
        yield f"%{n} = arith.constant dense_resource<w{n}> : tensor<{count}xf32>"
    yield "{-# dialect_resources: { builtin: {"
    for n in range(TENSORS):
        yield f'{"," if n else ""} w{n}: "0x04000000{digits}"'
    yield "} } #-}"


WEIGHT_FORMS: dict[str, Generator] = {
    "hexadecimal strings": hex_weights,
    "decimal lists": decimal_weights,
    "`dialect_resources`": resource_weights,
}
