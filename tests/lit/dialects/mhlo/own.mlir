// The ops that only MHLO has are printed as jaxlib prints them, and have rules.
// RUN: infimum print %s > %t && grep -v '^//' %s | diff -B %t -
// RUN: infimum shapes --strict %s --arg 'tensor<{n}x8xf32>' --arg 'tensor<{n}x8xui32>' | FileCheck %s
// CHECK: @main({{.*}}) -> (tensor<{n}x8xf32>, tensor<{n}x8xi8>, tensor<{n}x3xi32>, tensor<{n}x8xf32>)
module {
  func.func @main(%arg0: tensor<?x?xf32>, %arg1: tensor<?x?xui32>) -> (tensor<?x?xf32>, tensor<?x?xi8>, tensor<?x?xi32>, tensor<?x?xf32>) {
    %0 = mhlo.acos %arg0 : tensor<?x?xf32>
    %1 = mhlo.erf %0 : tensor<?x?xf32>
    %2 = mhlo.copy %1 : tensor<?x?xf32>
    %3 = mhlo.create_token : !mhlo.token
    %4 = mhlo.add_dependency %2, %3 : (tensor<?x?xf32>, !mhlo.token) -> tensor<?x?xf32>
    %5 = "mhlo.domain"(%4) <{entry_metadata = "", exit_metadata = "", kind = #mhlo<kind sharding>}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
    %6 = "mhlo.stochastic_convert"(%5, %arg1) : (tensor<?x?xf32>, tensor<?x?xui32>) -> tensor<?x?xi8>
    %7:2 = mhlo.topk(%5, k = 3, largest = false) : tensor<?x?xf32> -> (tensor<?x?xf32>, tensor<?x?xi32>)
    %8 = "mhlo.fusion"(%5) <{fusion_kind = #mhlo<fusion_kind kLoop>}> ({
    ^bb0(%arg2: tensor<?x?xf32>):
      %9 = mhlo.negate %arg2 : tensor<?x?xf32>
      mhlo.return %9 : tensor<?x?xf32>
    }) : (tensor<?x?xf32>) -> tensor<?x?xf32>
    mhlo.trace %8, "fused" : tensor<?x?xf32>
    return %5, %6, %7#1, %8 : tensor<?x?xf32>, tensor<?x?xi8>, tensor<?x?xi32>, tensor<?x?xf32>
  }
  func.func @work(%arg0: tensor<4xf32>) -> tensor<4xf32> attributes {execution_thread = "main"} {
    return %arg0 : tensor<4xf32>
  }
  func.func @others(%arg0: tensor<4xf32>, %arg1: tensor<?xindex>, %arg2: tensor<6x4xf32>, %arg3: tensor<3x4x5xf32>, %arg4: tensor<3xi64>, %arg5: tensor<?xf32, #mhlo.type_extensions<bounds = [4]>>) {
    %0 = "mhlo.async_start"(%arg0) <{called_computation = @work, execution_thread = "main"}> : (tensor<4xf32>) -> !mhlo.async_bundle<tensor<4xf32>, tensor<4xf32>>
    %1 = "mhlo.async_update"(%0) : (!mhlo.async_bundle<tensor<4xf32>, tensor<4xf32>>) -> !mhlo.async_bundle<tensor<4xf32>, tensor<4xf32>>
    %2 = "mhlo.async_done"(%1) : (!mhlo.async_bundle<tensor<4xf32>, tensor<4xf32>>) -> tensor<4xf32>
    %3 = mhlo.bitcast %2 : (tensor<4xf32>) -> tensor<2x2xf32>
    %4 = mhlo.xla.rng_get_and_update_state {delta = 1 : i64}
    %5:2 = mhlo.minimum_broadcast_shapes %arg1, %arg1 : tensor<?xindex>, tensor<?xindex> -> tensor<?xindex>, tensor<?xindex>
    %6 = "mhlo.ragged_dot"(%arg2, %arg3, %arg4) <{ragged_dot_dimension_numbers = #mhlo.ragged_dot<dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1]>, lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<6x4xf32>, tensor<3x4x5xf32>, tensor<3xi64>) -> tensor<6x5xf32>
    %7:2 = "mhlo.scan"(%arg2, %arg0) <{dimension = 0 : i64, is_associative = #mhlo<associativity TRUE>, operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg6: tensor<4xf32>, %arg7: tensor<4xf32>):
      mhlo.return %arg7, %arg6 : tensor<4xf32>, tensor<4xf32>
    }) : (tensor<6x4xf32>, tensor<4xf32>) -> (tensor<6x4xf32>, tensor<4xf32>)
    %8:2 = "mhlo.all_to_all"(%arg0, %2) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
    return
  }
}
