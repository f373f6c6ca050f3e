// A causal convolution, and a linear recurrence that is solved by cumulative sums.
// Written by tests/models/export.py.

// JAX gives tensor<{b*t}x8xf32>, tensor<{b}x{floordiv(t + 1, 2)}x4xf32>.
// RUN: infimum shapes --json %s --arg 'tensor<{b}x{t}x4xf32>' --arg 'tensor<3x4xf32>' --arg 'tensor<4x2xf32>' \
// RUN:   | results_at.py b=3,t=7 b=10,t=22 | FileCheck %s
// CHECK: tensor<21x8xf32>, tensor<3x4x4xf32>
// CHECK: tensor<220x8xf32>, tensor<10x11x4xf32>

// RUN: infimum refine %s --arg 'tensor<3x7x4xf32>' --arg 'tensor<3x4xf32>' --arg 'tensor<4x2xf32>' \
// RUN:   | FileCheck %s --check-prefix=STATIC --implicit-check-not='?' \
// RUN:       --implicit-check-not=real_dynamic --implicit-check-not=@stablehlo.dynamic
// STATIC: @main
// STATIC-SAME: tensor<21x8xf32> {jax.result_info
// STATIC-SAME: tensor<3x4x4xf32> {jax.result_info

module @jit_selective_scan attributes {jax.uses_shape_polymorphism = true, mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<?x?x4xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<4x2xf32>) -> (tensor<?x8xf32> {jax.result_info = "result[0]"}, tensor<?x?x4xf32> {jax.result_info = "result[1]"}) {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.get_dimension_size %arg0, dim = 0 : (tensor<?x?x4xf32>) -> tensor<i32>
    %1 = stablehlo.get_dimension_size %arg0, dim = 1 : (tensor<?x?x4xf32>) -> tensor<i32>
    %2 = stablehlo.compare  GE, %0, %c,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%2, %0) {api_version = 2 : i32, error_message = "Expected value >= 1 for dimension variable 'b'", has_side_effect = true} : (tensor<i1>, tensor<i32>) -> ()
    %3 = stablehlo.compare  GE, %1, %c,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%3, %0, %1) {api_version = 2 : i32, error_message = "Expected value >= 1 for dimension variable 't'", has_side_effect = true} : (tensor<i1>, tensor<i32>, tensor<i32>) -> ()
    %4:2 = call @_wrapped_jax_export_main(%0, %1, %arg0, %arg1, %arg2) : (tensor<i32>, tensor<i32>, tensor<?x?x4xf32>, tensor<3x4xf32>, tensor<4x2xf32>) -> (tensor<?x8xf32>, tensor<?x?x4xf32>)
    return %4#0, %4#1 : tensor<?x8xf32>, tensor<?x?x4xf32>
  }
  func.func @reduce_window_float32_reducer(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<f32>
    return %0 : tensor<f32>
  }
  func.func private @_wrapped_jax_export_main(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "t"}, %arg2: tensor<?x?x4xf32>, %arg3: tensor<3x4xf32>, %arg4: tensor<4x2xf32>) -> (tensor<?x8xf32> {jax.result_info = "result[0]"}, tensor<?x?x4xf32> {jax.result_info = "result[1]"}) {
    %c = stablehlo.constant dense<8> : tensor<1xi32>
    %c_0 = stablehlo.constant dense<2> : tensor<1xi32>
    %c_1 = stablehlo.constant dense<1> : tensor<1xi32>
    %c_2 = stablehlo.constant dense<2> : tensor<i32>
    %c_3 = stablehlo.constant dense<1> : tensor<i32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %c_4 = stablehlo.constant dense<4> : tensor<1xi32>
    %c_5 = stablehlo.constant dense<0> : tensor<i32>
    %0 = call @_pad(%arg0, %arg1, %arg2, %c_5) : (tensor<i32>, tensor<i32>, tensor<?x?x4xf32>, tensor<i32>) -> tensor<?x?x4xf32>
    %1 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %2 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %3 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %4 = stablehlo.concatenate %2, %3, %c_4, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %5 = "stablehlo.dynamic_gather"(%0, %1, %4) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 2], start_index_map = [1]>, indices_are_sorted = true}> : (tensor<?x?x4xf32>, tensor<1xi32>, tensor<3xi32>) -> tensor<?x?x4xf32>
    %6 = stablehlo.slice %arg3 [0:1, 0:4] : (tensor<3x4xf32>) -> tensor<1x4xf32>
    %7 = stablehlo.reshape %6 : (tensor<1x4xf32>) -> tensor<4xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [2] : (tensor<4xf32>) -> tensor<1x1x4xf32>
    %9 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %10 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %11 = stablehlo.concatenate %9, %10, %c_4, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %12 = stablehlo.dynamic_broadcast_in_dim %8, %11, dims = [0, 1, 2] : (tensor<1x1x4xf32>, tensor<3xi32>) -> tensor<?x?x4xf32>
    %13 = stablehlo.multiply %5, %12 : tensor<?x?x4xf32>
    %14 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %15 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %16 = stablehlo.concatenate %14, %15, %c_4, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %17 = stablehlo.dynamic_broadcast_in_dim %cst, %16, dims = [] : (tensor<f32>, tensor<3xi32>) -> tensor<?x?x4xf32>
    %18 = stablehlo.add %17, %13 : tensor<?x?x4xf32>
    %19 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %20 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %21 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %22 = stablehlo.concatenate %20, %21, %c_4, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %23 = "stablehlo.dynamic_gather"(%0, %19, %22) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 2], start_index_map = [1]>, indices_are_sorted = true}> : (tensor<?x?x4xf32>, tensor<1xi32>, tensor<3xi32>) -> tensor<?x?x4xf32>
    %24 = stablehlo.slice %arg3 [1:2, 0:4] : (tensor<3x4xf32>) -> tensor<1x4xf32>
    %25 = stablehlo.reshape %24 : (tensor<1x4xf32>) -> tensor<4xf32>
    %26 = stablehlo.broadcast_in_dim %25, dims = [2] : (tensor<4xf32>) -> tensor<1x1x4xf32>
    %27 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %28 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %29 = stablehlo.concatenate %27, %28, %c_4, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %30 = stablehlo.dynamic_broadcast_in_dim %26, %29, dims = [0, 1, 2] : (tensor<1x1x4xf32>, tensor<3xi32>) -> tensor<?x?x4xf32>
    %31 = stablehlo.multiply %23, %30 : tensor<?x?x4xf32>
    %32 = stablehlo.add %18, %31 : tensor<?x?x4xf32>
    %33 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %34 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %35 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %36 = stablehlo.concatenate %34, %35, %c_4, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %37 = "stablehlo.dynamic_gather"(%0, %33, %36) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 2], start_index_map = [1]>, indices_are_sorted = true}> : (tensor<?x?x4xf32>, tensor<1xi32>, tensor<3xi32>) -> tensor<?x?x4xf32>
    %38 = stablehlo.slice %arg3 [2:3, 0:4] : (tensor<3x4xf32>) -> tensor<1x4xf32>
    %39 = stablehlo.reshape %38 : (tensor<1x4xf32>) -> tensor<4xf32>
    %40 = stablehlo.broadcast_in_dim %39, dims = [2] : (tensor<4xf32>) -> tensor<1x1x4xf32>
    %41 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %42 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %43 = stablehlo.concatenate %41, %42, %c_4, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %44 = stablehlo.dynamic_broadcast_in_dim %40, %43, dims = [0, 1, 2] : (tensor<1x1x4xf32>, tensor<3xi32>) -> tensor<?x?x4xf32>
    %45 = stablehlo.multiply %37, %44 : tensor<?x?x4xf32>
    %46 = stablehlo.add %32, %45 : tensor<?x?x4xf32>
    %47 = call @softplus(%arg0, %arg1, %46) : (tensor<i32>, tensor<i32>, tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
    %48 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %49 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %50 = stablehlo.concatenate %48, %49, %c_4, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %51 = stablehlo.dynamic_broadcast_in_dim %47, %50, dims = [0, 1, 2] : (tensor<?x?x4xf32>, tensor<4xi32>) -> tensor<?x?x4x1xf32>
    %52 = stablehlo.negate %51 : tensor<?x?x4x1xf32>
    %53 = stablehlo.broadcast_in_dim %arg4, dims = [2, 3] : (tensor<4x2xf32>) -> tensor<1x1x4x2xf32>
    %54 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %55 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %56 = stablehlo.concatenate %54, %55, %c_4, %c_0, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %57 = stablehlo.dynamic_broadcast_in_dim %52, %56, dims = [0, 1, 2, 3] : (tensor<?x?x4x1xf32>, tensor<4xi32>) -> tensor<?x?x4x2xf32>
    %58 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %59 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %60 = stablehlo.concatenate %58, %59, %c_4, %c_0, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %61 = stablehlo.dynamic_broadcast_in_dim %53, %60, dims = [0, 1, 2, 3] : (tensor<1x1x4x2xf32>, tensor<4xi32>) -> tensor<?x?x4x2xf32>
    %62 = stablehlo.multiply %57, %61 : tensor<?x?x4x2xf32>
    %63 = call @cumsum(%arg0, %arg1, %62) : (tensor<i32>, tensor<i32>, tensor<?x?x4x2xf32>) -> tensor<?x?x4x2xf32>
    %64 = stablehlo.exponential %63 : tensor<?x?x4x2xf32>
    %65 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %66 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %67 = stablehlo.concatenate %65, %66, %c_4, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %68 = stablehlo.dynamic_broadcast_in_dim %46, %67, dims = [0, 1, 2] : (tensor<?x?x4xf32>, tensor<4xi32>) -> tensor<?x?x4x1xf32>
    %69 = stablehlo.negate %63 : tensor<?x?x4x2xf32>
    %70 = stablehlo.exponential %69 : tensor<?x?x4x2xf32>
    %71 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %72 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %73 = stablehlo.concatenate %71, %72, %c_4, %c_0, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %74 = stablehlo.dynamic_broadcast_in_dim %68, %73, dims = [0, 1, 2, 3] : (tensor<?x?x4x1xf32>, tensor<4xi32>) -> tensor<?x?x4x2xf32>
    %75 = stablehlo.multiply %74, %70 : tensor<?x?x4x2xf32>
    %76 = call @cumsum(%arg0, %arg1, %75) : (tensor<i32>, tensor<i32>, tensor<?x?x4x2xf32>) -> tensor<?x?x4x2xf32>
    %77 = stablehlo.multiply %64, %76 : tensor<?x?x4x2xf32>
    %78 = stablehlo.multiply %arg1, %arg0 : tensor<i32>
    %79 = stablehlo.reshape %78 : (tensor<i32>) -> tensor<1xi32>
    %80 = stablehlo.concatenate %79, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %81 = stablehlo.dynamic_reshape %77, %80 : (tensor<?x?x4x2xf32>, tensor<2xi32>) -> tensor<?x8xf32>
    %82 = stablehlo.convert %arg1 : tensor<i32>
    %83 = stablehlo.add %82, %c_3 : tensor<i32>
    %84:2 = call @divmod(%arg0, %arg1, %83, %c_2) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    %85 = stablehlo.reshape %84#0 : (tensor<i32>) -> tensor<1xi32>
    %86 = stablehlo.dynamic_iota %85, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
    %87 = stablehlo.convert %arg1 : tensor<i32>
    %88 = stablehlo.add %87, %c_3 : tensor<i32>
    %89:2 = call @divmod(%arg0, %arg1, %88, %c_2) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    %90 = stablehlo.reshape %89#0 : (tensor<i32>) -> tensor<1xi32>
    %91 = stablehlo.dynamic_broadcast_in_dim %c_2, %90, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %92 = stablehlo.multiply %91, %86 : tensor<?xi32>
    %93 = stablehlo.convert %arg1 : tensor<i32>
    %94 = stablehlo.add %93, %c_3 : tensor<i32>
    %95:2 = call @divmod(%arg0, %arg1, %94, %c_2) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    %96 = stablehlo.reshape %95#0 : (tensor<i32>) -> tensor<1xi32>
    %97 = stablehlo.dynamic_broadcast_in_dim %c_5, %96, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %98 = stablehlo.add %97, %92 : tensor<?xi32>
    %99 = stablehlo.convert %arg1 : tensor<i32>
    %100 = stablehlo.add %99, %c_3 : tensor<i32>
    %101:2 = call @divmod(%arg0, %arg1, %100, %c_2) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    %102 = stablehlo.reshape %101#0 : (tensor<i32>) -> tensor<1xi32>
    %103 = stablehlo.concatenate %102, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %104 = stablehlo.dynamic_broadcast_in_dim %98, %103, dims = [0] : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x1xi32>
    %105 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %106 = stablehlo.concatenate %105, %c_1, %c_4, %c_0, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %107 = "stablehlo.dynamic_gather"(%77, %104, %106) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2, 3], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, indices_are_sorted = true}> : (tensor<?x?x4x2xf32>, tensor<?x1xi32>, tensor<4xi32>) -> tensor<?x?x4x2xf32>
    %108 = stablehlo.reduce(%107 init: %cst) applies stablehlo.add across dimensions = [3] : (tensor<?x?x4x2xf32>, tensor<f32>) -> tensor<?x?x4xf32>
    return %81, %108 : tensor<?x8xf32>, tensor<?x?x4xf32>
  }
  func.func private @_pad(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "t"}, %arg2: tensor<?x?x4xf32>, %arg3: tensor<i32>) -> tensor<?x?x4xf32> {
    %0 = stablehlo.convert %arg3 : (tensor<i32>) -> tensor<f32>
    %1 = stablehlo.pad %arg2, %0, low = [0, 2, 0], high = [0, 0, 0], interior = [0, 0, 0] : (tensor<?x?x4xf32>, tensor<f32>) -> tensor<?x?x4xf32>
    return %1 : tensor<?x?x4xf32>
  }
  func.func private @softplus(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "t"}, %arg2: tensor<?x?x4xf32>) -> tensor<?x?x4xf32> {
    %c = stablehlo.constant dense<4> : tensor<1xi32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %2 = stablehlo.concatenate %0, %1, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %3 = stablehlo.dynamic_broadcast_in_dim %cst, %2, dims = [] : (tensor<f32>, tensor<3xi32>) -> tensor<?x?x4xf32>
    %4 = stablehlo.maximum %arg2, %3 : tensor<?x?x4xf32>
    %5 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %6 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %7 = stablehlo.concatenate %5, %6, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %8 = stablehlo.dynamic_broadcast_in_dim %cst, %7, dims = [] : (tensor<f32>, tensor<3xi32>) -> tensor<?x?x4xf32>
    %9 = stablehlo.subtract %arg2, %8 : tensor<?x?x4xf32>
    %10 = stablehlo.compare  NE, %9, %9,  FLOAT : (tensor<?x?x4xf32>, tensor<?x?x4xf32>) -> tensor<?x?x4xi1>
    %11 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %12 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %13 = stablehlo.concatenate %11, %12, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %14 = stablehlo.dynamic_broadcast_in_dim %cst, %13, dims = [] : (tensor<f32>, tensor<3xi32>) -> tensor<?x?x4xf32>
    %15 = stablehlo.add %arg2, %14 : tensor<?x?x4xf32>
    %16 = stablehlo.abs %9 : tensor<?x?x4xf32>
    %17 = stablehlo.negate %16 : tensor<?x?x4xf32>
    %18 = stablehlo.exponential %17 : tensor<?x?x4xf32>
    %19 = stablehlo.log_plus_one %18 : tensor<?x?x4xf32>
    %20 = stablehlo.add %4, %19 : tensor<?x?x4xf32>
    %21 = stablehlo.select %10, %15, %20 : tensor<?x?x4xi1>, tensor<?x?x4xf32>
    return %21 : tensor<?x?x4xf32>
  }
  func.func private @cumsum(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "t"}, %arg2: tensor<?x?x4x2xf32>) -> tensor<?x?x4x2xf32> {
    %0 = call @cumsum_9(%arg0, %arg1, %arg2) : (tensor<i32>, tensor<i32>, tensor<?x?x4x2xf32>) -> tensor<?x?x4x2xf32>
    return %0 : tensor<?x?x4x2xf32>
  }
  func.func private @cumsum_9(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<?x?x4x2xf32>) -> tensor<?x?x4x2xf32> {
    %c = stablehlo.constant dense<1> : tensor<1xi32>
    %c_0 = stablehlo.constant dense<-1> : tensor<i32>
    %c_1 = stablehlo.constant dense<0> : tensor<1xi32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = stablehlo.concatenate %c_1, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %2 = stablehlo.reshape %1 : (tensor<2xi32>) -> tensor<1x2xi32>
    %3 = stablehlo.convert %arg1 : tensor<i32>
    %4 = stablehlo.add %3, %c_0 : tensor<i32>
    %5 = stablehlo.reshape %4 : (tensor<i32>) -> tensor<1xi32>
    %6 = stablehlo.concatenate %5, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %7 = stablehlo.reshape %6 : (tensor<2xi32>) -> tensor<1x2xi32>
    %8 = stablehlo.concatenate %c_1, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %9 = stablehlo.reshape %8 : (tensor<2xi32>) -> tensor<1x2xi32>
    %10 = stablehlo.concatenate %c_1, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %11 = stablehlo.reshape %10 : (tensor<2xi32>) -> tensor<1x2xi32>
    %12 = stablehlo.concatenate %2, %7, %9, %11, dim = 0 : (tensor<1x2xi32>, tensor<1x2xi32>, tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<4x2xi32>
    %13 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %14 = stablehlo.concatenate %c, %13, %c, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %15 = stablehlo.concatenate %c, %c, %c, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %16 = stablehlo.concatenate %c, %c, %c, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %17 = stablehlo.concatenate %c, %c, %c, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %18 = stablehlo.custom_call @stablehlo.dynamic_reduce_window(%arg2, %0, %14, %15, %16, %17, %12) {api_version = 2 : i32, called_computations = [@reduce_window_float32_reducer]} : (tensor<?x?x4x2xf32>, tensor<f32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4x2xi32>) -> tensor<?x?x4x2xf32>
    return %18 : tensor<?x?x4x2xf32>
  }
  func.func private @divmod(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "t"}, %arg2: tensor<i32>, %arg3: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
    %0 = call @floor_divide(%arg0, %arg1, %arg2, %arg3) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<i32>
    %1 = call @remainder(%arg0, %arg1, %arg2, %arg3) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<i32>
    return %0, %1 : tensor<i32>, tensor<i32>
  }
  func.func private @floor_divide(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "t"}, %arg2: tensor<i32>, %arg3: tensor<i32>) -> tensor<i32> {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.divide %arg2, %arg3 : tensor<i32>
    %1 = stablehlo.sign %arg2 : tensor<i32>
    %2 = stablehlo.sign %arg3 : tensor<i32>
    %3 = stablehlo.compare  NE, %1, %2,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %4 = stablehlo.remainder %arg2, %arg3 : tensor<i32>
    %5 = stablehlo.compare  NE, %4, %c_0,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %6 = stablehlo.and %3, %5 : tensor<i1>
    %7 = stablehlo.subtract %0, %c : tensor<i32>
    %8 = call @_where(%arg0, %arg1, %6, %7, %0) : (tensor<i32>, tensor<i32>, tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
    return %8 : tensor<i32>
  }
  func.func private @_where(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "t"}, %arg2: tensor<i1>, %arg3: tensor<i32>, %arg4: tensor<i32>) -> tensor<i32> {
    %0 = stablehlo.select %arg2, %arg3, %arg4 : tensor<i1>, tensor<i32>
    return %0 : tensor<i32>
  }
  func.func private @remainder(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "t"}, %arg2: tensor<i32>, %arg3: tensor<i32>) -> tensor<i32> {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.compare  EQ, %arg3, %c_0,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %1 = call @_where(%arg0, %arg1, %0, %c, %arg3) : (tensor<i32>, tensor<i32>, tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
    %2 = stablehlo.remainder %arg2, %1 : tensor<i32>
    %3 = stablehlo.compare  NE, %2, %c_0,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %4 = stablehlo.compare  LT, %2, %c_0,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %5 = stablehlo.compare  LT, %1, %c_0,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %6 = stablehlo.compare  NE, %4, %5,  UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %7 = stablehlo.and %6, %3 : tensor<i1>
    %8 = stablehlo.add %2, %1 : tensor<i32>
    %9 = stablehlo.select %7, %8, %2 : tensor<i1>, tensor<i32>
    return %9 : tensor<i32>
  }
}
