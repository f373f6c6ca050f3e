// This is written as it is printed, and must come back from either form.
// RUN: grep -v '^//' %s | grep . > %t
// RUN: infimum print %s | grep . | diff - %t
// RUN: infimum print --generic %s | infimum print - | grep . | diff - %t

module {
  func.func @types(%arg0: tensor<2xf32>, %arg1: tensor<?xf32>, %arg2: tensor<i1>, %arg3: !stablehlo.token) {
    %0 = stablehlo.add %arg0, %arg0 : tensor<2xf32>
    %1 = stablehlo.add %arg0, %arg1 : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
    %2 = stablehlo.complex %arg0, %arg0 : tensor<2xcomplex<f32>>
    %3 = stablehlo.complex %arg0, %arg1 : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xcomplex<f32>>
    %4 = stablehlo.select %arg2, %arg0, %arg0 : tensor<i1>, tensor<2xf32>
    %5 = stablehlo.select %arg2, %arg0, %arg1 : (tensor<i1>, tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
    %6 = stablehlo.tuple %arg0, %arg3 : tuple<tensor<2xf32>, !stablehlo.token>
    %7 = stablehlo.get_tuple_element %6[1] : (tuple<tensor<2xf32>, !stablehlo.token>) -> !stablehlo.token
    %8:2 = stablehlo.optimization_barrier %arg0, %arg3 : tensor<2xf32>, !stablehlo.token
    stablehlo.optimization_barrier()
    %9 = stablehlo.after_all %arg3, %7 : !stablehlo.token
    %10 = stablehlo.create_token : !stablehlo.token
    %11 = stablehlo.compare  LT, %arg0, %arg0,  FLOAT : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
    return
  }
  func.func @constants() {
    %0 = stablehlo.constant {note.kept} dense<[1, 2]> : tensor<2xi8>
    %1 = stablehlo.constant() <{value = dense<3> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
    return
  }
  func.func @attributes(%arg0: tensor<6x8xf32>, %arg1: tensor<6x8x3xf32>, %arg2: tensor<5x1xi32>, %arg3: tensor<?x?xf32, #stablehlo.bounds<?, 9>>) {
    %0 = stablehlo.slice %arg0 [1:5:2, 0:8] : (tensor<6x8xf32>) -> tensor<2x8xf32>
    %1 = stablehlo.reduce_precision %arg0, format = e4m11 : tensor<6x8xf32>
    %2 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [1] x [1], precision = [HIGH, DEFAULT] : (tensor<6x8xf32>, tensor<6x8x3xf32>) -> tensor<6x3xf32>
    %3 = stablehlo.dot_general %arg0, %arg0, contracting_dims = [1] x [1], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 6, allow_imprecise_accumulation = false> : (tensor<6x8xf32>, tensor<6x8xf32>) -> tensor<6x6xf32>
    %4 = stablehlo.dot %3, %arg0, precision = [HIGHEST] : (tensor<6x6xf32>, tensor<6x8xf32>) -> tensor<6x8xf32>
    %5 = "stablehlo.gather"(%arg0, %arg2) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 8>}> : (tensor<6x8xf32>, tensor<5x1xi32>) -> tensor<5x8xf32>
    %6 = stablehlo.tanh %arg0 {result_accuracy = #stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<6x8xf32>
    %7 = stablehlo.custom_call @"my-kernel"(%arg0) {has_side_effect = true} : (tensor<6x8xf32>) -> tensor<*xf32>
    %8 = "stablehlo.cross-replica-sum"(%arg0) <{replica_groups = dense<0> : tensor<1x1xi64>}> : (tensor<6x8xf32>) -> tensor<6x8xf32>
    return
  }
  func.func @convolutions(%arg0: tensor<2x3x9xf32>, %arg1: tensor<4x3x5xf32>) {
    %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[0, i, o]->[0, b, f], window = {stride = [2], pad = [[1, -1]], lhs_dilate = [3], rhs_dilate = [2], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x3x9xf32>, tensor<4x3x5xf32>) -> tensor<10x2x5xf32>
    %1 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[0, i, o]->[b, f, 0], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x3x9xf32>, tensor<4x3x5xf32>) -> tensor<2x5x6xf32>
    "note.layouts"() {odd = #stablehlo.conv<raw input_feature_dimension = 7>, plain = #stablehlo.conv<[b, f]x[o, i]->[f, b]>} : () -> ()
    return
  }
  func.func @regions(%arg0: tensor<4x?xf32>, %arg1: tensor<f32>, %arg2: tensor<i1>) {
    %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.maximum across dimensions = [1] : (tensor<4x?xf32>, tensor<f32>) -> tensor<4xf32>
    %1:2 = stablehlo.reduce(%arg0 init: %arg1), (%arg0 init: %arg1) across dimensions = [0, 1] : (tensor<4x?xf32>, tensor<4x?xf32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
     reducer(%arg3: tensor<f32>, %arg5: tensor<f32>) (%arg4: tensor<f32>, %arg6: tensor<f32>)  {
      stablehlo.return %arg5, %arg4 : tensor<f32>, tensor<f32>
    }
    %2:2 = stablehlo.while(%arg3 = %arg2, %arg4 = %arg1) : tensor<i1>, tensor<f32> attributes {note.kept}
    cond {
      stablehlo.return %arg3 : tensor<i1>
    } do {
      stablehlo.return %arg3, %arg4 : tensor<i1>, tensor<f32>
    }
    %3 = "stablehlo.while"(%0) ({
    ^bb0(%arg3: tensor<?xf32>):
      stablehlo.return %arg2 : tensor<i1>
    }, {
    ^bb0(%arg3: tensor<?xf32>):
      stablehlo.return %arg3 : tensor<?xf32>
    }) : (tensor<4xf32>) -> tensor<?xf32>
    return
  }
}
