// A GRU over time, whose states are pooled by attention.
// Written by tests/models/export.py.

// JAX gives tensor<{b}x4xf32>, tensor<{b}x{t - 1}xf32>.
// RUN: infimum shapes --json %s --arg 'tensor<{b}x{t}x3xf32>' --arg 'tensor<7x8xf32>' --arg 'tensor<7x4xf32>' --arg 'tensor<4xf32>' \
// RUN:   | results_at.py b=2,t=5 b=7,t=16 | FileCheck %s
// CHECK: tensor<2x4xf32>, tensor<2x4xf32>
// CHECK: tensor<7x4xf32>, tensor<7x15xf32>

// RUN: infimum refine %s --arg 'tensor<2x5x3xf32>' --arg 'tensor<7x8xf32>' --arg 'tensor<7x4xf32>' --arg 'tensor<4xf32>' \
// RUN:   | FileCheck %s --check-prefix=STATIC --implicit-check-not='?' \
// RUN:       --implicit-check-not=real_dynamic --implicit-check-not=@stablehlo.dynamic
// STATIC: @main
// STATIC-SAME: tensor<2x4xf32> {jax.result_info
// STATIC-SAME: tensor<2x4xf32> {jax.result_info

module @jit_gru_with_attention attributes {jax.uses_shape_polymorphism = true, mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<?x?x3xf32>, %arg1: tensor<7x8xf32>, %arg2: tensor<7x4xf32>, %arg3: tensor<4xf32>) -> (tensor<?x4xf32> {jax.result_info = "result[0]"}, tensor<?x?xf32> {jax.result_info = "result[1]"}) {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.get_dimension_size %arg0, dim = 0 : (tensor<?x?x3xf32>) -> tensor<i32>
    %1 = stablehlo.get_dimension_size %arg0, dim = 1 : (tensor<?x?x3xf32>) -> tensor<i32>
    %2 = stablehlo.compare  GE, %0, %c,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%2, %0) {api_version = 2 : i32, error_message = "Expected value >= 1 for dimension variable 'b'", has_side_effect = true} : (tensor<i1>, tensor<i32>) -> ()
    %3 = stablehlo.compare  GE, %1, %c,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%3, %0, %1) {api_version = 2 : i32, error_message = "Expected value >= 1 for dimension variable 't'", has_side_effect = true} : (tensor<i1>, tensor<i32>, tensor<i32>) -> ()
    %4:2 = call @_wrapped_jax_export_main(%0, %1, %arg0, %arg1, %arg2, %arg3) : (tensor<i32>, tensor<i32>, tensor<?x?x3xf32>, tensor<7x8xf32>, tensor<7x4xf32>, tensor<4xf32>) -> (tensor<?x4xf32>, tensor<?x?xf32>)
    return %4#0, %4#1 : tensor<?x4xf32>, tensor<?x?xf32>
  }
  func.func private @_wrapped_jax_export_main(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "t"}, %arg2: tensor<?x?x3xf32>, %arg3: tensor<7x8xf32>, %arg4: tensor<7x4xf32>, %arg5: tensor<4xf32>) -> (tensor<?x4xf32> {jax.result_info = "result[0]"}, tensor<?x?xf32> {jax.result_info = "result[1]"}) {
    %c = stablehlo.constant dense<-1> : tensor<i32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c_0 = stablehlo.constant dense<0> : tensor<1xi32>
    %c_1 = stablehlo.constant dense<3> : tensor<1xi32>
    %c_2 = stablehlo.constant dense<1> : tensor<1xi32>
    %c_3 = stablehlo.constant dense<1> : tensor<i32>
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %c_5 = stablehlo.constant dense<4> : tensor<1xi32>
    %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.concatenate %0, %c_5, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %2 = stablehlo.dynamic_broadcast_in_dim %cst_6, %1, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x4xf32>
    %3 = stablehlo.transpose %arg2, dims = [1, 0, 2] : (tensor<?x?x3xf32>) -> tensor<?x?x3xf32>
    %4 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %5 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %6 = stablehlo.concatenate %4, %5, %c_5, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %7 = stablehlo.dynamic_broadcast_in_dim %cst_6, %6, dims = [] : (tensor<f32>, tensor<3xi32>) -> tensor<?x?x4xf32>
    %8:6 = stablehlo.while(%iterArg = %3, %iterArg_7 = %arg3, %iterArg_8 = %arg4, %iterArg_9 = %c_4, %iterArg_10 = %2, %iterArg_11 = %7) : tensor<?x?x3xf32>, tensor<7x8xf32>, tensor<7x4xf32>, tensor<i32>, tensor<?x4xf32>, tensor<?x?x4xf32>
    cond {
      %41 = stablehlo.compare  LT, %iterArg_9, %arg1,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %41 : tensor<i1>
    } do {
      %41 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
      %42 = stablehlo.concatenate %c_2, %41, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
      %43 = stablehlo.concatenate %c_0, %c_0, %c_0, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
      %44 = stablehlo.reshape %iterArg_9 : (tensor<i32>) -> tensor<1xi32>
      %45 = stablehlo.reshape %c_4 : (tensor<i32>) -> tensor<1xi32>
      %46 = stablehlo.reshape %c_4 : (tensor<i32>) -> tensor<1xi32>
      %47 = stablehlo.concatenate %44, %45, %46, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
      %48 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
      %49 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
      %50 = stablehlo.concatenate %48, %49, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
      %51 = stablehlo.subtract %50, %42 : tensor<3xi32>
      %52 = stablehlo.clamp %43, %47, %51 : tensor<3xi32>
      %53 = stablehlo.add %52, %42 : tensor<3xi32>
      %54 = stablehlo.concatenate %c_2, %c_2, %c_2, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
      %55 = stablehlo.real_dynamic_slice %iterArg, %52, %53, %54 : (tensor<?x?x3xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<1x?x3xf32>
      %56 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
      %57 = stablehlo.concatenate %56, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
      %58 = stablehlo.dynamic_reshape %55, %57 : (tensor<1x?x3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
      %59:2 = func.call @closed_call(%arg0, %arg1, %iterArg_7, %iterArg_8, %iterArg_10, %58) : (tensor<i32>, tensor<i32>, tensor<7x8xf32>, tensor<7x4xf32>, tensor<?x4xf32>, tensor<?x3xf32>) -> (tensor<?x4xf32>, tensor<?x4xf32>)
      %60 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
      %61 = stablehlo.concatenate %c_2, %60, %c_5, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
      %62 = stablehlo.dynamic_broadcast_in_dim %59#1, %61, dims = [1, 2] : (tensor<?x4xf32>, tensor<3xi32>) -> tensor<1x?x4xf32>
      %63 = stablehlo.dynamic_update_slice %iterArg_11, %62, %iterArg_9, %c_4, %c_4 : (tensor<?x?x4xf32>, tensor<1x?x4xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?x?x4xf32>
      %64 = stablehlo.add %iterArg_9, %c_3 : tensor<i32>
      stablehlo.return %iterArg, %iterArg_7, %iterArg_8, %64, %59#0, %63 : tensor<?x?x3xf32>, tensor<7x8xf32>, tensor<7x4xf32>, tensor<i32>, tensor<?x4xf32>, tensor<?x?x4xf32>
    }
    %9 = stablehlo.dot_general %8#5, %arg5, contracting_dims = [2] x [0] : (tensor<?x?x4xf32>, tensor<4xf32>) -> tensor<?x?xf32>
    %10 = stablehlo.reduce(%9 init: %cst) applies stablehlo.maximum across dimensions = [0] : (tensor<?x?xf32>, tensor<f32>) -> tensor<?xf32>
    %11 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %12 = stablehlo.dynamic_broadcast_in_dim %cst, %11, dims = [] : (tensor<f32>, tensor<1xi32>) -> tensor<?xf32>
    %13 = stablehlo.maximum %12, %10 : tensor<?xf32>
    %14 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %15 = stablehlo.concatenate %c_2, %14, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %16 = stablehlo.dynamic_broadcast_in_dim %13, %15, dims = [1] : (tensor<?xf32>, tensor<2xi32>) -> tensor<1x?xf32>
    %17 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %18 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %19 = stablehlo.concatenate %17, %18, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %20 = stablehlo.dynamic_broadcast_in_dim %16, %19, dims = [0, 1] : (tensor<1x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
    %21 = stablehlo.subtract %9, %20 : tensor<?x?xf32>
    %22 = stablehlo.exponential %21 : tensor<?x?xf32>
    %23 = stablehlo.reduce(%22 init: %cst_6) applies stablehlo.add across dimensions = [0] : (tensor<?x?xf32>, tensor<f32>) -> tensor<?xf32>
    %24 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %25 = stablehlo.concatenate %c_2, %24, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %26 = stablehlo.dynamic_broadcast_in_dim %23, %25, dims = [1] : (tensor<?xf32>, tensor<2xi32>) -> tensor<1x?xf32>
    %27 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %28 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %29 = stablehlo.concatenate %27, %28, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %30 = stablehlo.dynamic_broadcast_in_dim %26, %29, dims = [0, 1] : (tensor<1x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
    %31 = stablehlo.divide %22, %30 : tensor<?x?xf32>
    %32 = stablehlo.dot_general %31, %8#5, batching_dims = [1] x [1], contracting_dims = [0] x [0] : (tensor<?x?xf32>, tensor<?x?x4xf32>) -> tensor<?x4xf32>
    %33 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %34 = stablehlo.convert %arg1 : tensor<i32>
    %35 = stablehlo.add %34, %c : tensor<i32>
    %36 = stablehlo.reshape %35 : (tensor<i32>) -> tensor<1xi32>
    %37 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %38 = stablehlo.concatenate %36, %37, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %39 = "stablehlo.dynamic_gather"(%31, %33, %38) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], start_index_map = [0]>, indices_are_sorted = true}> : (tensor<?x?xf32>, tensor<1xi32>, tensor<2xi32>) -> tensor<?x?xf32>
    %40 = stablehlo.transpose %39, dims = [1, 0] : (tensor<?x?xf32>) -> tensor<?x?xf32>
    return %32, %40 : tensor<?x4xf32>, tensor<?x?xf32>
  }
  func.func private @closed_call(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "t"}, %arg2: tensor<7x8xf32>, %arg3: tensor<7x4xf32>, %arg4: tensor<?x4xf32>, %arg5: tensor<?x3xf32>) -> (tensor<?x4xf32>, tensor<?x4xf32>) {
    %c = stablehlo.constant dense<1> : tensor<1xi32>
    %c_0 = stablehlo.constant dense<4> : tensor<1xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<1xi32>
    %c_2 = stablehlo.constant dense<8> : tensor<1xi32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %0 = call @atleast_1d(%arg0, %arg1, %arg5) : (tensor<i32>, tensor<i32>, tensor<?x3xf32>) -> tensor<?x3xf32>
    %1 = call @atleast_1d_2(%arg0, %arg1, %arg4) : (tensor<i32>, tensor<i32>, tensor<?x4xf32>) -> tensor<?x4xf32>
    %2 = stablehlo.concatenate %0, %1, dim = 1 : (tensor<?x3xf32>, tensor<?x4xf32>) -> tensor<?x7xf32>
    %3 = stablehlo.dot_general %2, %arg2, contracting_dims = [1] x [0] : (tensor<?x7xf32>, tensor<7x8xf32>) -> tensor<?x8xf32>
    %4 = stablehlo.negate %3 : tensor<?x8xf32>
    %5 = stablehlo.exponential %4 : tensor<?x8xf32>
    %6 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %7 = stablehlo.concatenate %6, %c_2, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %8 = stablehlo.dynamic_broadcast_in_dim %cst, %7, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x8xf32>
    %9 = stablehlo.add %8, %5 : tensor<?x8xf32>
    %10 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %11 = stablehlo.concatenate %10, %c_2, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %12 = stablehlo.dynamic_broadcast_in_dim %cst, %11, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x8xf32>
    %13 = stablehlo.divide %12, %9 : tensor<?x8xf32>
    %14 = stablehlo.concatenate %c_1, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %15 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %16 = stablehlo.concatenate %15, %c_0, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %17 = stablehlo.concatenate %c, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %18 = stablehlo.real_dynamic_slice %13, %14, %16, %17 : (tensor<?x8xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x4xf32>
    %19 = stablehlo.concatenate %c_1, %c_0, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %20 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %21 = stablehlo.concatenate %20, %c_2, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %22 = stablehlo.concatenate %c, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %23 = stablehlo.real_dynamic_slice %13, %19, %21, %22 : (tensor<?x8xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x4xf32>
    %24 = stablehlo.multiply %23, %arg4 : tensor<?x4xf32>
    %25 = call @atleast_1d(%arg0, %arg1, %arg5) : (tensor<i32>, tensor<i32>, tensor<?x3xf32>) -> tensor<?x3xf32>
    %26 = call @atleast_1d_2(%arg0, %arg1, %24) : (tensor<i32>, tensor<i32>, tensor<?x4xf32>) -> tensor<?x4xf32>
    %27 = stablehlo.concatenate %25, %26, dim = 1 : (tensor<?x3xf32>, tensor<?x4xf32>) -> tensor<?x7xf32>
    %28 = stablehlo.dot_general %27, %arg3, contracting_dims = [1] x [0] : (tensor<?x7xf32>, tensor<7x4xf32>) -> tensor<?x4xf32>
    %29 = stablehlo.tanh %28 : tensor<?x4xf32>
    %30 = stablehlo.subtract %29, %arg4 : tensor<?x4xf32>
    %31 = stablehlo.multiply %18, %30 : tensor<?x4xf32>
    %32 = stablehlo.add %arg4, %31 : tensor<?x4xf32>
    return %32, %32 : tensor<?x4xf32>, tensor<?x4xf32>
  }
  func.func private @atleast_1d(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "t"}, %arg2: tensor<?x3xf32>) -> tensor<?x3xf32> {
    return %arg2 : tensor<?x3xf32>
  }
  func.func private @atleast_1d_2(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "t"}, %arg2: tensor<?x4xf32>) -> tensor<?x4xf32> {
    return %arg2 : tensor<?x4xf32>
  }
}
