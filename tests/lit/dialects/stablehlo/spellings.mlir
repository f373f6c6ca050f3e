// Spellings that are read, but printed in another way.
// RUN: infimum print %s | FileCheck %s

// CHECK: tensor<?x2xf32, #stablehlo.bounds<7, ?>>
func.func private @bounds(tensor<?x2xf32, #stablehlo.type_extensions<bounds = [7, ?]>>)

// CHECK: #stablehlo.dot<lhs_batching_dimensions = [0], rhs_contracting_dimensions = [2]>
"note.fields"() {a = #stablehlo.dot<rhs_contracting_dimensions = [2], rhs_batching_dimensions = [],
                                    lhs_batching_dimensions = [0],>} : () -> ()

// CHECK: #stablehlo.conv<[b, f]x[i, o]->[f, b]>
"note.raw"() {a = #stablehlo.conv<raw input_feature_dimension = 1, output_batch_dimension = 1,
                                      kernel_output_feature_dimension = 1>} : () -> ()

func.func @window(%x: tensor<1x1x4xf32>) {
  // CHECK: window = {stride = [1], reverse = [false]}
  %0 = stablehlo.convolution(%x, %x) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0],
      window = {reverse = [0], stride = [1],}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> tensor<1x1x1xf32>
  return
}

// RUN: infimum type meet 'tensor<?x?xi8, #stablehlo.bounds<4, 9>>' 'tensor<3x?xi8>' \
// RUN:   'tensor<?x?xi8, #stablehlo.bounds<?, 6>>' | FileCheck %s --check-prefix=MEET
// MEET: tensor<3x?xi8, #stablehlo.bounds<?, 6>>

// RUN: infimum type join 'tensor<?x?xi8, #stablehlo.bounds<4, 9>>' 'tensor<5x?xi8>' \
// RUN:   | FileCheck %s --check-prefix=JOIN
// JOIN: tensor<?x?xi8, #stablehlo.bounds<5, ?>>

// RUN: not infimum type meet 'tensor<?xi8, #stablehlo.bounds<4>>' 'tensor<5xi8>' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NONE
// NONE: different bounds
