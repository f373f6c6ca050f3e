// One round of message passing, with an edge added from each node to itself.
// Written by tests/models/export.py.

// JAX gives tensor<{n}x5xf32>, tensor<{n + e}x5xf32>.
// RUN: infimum shapes --json %s --arg 'tensor<{n}x4xf32>' --arg 'tensor<{e}xi32>' --arg 'tensor<{e}xi32>' --arg 'tensor<8x5xf32>' \
// RUN:   | results_at.py n=9,e=14 n=28,e=43 | FileCheck %s
// CHECK: tensor<9x5xf32>, tensor<23x5xf32>
// CHECK: tensor<28x5xf32>, tensor<71x5xf32>

// RUN: infimum refine %s --arg 'tensor<9x4xf32>' --arg 'tensor<14xi32>' --arg 'tensor<14xi32>' --arg 'tensor<8x5xf32>' \
// RUN:   | FileCheck %s --check-prefix=STATIC --implicit-check-not='?' \
// RUN:       --implicit-check-not=real_dynamic --implicit-check-not=@stablehlo.dynamic
// STATIC: @main
// STATIC-SAME: tensor<9x5xf32> {jax.result_info
// STATIC-SAME: tensor<23x5xf32> {jax.result_info

module @jit_graph_network attributes {jax.uses_shape_polymorphism = true, mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<?x4xf32>, %arg1: tensor<?xi32>, %arg2: tensor<?xi32>, %arg3: tensor<8x5xf32>) -> (tensor<?x5xf32> {jax.result_info = "result[0]"}, tensor<?x5xf32> {jax.result_info = "result[1]"}) {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.get_dimension_size %arg0, dim = 0 : (tensor<?x4xf32>) -> tensor<i32>
    %1 = stablehlo.get_dimension_size %arg1, dim = 0 : (tensor<?xi32>) -> tensor<i32>
    %2 = stablehlo.get_dimension_size %arg2, dim = 0 : (tensor<?xi32>) -> tensor<i32>
    %3 = stablehlo.compare  GE, %0, %c,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%3, %0) {api_version = 2 : i32, error_message = "Expected value >= 1 for dimension variable 'n'", has_side_effect = true} : (tensor<i1>, tensor<i32>) -> ()
    %4 = stablehlo.compare  GE, %1, %c,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%4, %0, %1) {api_version = 2 : i32, error_message = "Expected value >= 1 for dimension variable 'e'", has_side_effect = true} : (tensor<i1>, tensor<i32>, tensor<i32>) -> ()
    %5 = stablehlo.compare  EQ, %2, %1,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%5, %2, %1, %0) {api_version = 2 : i32, error_message = "Found inconsistency between dimension size args[2].shape[0] (= {0}) and the specification 'e' (= {1})", has_side_effect = true} : (tensor<i1>, tensor<i32>, tensor<i32>, tensor<i32>) -> ()
    %6:2 = call @_wrapped_jax_export_main(%1, %0, %arg0, %arg1, %arg2, %arg3) : (tensor<i32>, tensor<i32>, tensor<?x4xf32>, tensor<?xi32>, tensor<?xi32>, tensor<8x5xf32>) -> (tensor<?x5xf32>, tensor<?x5xf32>)
    return %6#0, %6#1 : tensor<?x5xf32>, tensor<?x5xf32>
  }
  func.func private @_wrapped_jax_export_main(%arg0: tensor<i32> {jax.global_constant = "e"}, %arg1: tensor<i32> {jax.global_constant = "n"}, %arg2: tensor<?x4xf32>, %arg3: tensor<?xi32>, %arg4: tensor<?xi32>, %arg5: tensor<8x5xf32>) -> (tensor<?x5xf32> {jax.result_info = "result[0]"}, tensor<?x5xf32> {jax.result_info = "result[1]"}) {
    %c = stablehlo.constant dense<5> : tensor<1xi32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %c_0 = stablehlo.constant dense<1> : tensor<1xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<i32>
    %c_2 = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.dynamic_iota %0, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
    %2 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %3 = stablehlo.dynamic_broadcast_in_dim %c_2, %2, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %4 = stablehlo.multiply %3, %1 : tensor<?xi32>
    %5 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %6 = stablehlo.dynamic_broadcast_in_dim %c_1, %5, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %7 = stablehlo.add %6, %4 : tensor<?xi32>
    %8 = call @atleast_1d(%arg0, %arg1, %arg3) : (tensor<i32>, tensor<i32>, tensor<?xi32>) -> tensor<?xi32>
    %9 = call @atleast_1d_0(%arg0, %arg1, %7) : (tensor<i32>, tensor<i32>, tensor<?xi32>) -> tensor<?xi32>
    %10 = stablehlo.concatenate %8, %9, dim = 0 : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    %11 = call @atleast_1d(%arg0, %arg1, %arg4) : (tensor<i32>, tensor<i32>, tensor<?xi32>) -> tensor<?xi32>
    %12 = call @atleast_1d_0(%arg0, %arg1, %7) : (tensor<i32>, tensor<i32>, tensor<?xi32>) -> tensor<?xi32>
    %13 = stablehlo.concatenate %11, %12, dim = 0 : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    %14 = stablehlo.convert %arg1 : tensor<i32>
    %15 = stablehlo.add %arg1, %arg0 : tensor<i32>
    %16 = stablehlo.reshape %15 : (tensor<i32>) -> tensor<1xi32>
    %17 = stablehlo.dynamic_broadcast_in_dim %c_1, %16, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %18 = stablehlo.compare  LT, %10, %17,  SIGNED : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi1>
    %19 = stablehlo.add %arg1, %arg0 : tensor<i32>
    %20 = stablehlo.reshape %19 : (tensor<i32>) -> tensor<1xi32>
    %21 = stablehlo.dynamic_broadcast_in_dim %14, %20, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %22 = stablehlo.add %10, %21 : tensor<?xi32>
    %23 = stablehlo.select %18, %22, %10 : tensor<?xi1>, tensor<?xi32>
    %24 = stablehlo.add %arg1, %arg0 : tensor<i32>
    %25 = stablehlo.reshape %24 : (tensor<i32>) -> tensor<1xi32>
    %26 = stablehlo.concatenate %25, %c_0, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %27 = stablehlo.dynamic_broadcast_in_dim %23, %26, dims = [0] : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x1xi32>
    %28 = "stablehlo.gather"(%arg2, %27) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<?x4xf32>, tensor<?x1xi32>) -> tensor<?x4xf32>
    %29 = stablehlo.convert %arg1 : tensor<i32>
    %30 = stablehlo.add %arg1, %arg0 : tensor<i32>
    %31 = stablehlo.reshape %30 : (tensor<i32>) -> tensor<1xi32>
    %32 = stablehlo.dynamic_broadcast_in_dim %c_1, %31, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %33 = stablehlo.compare  LT, %13, %32,  SIGNED : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi1>
    %34 = stablehlo.add %arg1, %arg0 : tensor<i32>
    %35 = stablehlo.reshape %34 : (tensor<i32>) -> tensor<1xi32>
    %36 = stablehlo.dynamic_broadcast_in_dim %29, %35, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %37 = stablehlo.add %13, %36 : tensor<?xi32>
    %38 = stablehlo.select %33, %37, %13 : tensor<?xi1>, tensor<?xi32>
    %39 = stablehlo.add %arg1, %arg0 : tensor<i32>
    %40 = stablehlo.reshape %39 : (tensor<i32>) -> tensor<1xi32>
    %41 = stablehlo.concatenate %40, %c_0, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %42 = stablehlo.dynamic_broadcast_in_dim %38, %41, dims = [0] : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x1xi32>
    %43 = "stablehlo.gather"(%arg2, %42) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<?x4xf32>, tensor<?x1xi32>) -> tensor<?x4xf32>
    %44 = call @atleast_1d_3(%arg0, %arg1, %28) : (tensor<i32>, tensor<i32>, tensor<?x4xf32>) -> tensor<?x4xf32>
    %45 = call @atleast_1d_3(%arg0, %arg1, %43) : (tensor<i32>, tensor<i32>, tensor<?x4xf32>) -> tensor<?x4xf32>
    %46 = stablehlo.concatenate %44, %45, dim = 1 : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x8xf32>
    %47 = stablehlo.dot_general %46, %arg5, contracting_dims = [1] x [0] : (tensor<?x8xf32>, tensor<8x5xf32>) -> tensor<?x5xf32>
    %48 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %49 = stablehlo.concatenate %48, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %50 = stablehlo.dynamic_broadcast_in_dim %cst, %49, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x5xf32>
    %51 = stablehlo.add %arg1, %arg0 : tensor<i32>
    %52 = stablehlo.reshape %51 : (tensor<i32>) -> tensor<1xi32>
    %53 = stablehlo.concatenate %52, %c_0, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %54 = stablehlo.dynamic_broadcast_in_dim %13, %53, dims = [0] : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x1xi32>
    %55 = "stablehlo.scatter"(%50, %54, %47) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %56 = stablehlo.add %arg6, %arg7 : tensor<f32>
      stablehlo.return %56 : tensor<f32>
    }) : (tensor<?x5xf32>, tensor<?x1xi32>, tensor<?x5xf32>) -> tensor<?x5xf32>
    return %55, %47 : tensor<?x5xf32>, tensor<?x5xf32>
  }
  func.func private @atleast_1d(%arg0: tensor<i32> {jax.global_constant = "e"}, %arg1: tensor<i32> {jax.global_constant = "n"}, %arg2: tensor<?xi32>) -> tensor<?xi32> {
    return %arg2 : tensor<?xi32>
  }
  func.func private @atleast_1d_0(%arg0: tensor<i32> {jax.global_constant = "e"}, %arg1: tensor<i32> {jax.global_constant = "n"}, %arg2: tensor<?xi32>) -> tensor<?xi32> {
    return %arg2 : tensor<?xi32>
  }
  func.func private @atleast_1d_3(%arg0: tensor<i32> {jax.global_constant = "e"}, %arg1: tensor<i32> {jax.global_constant = "n"}, %arg2: tensor<?x4xf32>) -> tensor<?x4xf32> {
    return %arg2 : tensor<?x4xf32>
  }
}
