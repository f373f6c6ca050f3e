/* older_spellings.c - what earlier versions of the bundled dialects wrote, and what it is now. */
#include "verifier/older_spellings.h"

// clang-format off
#define RENAMED(ops, version, now)      {ops, OLDER_NAME, NULL, 0, version, now}
#define HAS(ops, word, version, now)    {ops, OLDER_ATTRIBUTE, word, 0, version, now}
#define QUOTES(ops, word, version, now) {ops, OLDER_STRING, word, 0, version, now}
#define WIDE(ops, word, version, now)   {ops, OLDER_I64, word, 0, version, now}
#define LACKS(ops, word, version, now)  {ops, OLDER_NO_KEYWORD, word, 0, version, now}
#define NEEDS(ops, word, version, now)  {ops, OLDER_NO_ATTRIBUTE, word, 0, version, now}
#define TAKES(ops, count, version, now) {ops, OLDER_OPERANDS, NULL, count, version, now}
#define DENSE(ops, version, now)        {ops, OLDER_DENSE, NULL, 0, version, now}
// clang-format on

/* Each is an upper bound: no later release wrote the spelling. */
#define MLIR(last) "MLIR " #last " or earlier"
#define TOSA "TOSA 0.80 or earlier"
#define STABLEHLO "StableHLO before 1.0"

