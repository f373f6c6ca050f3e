// StableHLO's rules, in MHLO's spellings.
// RUN: infimum print %s > %t && grep -v '^//' %s | diff -B %t -
// RUN: infimum print %S/../../bytecode/Inputs/mhlo.mlirbc | diff %t -
// RUN: infimum shapes --strict %s --arg 'tensor<{n}x8x3xf32>' | FileCheck %s
// RUN: infimum refine %s --arg 'tensor<2x8x3xf32>' | FileCheck %s --check-prefix STATIC
// CHECK: -> (tensor<4x{n}xf32>, tensor<{n}xf32>, tensor<{n}x8xf32>)
// STATIC: "mhlo.broadcast_in_dim"({{.*}}) <{broadcast_dimensions = dense<0> : tensor<1xi64>}> : (tensor<2xf32>) -> tensor<2x8xf32>
module {
  func.func @main(%arg0: tensor<?x?x3xf32>) -> (tensor<?x?xf32>, tensor<?xf32>, tensor<?x?xf32>) {
    %0 = mhlo.constant dense<1.000000e+00> : tensor<2x3x5xf32>
    %1 = mhlo.constant dense<0.000000e+00> : tensor<f32>
    %2 = mhlo.convolution(%arg0, %0) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<?x?x3xf32>, tensor<2x3x5xf32>) -> tensor<?x?x?xf32>
    %3 = mhlo.reduce(%2 init: %1) applies mhlo.add across dimensions = [2] : (tensor<?x?x?xf32>, tensor<f32>) -> tensor<?x?xf32>
    %4 = "mhlo.transpose"(%3) <{permutation = dense<[1, 0]> : tensor<2xi64>}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
    %5 = mhlo.reduce(%4 init: %1) applies mhlo.maximum across dimensions = [0] : (tensor<?x?xf32>, tensor<f32>) -> tensor<?xf32>
    %6 = "mhlo.get_dimension_size"(%5) <{dimension = 0 : i64}> : (tensor<?xf32>) -> tensor<i32>
    %7 = mhlo.reshape %6 : (tensor<i32>) -> tensor<1xi32>
    %8 = mhlo.constant dense<8> : tensor<1xi32>
    %9 = "mhlo.concatenate"(%7, %8) <{dimension = 0 : i64}> : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %10 = "mhlo.dynamic_broadcast_in_dim"(%5, %9) <{broadcast_dimensions = dense<0> : tensor<1xi64>}> : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
    %11 = "mhlo.rng"(%1, %1, %9) <{rng_distribution = #mhlo.rng_distribution<NORMAL>}> : (tensor<f32>, tensor<f32>, tensor<2xi32>) -> tensor<?x?xf32>
    %12 = mhlo.custom_call @Sharding(%11) {custom_call_schedule = #mhlo<custom_call_schedule LATEST>} : (tensor<?x?xf32>) -> tensor<?x?xf32>
    %13 = mhlo.add %10, %12 : tensor<?x?xf32>
    return %4, %5, %13 : tensor<?x?xf32>, tensor<?xf32>, tensor<?x?xf32>
  }
  func.func private @bundle(!mhlo.async_bundle<tensor<?xf32, #mhlo.type_extensions<bounds = [4]>>, !mhlo.token>)
}