const struct older_spelling older_spellings[] = {
    /* The standard dialect */
    RENAMED("func builtin.func", MLIR(14), "it is now 'func.func'"),
    RENAMED("std.return std.call std.call_indirect", MLIR(14), "it is now in the dialect 'func'"),
    RENAMED("br cond_br switch assert std.br std.cond_br std.switch std.assert", MLIR(14),
            "it is now in the dialect 'cf'"),
    RENAMED("std.constant addi addf subi subf muli mulf divf negf cmpi cmpf select index_cast "
            "sitofp fptosi",
            MLIR(14), "it is now in the dialect 'arith'"),
    RENAMED("alloc dealloc load store subview", MLIR(14), "it is now in the dialect 'memref'"),
    RENAMED("std.*", MLIR(14),
            "the ops of 'std' are now in 'arith', 'cf', 'func', 'math', 'memref' and 'tensor'"),
    RENAMED("loop.for loop.if loop.parallel loop.yield", MLIR(11),
            "it is now in the dialect 'scf'"),

    /* Scalars */
    RENAMED("arith.maxf", MLIR(17), "it is now 'arith.maximumf'"),
    RENAMED("arith.minf", MLIR(17), "it is now 'arith.minimumf'"),
    RENAMED("math.abs", MLIR(15), "it is now 'math.absf'"),

    /* Tensors and buffers */
    RENAMED("linalg.init_tensor", MLIR(15), "it is now 'tensor.empty'"),
    RENAMED("linalg.pad_tensor", MLIR(14), "it is now 'tensor.pad'"),
    RENAMED("linalg.tensor_expand_shape", MLIR(14), "it is now 'tensor.expand_shape'"),
    RENAMED("linalg.tensor_collapse_shape", MLIR(14), "it is now 'tensor.collapse_shape'"),
    RENAMED("linalg.tensor_reshape", MLIR(14),
            "it is now 'tensor.expand_shape' or 'tensor.collapse_shape'"),
    RENAMED("linalg.indexed_generic", MLIR(14), "it is now 'linalg.generic' with 'linalg.index'"),
    RENAMED("linalg.elemwise_unary linalg.elemwise_binary", MLIR(21),
            "it is now 'linalg.elementwise'"),
    RENAMED("linalg.matmul_transpose_a linalg.matmul_transpose_b", MLIR(21),
            "it is now 'linalg.matmul' with 'indexing_maps'"),
    RENAMED("linalg.batch_matmul_transpose_a linalg.batch_matmul_transpose_b", MLIR(21),
            "it is now 'linalg.batch_matmul' with 'indexing_maps'"),
    RENAMED("linalg.matmul_unsigned", MLIR(19),
            "it is now 'linalg.matmul' with 'cast = #linalg.type_fn<cast_unsigned>'"),
    LACKS("linalg.fill", "outs", MLIR(14), "it is now 'linalg.fill ins(...) outs(...)'"),
    RENAMED("tensor.pack", MLIR(20), "it is now 'linalg.pack'"),
    RENAMED("tensor.unpack", MLIR(20), "it is now 'linalg.unpack'"),
    LACKS("tensor.expand_shape memref.expand_shape", "output_shape", MLIR(18),
          "the result's sizes now follow as 'output_shape [...]'"),
    NEEDS("tensor.expand_shape memref.expand_shape", "static_output_shape", MLIR(18),
          "the result's sizes are now in 'static_output_shape', with an operand for each '?'"),
    RENAMED("memref.tensor_load", MLIR(14), "it is now 'bufferization.to_tensor'"),
    RENAMED("memref.buffer_cast", MLIR(14), "it is now 'bufferization.to_buffer'"),
    RENAMED("memref.tensor_store", MLIR(17),
            "it is now 'bufferization.materialize_in_destination'"),
    RENAMED("bufferization.to_memref", MLIR(20), "it is now 'bufferization.to_buffer'"),
    LACKS("bufferization.to_tensor", "to", MLIR(19),
          "both types are now written, as 'memref<...> to tensor<...>'"),
    RENAMED("scf.foreach_thread", MLIR(16), "it is now 'scf.forall'"),

    /* Vectors */
    RENAMED("vector.extractelement", MLIR(21), "it is now 'vector.extract'"),
    RENAMED("vector.insertelement", MLIR(21), "it is now 'vector.insert'"),
    RENAMED("vector.splat", MLIR(21), "it is now 'vector.broadcast'"),
    LACKS("vector.extract", "from", MLIR(17),
          "both types are now written, as 'f32 from vector<...>'"),

    /* TOSA */
    HAS("tosa.reshape", "new_shape", TOSA,
        "'new_shape' is now an operand, from 'tosa.const_shape'"),
    HAS("tosa.slice", "start", TOSA,
        "'start' and 'size' are now operands, from 'tosa.const_shape'"),
    HAS("tosa.tile", "multiples", TOSA, "'multiples' is now an operand, from 'tosa.const_shape'"),
    TAKES("tosa.resize", 1, TOSA,
          "'scale', 'offset' and 'border' are now operands, from 'tosa.const_shape'"),
    NEEDS("tosa.const tosa.const_shape", "values", TOSA, "'value' is now 'values'"),
    NEEDS("tosa.clamp", "min_val", TOSA, "the limits are now 'min_val' and 'max_val'"),
    TAKES("tosa.mul", 2, TOSA, "the shift is now a third operand, a tensor<1xi8>"),
    TAKES("tosa.pad", 2, TOSA,
          "the padding now comes from 'tosa.const_shape', and a third operand is the pad value"),
    TAKES("tosa.transpose", 2, TOSA, "'perms' is now an attribute, an array<i32>"),
    TAKES("tosa.conv2d tosa.conv3d tosa.depthwise_conv2d tosa.transpose_conv2d", 3, TOSA,
          "the two zero points are now operands, and 'acc_type' is required"),
    TAKES("tosa.matmul", 2, TOSA, "the two zero points are now operands"),
    TAKES("tosa.avg_pool2d tosa.negate", 1, TOSA, "the two zero points are now operands"),
    TAKES("tosa.rescale", 1, TOSA,
          "the multiplier, the shift and the two zero points are now operands"),
    RENAMED("tosa.fully_connected", TOSA, "it is now written with 'tosa.conv2d' or 'tosa.matmul'"),
    RENAMED("tosa.div tosa.int_div", TOSA, "it is now 'tosa.intdiv'"),
    RENAMED("tosa.reduce_prod", TOSA, "it is now 'tosa.reduce_product'"),
    WIDE("tosa.*", "axis", TOSA, "'axis' is now an i32"),
    QUOTES("tosa.*", "nan_mode", MLIR(21), "the mode now has no quotes: 'nan_mode = PROPAGATE'"),
    QUOTES("tosa.*", "rounding_mode", MLIR(21),
           "the mode now has no quotes: 'rounding_mode = SINGLE_ROUND'"),
    QUOTES("tosa.resize", "mode", MLIR(21), "the mode now has no quotes: 'mode = BILINEAR'"),

    /* StableHLO and MHLO */
    DENSE("stablehlo.* chlo.*", STABLEHLO,
          "'dense<[1, 2]> : tensor<2xi64>' is now 'array<i64: 1, 2>'"),
    QUOTES("mhlo.compare", "comparison_direction", "an earlier MHLO",
           "'\"EQ\"' is now '#mhlo<comparison_direction EQ>'"),
    RENAMED("stablehlo.compute_reshape_shape stablehlo.cstr_reshapable chlo.dynamic_reshape",
            STABLEHLO, "it is gone, and 'stablehlo.dynamic_reshape' takes the whole shape"),
    RENAMED("stablehlo.trace", STABLEHLO, "it is gone, and nothing has taken its place"),
    {0},
};
