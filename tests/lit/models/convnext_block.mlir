// A depthwise block, then strided max pooling, then upsampling by repetition.
// Written by tests/models/export.py.

// JAX gives tensor<{b}x{floordiv(h - 3, 2) + 1}x{floordiv(w - 3, 2) + 1}x4xf32>, tensor<{b}x{2*floordiv(h - 3, 2) + 2}x{floordiv(w - 3, 2) + 1}x4xf32>.
// RUN: infimum shapes --json %s --arg 'tensor<{b}x{h}x{w}x4xf32>' --arg 'tensor<3x3x1x4xf32>' --arg 'tensor<4x8xf32>' \
// RUN:   | results_at.py b=2,h=8,w=11 b=7,h=25,w=34 | FileCheck %s
// CHECK: tensor<2x3x5x4xf32>, tensor<2x6x5x4xf32>
// CHECK: tensor<7x12x16x4xf32>, tensor<7x24x16x4xf32>

// RUN: infimum refine %s --arg 'tensor<2x8x11x4xf32>' --arg 'tensor<3x3x1x4xf32>' --arg 'tensor<4x8xf32>' \
// RUN:   | FileCheck %s --check-prefix=STATIC --implicit-check-not='?' \
// RUN:       --implicit-check-not=real_dynamic --implicit-check-not=@stablehlo.dynamic
// STATIC: @main
// STATIC-SAME: tensor<2x3x5x4xf32> {jax.result_info
// STATIC-SAME: tensor<2x6x5x4xf32> {jax.result_info

module @jit_convnext_block attributes {jax.uses_shape_polymorphism = true, mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<?x?x?x4xf32>, %arg1: tensor<3x3x1x4xf32>, %arg2: tensor<4x8xf32>) -> (tensor<?x?x?x4xf32> {jax.result_info = "result[0]"}, tensor<?x?x?x4xf32> {jax.result_info = "result[1]"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_0 = stablehlo.constant dense<-3> : tensor<i32>
    %c_1 = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.get_dimension_size %arg0, dim = 0 : (tensor<?x?x?x4xf32>) -> tensor<i32>
    %1 = stablehlo.get_dimension_size %arg0, dim = 1 : (tensor<?x?x?x4xf32>) -> tensor<i32>
    %2 = stablehlo.get_dimension_size %arg0, dim = 2 : (tensor<?x?x?x4xf32>) -> tensor<i32>
    %3 = stablehlo.compare  GE, %0, %c_1,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%3, %0) {api_version = 2 : i32, error_message = "Expected value >= 1 for dimension variable 'b'", has_side_effect = true} : (tensor<i1>, tensor<i32>) -> ()
    %4 = stablehlo.compare  GE, %1, %c_1,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%4, %0, %1) {api_version = 2 : i32, error_message = "Expected value >= 1 for dimension variable 'h'", has_side_effect = true} : (tensor<i1>, tensor<i32>, tensor<i32>) -> ()
    %5 = stablehlo.compare  GE, %2, %c_1,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%5, %0, %1, %2) {api_version = 2 : i32, error_message = "Expected value >= 1 for dimension variable 'w'", has_side_effect = true} : (tensor<i1>, tensor<i32>, tensor<i32>, tensor<i32>) -> ()
    %6 = stablehlo.convert %1 : tensor<i32>
    %7 = stablehlo.add %6, %c_0 : tensor<i32>
    %8 = stablehlo.compare  GE, %7, %c,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %9 = stablehlo.convert %1 : tensor<i32>
    %10 = stablehlo.add %9, %c_0 : tensor<i32>
    stablehlo.custom_call @shape_assertion(%8, %10, %0, %1, %2) {api_version = 2 : i32, error_message = "Input shapes do not match the symbolic shape constraint h >= 3. Expected 'h - 3' to be greater or equal to 0, but found {0}.  Using the following polymorphic shapes specifications: args[0].shape = (b, h, w, 4). Obtained dimension variables: 'b' = {1} from specification 'b' for dimension args[0].shape[0] (= {1}), 'h' = {2} from specification 'h' for dimension args[0].shape[1] (= {2}), 'w' = {3} from specification 'w' for dimension args[0].shape[2] (= {3}), . Please see https://docs.jax.dev/en/latest/export/shape_poly.html#shape-assertion-errors for more details.", has_side_effect = true} : (tensor<i1>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> ()
    %11 = stablehlo.convert %2 : tensor<i32>
    %12 = stablehlo.add %11, %c_0 : tensor<i32>
    %13 = stablehlo.compare  GE, %12, %c,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %14 = stablehlo.convert %2 : tensor<i32>
    %15 = stablehlo.add %14, %c_0 : tensor<i32>
    stablehlo.custom_call @shape_assertion(%13, %15, %0, %1, %2) {api_version = 2 : i32, error_message = "Input shapes do not match the symbolic shape constraint w >= 3. Expected 'w - 3' to be greater or equal to 0, but found {0}.  Using the following polymorphic shapes specifications: args[0].shape = (b, h, w, 4). Obtained dimension variables: 'b' = {1} from specification 'b' for dimension args[0].shape[0] (= {1}), 'h' = {2} from specification 'h' for dimension args[0].shape[1] (= {2}), 'w' = {3} from specification 'w' for dimension args[0].shape[2] (= {3}), . Please see https://docs.jax.dev/en/latest/export/shape_poly.html#shape-assertion-errors for more details.", has_side_effect = true} : (tensor<i1>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> ()
    %16:2 = call @_wrapped_jax_export_main(%0, %1, %2, %arg0, %arg1, %arg2) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<?x?x?x4xf32>, tensor<3x3x1x4xf32>, tensor<4x8xf32>) -> (tensor<?x?x?x4xf32>, tensor<?x?x?x4xf32>)
    return %16#0, %16#1 : tensor<?x?x?x4xf32>, tensor<?x?x?x4xf32>
  }
  func.func private @_wrapped_jax_export_main(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "h"}, %arg2: tensor<i32> {jax.global_constant = "w"}, %arg3: tensor<?x?x?x4xf32>, %arg4: tensor<3x3x1x4xf32>, %arg5: tensor<4x8xf32>) -> (tensor<?x?x?x4xf32> {jax.result_info = "result[0]"}, tensor<?x?x?x4xf32> {jax.result_info = "result[1]"}) {
    %cst = stablehlo.constant dense<1.12837911> : tensor<f32>
    %cst_0 = stablehlo.constant dense<-0.37612626> : tensor<f32>
    %cst_1 = stablehlo.constant dense<0.112835854> : tensor<f32>
    %cst_2 = stablehlo.constant dense<-0.0268538129> : tensor<f32>
    %cst_3 = stablehlo.constant dense<0.00518832775> : tensor<f32>
    %cst_4 = stablehlo.constant dense<-8.0101937E-4> : tensor<f32>
    %cst_5 = stablehlo.constant dense<7.85386146E-5> : tensor<f32>
    %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_7 = stablehlo.constant dense<-88.7228394> : tensor<f32>
    %cst_8 = stablehlo.constant dense<0.564189494> : tensor<f32>
    %cst_9 = stablehlo.constant dense<-0.282076746> : tensor<f32>
    %cst_10 = stablehlo.constant dense<0.42184633> : tensor<f32>
    %cst_11 = stablehlo.constant dense<-1.01526523> : tensor<f32>
    %cst_12 = stablehlo.constant dense<2.92101908> : tensor<f32>
    %cst_13 = stablehlo.constant dense<-7.49551868> : tensor<f32>
    %cst_14 = stablehlo.constant dense<1.297720e+01> : tensor<f32>
    %cst_15 = stablehlo.constant dense<-10.477664> : tensor<f32>
    %cst_16 = stablehlo.constant dense<0.563825965> : tensor<f32>
    %cst_17 = stablehlo.constant dense<-0.274112701> : tensor<f32>
    %cst_18 = stablehlo.constant dense<3.404880e-01> : tensor<f32>
    %cst_19 = stablehlo.constant dense<-0.494451523> : tensor<f32>
    %cst_20 = stablehlo.constant dense<0.621000468> : tensor<f32>
    %cst_21 = stablehlo.constant dense<-0.582473278> : tensor<f32>
    %cst_22 = stablehlo.constant dense<0.368742466> : tensor<f32>
    %cst_23 = stablehlo.constant dense<-0.138703942> : tensor<f32>
    %cst_24 = stablehlo.constant dense<2.326820e-02> : tensor<f32>
    %cst_25 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %cst_26 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %c = stablehlo.constant dense<4> : tensor<1xi32>
    %c_27 = stablehlo.constant dense<2> : tensor<1xi32>
    %c_28 = stablehlo.constant dense<1> : tensor<i32>
    %c_29 = stablehlo.constant dense<2> : tensor<i32>
    %c_30 = stablehlo.constant dense<-3> : tensor<i32>
    %cst_31 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %cst_32 = stablehlo.constant dense<0.707106769> : tensor<f32>
    %c_33 = stablehlo.constant dense<8> : tensor<1xi32>
    %cst_34 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %0 = stablehlo.convolution(%arg3, %arg4) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 4 : i64} : (tensor<?x?x?x4xf32>, tensor<3x3x1x4xf32>) -> tensor<?x?x?x4xf32>
    %1 = stablehlo.dot_general %0, %arg5, contracting_dims = [3] x [0] : (tensor<?x?x?x4xf32>, tensor<4x8xf32>) -> tensor<?x?x?x8xf32>
    %2 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %3 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %4 = stablehlo.reshape %arg2 : (tensor<i32>) -> tensor<1xi32>
    %5 = stablehlo.concatenate %2, %3, %4, %c_33, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %6 = stablehlo.dynamic_broadcast_in_dim %cst_34, %5, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %7 = stablehlo.multiply %6, %1 : tensor<?x?x?x8xf32>
    %8 = stablehlo.negate %1 : tensor<?x?x?x8xf32>
    %9 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %10 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %11 = stablehlo.reshape %arg2 : (tensor<i32>) -> tensor<1xi32>
    %12 = stablehlo.concatenate %9, %10, %11, %c_33, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %13 = stablehlo.dynamic_broadcast_in_dim %cst_32, %12, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %14 = stablehlo.multiply %8, %13 : tensor<?x?x?x8xf32>
    %15 = stablehlo.multiply %14, %14 : tensor<?x?x?x8xf32>
    %16 = stablehlo.negate %15 : tensor<?x?x?x8xf32>
    %17 = stablehlo.abs %14 : tensor<?x?x?x8xf32>
    %18 = stablehlo.get_dimension_size %14, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %19 = stablehlo.reshape %18 : (tensor<i32>) -> tensor<1xi32>
    %20 = stablehlo.get_dimension_size %14, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %21 = stablehlo.reshape %20 : (tensor<i32>) -> tensor<1xi32>
    %22 = stablehlo.get_dimension_size %14, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %23 = stablehlo.reshape %22 : (tensor<i32>) -> tensor<1xi32>
    %24 = stablehlo.get_dimension_size %14, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %25 = stablehlo.reshape %24 : (tensor<i32>) -> tensor<1xi32>
    %26 = stablehlo.concatenate %19, %21, %23, %25, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %27 = stablehlo.dynamic_broadcast_in_dim %cst_26, %26, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %28 = stablehlo.divide %27, %15 : tensor<?x?x?x8xf32>
    %29 = stablehlo.exponential %16 : tensor<?x?x?x8xf32>
    %30 = stablehlo.divide %27, %17 : tensor<?x?x?x8xf32>
    %31 = stablehlo.multiply %29, %30 : tensor<?x?x?x8xf32>
    %32 = stablehlo.get_dimension_size %14, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %33 = stablehlo.reshape %32 : (tensor<i32>) -> tensor<1xi32>
    %34 = stablehlo.get_dimension_size %14, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %35 = stablehlo.reshape %34 : (tensor<i32>) -> tensor<1xi32>
    %36 = stablehlo.get_dimension_size %14, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %37 = stablehlo.reshape %36 : (tensor<i32>) -> tensor<1xi32>
    %38 = stablehlo.get_dimension_size %14, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %39 = stablehlo.reshape %38 : (tensor<i32>) -> tensor<1xi32>
    %40 = stablehlo.concatenate %33, %35, %37, %39, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %41 = stablehlo.dynamic_broadcast_in_dim %cst_25, %40, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %42 = stablehlo.compare  LT, %17, %41 : (tensor<?x?x?x8xf32>, tensor<?x?x?x8xf32>) -> tensor<?x?x?x8xi1>
    %43 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %44 = stablehlo.reshape %43 : (tensor<i32>) -> tensor<1xi32>
    %45 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %46 = stablehlo.reshape %45 : (tensor<i32>) -> tensor<1xi32>
    %47 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %48 = stablehlo.reshape %47 : (tensor<i32>) -> tensor<1xi32>
    %49 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %50 = stablehlo.reshape %49 : (tensor<i32>) -> tensor<1xi32>
    %51 = stablehlo.concatenate %44, %46, %48, %50, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %52 = stablehlo.dynamic_broadcast_in_dim %cst_24, %51, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %53 = stablehlo.multiply %52, %28 : tensor<?x?x?x8xf32>
    %54 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %55 = stablehlo.reshape %54 : (tensor<i32>) -> tensor<1xi32>
    %56 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %57 = stablehlo.reshape %56 : (tensor<i32>) -> tensor<1xi32>
    %58 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %59 = stablehlo.reshape %58 : (tensor<i32>) -> tensor<1xi32>
    %60 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %61 = stablehlo.reshape %60 : (tensor<i32>) -> tensor<1xi32>
    %62 = stablehlo.concatenate %55, %57, %59, %61, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %63 = stablehlo.dynamic_broadcast_in_dim %cst_23, %62, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %64 = stablehlo.add %53, %63 : tensor<?x?x?x8xf32>
    %65 = stablehlo.multiply %64, %28 : tensor<?x?x?x8xf32>
    %66 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %67 = stablehlo.reshape %66 : (tensor<i32>) -> tensor<1xi32>
    %68 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %69 = stablehlo.reshape %68 : (tensor<i32>) -> tensor<1xi32>
    %70 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %71 = stablehlo.reshape %70 : (tensor<i32>) -> tensor<1xi32>
    %72 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %73 = stablehlo.reshape %72 : (tensor<i32>) -> tensor<1xi32>
    %74 = stablehlo.concatenate %67, %69, %71, %73, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %75 = stablehlo.dynamic_broadcast_in_dim %cst_22, %74, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %76 = stablehlo.add %65, %75 : tensor<?x?x?x8xf32>
    %77 = stablehlo.multiply %76, %28 : tensor<?x?x?x8xf32>
    %78 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %79 = stablehlo.reshape %78 : (tensor<i32>) -> tensor<1xi32>
    %80 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %81 = stablehlo.reshape %80 : (tensor<i32>) -> tensor<1xi32>
    %82 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %83 = stablehlo.reshape %82 : (tensor<i32>) -> tensor<1xi32>
    %84 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %85 = stablehlo.reshape %84 : (tensor<i32>) -> tensor<1xi32>
    %86 = stablehlo.concatenate %79, %81, %83, %85, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %87 = stablehlo.dynamic_broadcast_in_dim %cst_21, %86, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %88 = stablehlo.add %77, %87 : tensor<?x?x?x8xf32>
    %89 = stablehlo.multiply %88, %28 : tensor<?x?x?x8xf32>
    %90 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %91 = stablehlo.reshape %90 : (tensor<i32>) -> tensor<1xi32>
    %92 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %93 = stablehlo.reshape %92 : (tensor<i32>) -> tensor<1xi32>
    %94 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %95 = stablehlo.reshape %94 : (tensor<i32>) -> tensor<1xi32>
    %96 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %97 = stablehlo.reshape %96 : (tensor<i32>) -> tensor<1xi32>
    %98 = stablehlo.concatenate %91, %93, %95, %97, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %99 = stablehlo.dynamic_broadcast_in_dim %cst_20, %98, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %100 = stablehlo.add %89, %99 : tensor<?x?x?x8xf32>
    %101 = stablehlo.multiply %100, %28 : tensor<?x?x?x8xf32>
    %102 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %103 = stablehlo.reshape %102 : (tensor<i32>) -> tensor<1xi32>
    %104 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %105 = stablehlo.reshape %104 : (tensor<i32>) -> tensor<1xi32>
    %106 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %107 = stablehlo.reshape %106 : (tensor<i32>) -> tensor<1xi32>
    %108 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %109 = stablehlo.reshape %108 : (tensor<i32>) -> tensor<1xi32>
    %110 = stablehlo.concatenate %103, %105, %107, %109, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %111 = stablehlo.dynamic_broadcast_in_dim %cst_19, %110, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %112 = stablehlo.add %101, %111 : tensor<?x?x?x8xf32>
    %113 = stablehlo.multiply %112, %28 : tensor<?x?x?x8xf32>
    %114 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %115 = stablehlo.reshape %114 : (tensor<i32>) -> tensor<1xi32>
    %116 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %117 = stablehlo.reshape %116 : (tensor<i32>) -> tensor<1xi32>
    %118 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %119 = stablehlo.reshape %118 : (tensor<i32>) -> tensor<1xi32>
    %120 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %121 = stablehlo.reshape %120 : (tensor<i32>) -> tensor<1xi32>
    %122 = stablehlo.concatenate %115, %117, %119, %121, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %123 = stablehlo.dynamic_broadcast_in_dim %cst_18, %122, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %124 = stablehlo.add %113, %123 : tensor<?x?x?x8xf32>
    %125 = stablehlo.multiply %124, %28 : tensor<?x?x?x8xf32>
    %126 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %127 = stablehlo.reshape %126 : (tensor<i32>) -> tensor<1xi32>
    %128 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %129 = stablehlo.reshape %128 : (tensor<i32>) -> tensor<1xi32>
    %130 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %131 = stablehlo.reshape %130 : (tensor<i32>) -> tensor<1xi32>
    %132 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %133 = stablehlo.reshape %132 : (tensor<i32>) -> tensor<1xi32>
    %134 = stablehlo.concatenate %127, %129, %131, %133, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %135 = stablehlo.dynamic_broadcast_in_dim %cst_17, %134, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %136 = stablehlo.add %125, %135 : tensor<?x?x?x8xf32>
    %137 = stablehlo.multiply %136, %28 : tensor<?x?x?x8xf32>
    %138 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %139 = stablehlo.reshape %138 : (tensor<i32>) -> tensor<1xi32>
    %140 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %141 = stablehlo.reshape %140 : (tensor<i32>) -> tensor<1xi32>
    %142 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %143 = stablehlo.reshape %142 : (tensor<i32>) -> tensor<1xi32>
    %144 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %145 = stablehlo.reshape %144 : (tensor<i32>) -> tensor<1xi32>
    %146 = stablehlo.concatenate %139, %141, %143, %145, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %147 = stablehlo.dynamic_broadcast_in_dim %cst_16, %146, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %148 = stablehlo.add %137, %147 : tensor<?x?x?x8xf32>
    %149 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %150 = stablehlo.reshape %149 : (tensor<i32>) -> tensor<1xi32>
    %151 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %152 = stablehlo.reshape %151 : (tensor<i32>) -> tensor<1xi32>
    %153 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %154 = stablehlo.reshape %153 : (tensor<i32>) -> tensor<1xi32>
    %155 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %156 = stablehlo.reshape %155 : (tensor<i32>) -> tensor<1xi32>
    %157 = stablehlo.concatenate %150, %152, %154, %156, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %158 = stablehlo.dynamic_broadcast_in_dim %cst_15, %157, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %159 = stablehlo.multiply %158, %28 : tensor<?x?x?x8xf32>
    %160 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %161 = stablehlo.reshape %160 : (tensor<i32>) -> tensor<1xi32>
    %162 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %163 = stablehlo.reshape %162 : (tensor<i32>) -> tensor<1xi32>
    %164 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %165 = stablehlo.reshape %164 : (tensor<i32>) -> tensor<1xi32>
    %166 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %167 = stablehlo.reshape %166 : (tensor<i32>) -> tensor<1xi32>
    %168 = stablehlo.concatenate %161, %163, %165, %167, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %169 = stablehlo.dynamic_broadcast_in_dim %cst_14, %168, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %170 = stablehlo.add %159, %169 : tensor<?x?x?x8xf32>
    %171 = stablehlo.multiply %170, %28 : tensor<?x?x?x8xf32>
    %172 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %173 = stablehlo.reshape %172 : (tensor<i32>) -> tensor<1xi32>
    %174 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %175 = stablehlo.reshape %174 : (tensor<i32>) -> tensor<1xi32>
    %176 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %177 = stablehlo.reshape %176 : (tensor<i32>) -> tensor<1xi32>
    %178 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %179 = stablehlo.reshape %178 : (tensor<i32>) -> tensor<1xi32>
    %180 = stablehlo.concatenate %173, %175, %177, %179, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %181 = stablehlo.dynamic_broadcast_in_dim %cst_13, %180, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %182 = stablehlo.add %171, %181 : tensor<?x?x?x8xf32>
    %183 = stablehlo.multiply %182, %28 : tensor<?x?x?x8xf32>
    %184 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %185 = stablehlo.reshape %184 : (tensor<i32>) -> tensor<1xi32>
    %186 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %187 = stablehlo.reshape %186 : (tensor<i32>) -> tensor<1xi32>
    %188 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %189 = stablehlo.reshape %188 : (tensor<i32>) -> tensor<1xi32>
    %190 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %191 = stablehlo.reshape %190 : (tensor<i32>) -> tensor<1xi32>
    %192 = stablehlo.concatenate %185, %187, %189, %191, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %193 = stablehlo.dynamic_broadcast_in_dim %cst_12, %192, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %194 = stablehlo.add %183, %193 : tensor<?x?x?x8xf32>
    %195 = stablehlo.multiply %194, %28 : tensor<?x?x?x8xf32>
    %196 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %197 = stablehlo.reshape %196 : (tensor<i32>) -> tensor<1xi32>
    %198 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %199 = stablehlo.reshape %198 : (tensor<i32>) -> tensor<1xi32>
    %200 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %201 = stablehlo.reshape %200 : (tensor<i32>) -> tensor<1xi32>
    %202 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %203 = stablehlo.reshape %202 : (tensor<i32>) -> tensor<1xi32>
    %204 = stablehlo.concatenate %197, %199, %201, %203, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %205 = stablehlo.dynamic_broadcast_in_dim %cst_11, %204, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %206 = stablehlo.add %195, %205 : tensor<?x?x?x8xf32>
    %207 = stablehlo.multiply %206, %28 : tensor<?x?x?x8xf32>
    %208 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %209 = stablehlo.reshape %208 : (tensor<i32>) -> tensor<1xi32>
    %210 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %211 = stablehlo.reshape %210 : (tensor<i32>) -> tensor<1xi32>
    %212 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %213 = stablehlo.reshape %212 : (tensor<i32>) -> tensor<1xi32>
    %214 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %215 = stablehlo.reshape %214 : (tensor<i32>) -> tensor<1xi32>
    %216 = stablehlo.concatenate %209, %211, %213, %215, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %217 = stablehlo.dynamic_broadcast_in_dim %cst_10, %216, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %218 = stablehlo.add %207, %217 : tensor<?x?x?x8xf32>
    %219 = stablehlo.multiply %218, %28 : tensor<?x?x?x8xf32>
    %220 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %221 = stablehlo.reshape %220 : (tensor<i32>) -> tensor<1xi32>
    %222 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %223 = stablehlo.reshape %222 : (tensor<i32>) -> tensor<1xi32>
    %224 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %225 = stablehlo.reshape %224 : (tensor<i32>) -> tensor<1xi32>
    %226 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %227 = stablehlo.reshape %226 : (tensor<i32>) -> tensor<1xi32>
    %228 = stablehlo.concatenate %221, %223, %225, %227, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %229 = stablehlo.dynamic_broadcast_in_dim %cst_9, %228, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %230 = stablehlo.add %219, %229 : tensor<?x?x?x8xf32>
    %231 = stablehlo.multiply %230, %28 : tensor<?x?x?x8xf32>
    %232 = stablehlo.get_dimension_size %28, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %233 = stablehlo.reshape %232 : (tensor<i32>) -> tensor<1xi32>
    %234 = stablehlo.get_dimension_size %28, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %235 = stablehlo.reshape %234 : (tensor<i32>) -> tensor<1xi32>
    %236 = stablehlo.get_dimension_size %28, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %237 = stablehlo.reshape %236 : (tensor<i32>) -> tensor<1xi32>
    %238 = stablehlo.get_dimension_size %28, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %239 = stablehlo.reshape %238 : (tensor<i32>) -> tensor<1xi32>
    %240 = stablehlo.concatenate %233, %235, %237, %239, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %241 = stablehlo.dynamic_broadcast_in_dim %cst_8, %240, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %242 = stablehlo.add %231, %241 : tensor<?x?x?x8xf32>
    %243 = stablehlo.select %42, %148, %242 : tensor<?x?x?x8xi1>, tensor<?x?x?x8xf32>
    %244 = stablehlo.multiply %31, %243 : tensor<?x?x?x8xf32>
    %245 = stablehlo.get_dimension_size %14, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %246 = stablehlo.reshape %245 : (tensor<i32>) -> tensor<1xi32>
    %247 = stablehlo.get_dimension_size %14, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %248 = stablehlo.reshape %247 : (tensor<i32>) -> tensor<1xi32>
    %249 = stablehlo.get_dimension_size %14, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %250 = stablehlo.reshape %249 : (tensor<i32>) -> tensor<1xi32>
    %251 = stablehlo.get_dimension_size %14, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %252 = stablehlo.reshape %251 : (tensor<i32>) -> tensor<1xi32>
    %253 = stablehlo.concatenate %246, %248, %250, %252, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %254 = stablehlo.dynamic_broadcast_in_dim %cst_7, %253, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %255 = stablehlo.compare  LT, %16, %254 : (tensor<?x?x?x8xf32>, tensor<?x?x?x8xf32>) -> tensor<?x?x?x8xi1>
    %256 = stablehlo.get_dimension_size %14, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %257 = stablehlo.reshape %256 : (tensor<i32>) -> tensor<1xi32>
    %258 = stablehlo.get_dimension_size %14, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %259 = stablehlo.reshape %258 : (tensor<i32>) -> tensor<1xi32>
    %260 = stablehlo.get_dimension_size %14, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %261 = stablehlo.reshape %260 : (tensor<i32>) -> tensor<1xi32>
    %262 = stablehlo.get_dimension_size %14, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %263 = stablehlo.reshape %262 : (tensor<i32>) -> tensor<1xi32>
    %264 = stablehlo.concatenate %257, %259, %261, %263, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %265 = stablehlo.dynamic_broadcast_in_dim %cst_6, %264, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %266 = stablehlo.select %255, %265, %244 : tensor<?x?x?x8xi1>, tensor<?x?x?x8xf32>
    %267 = stablehlo.compare  LT, %14, %265 : (tensor<?x?x?x8xf32>, tensor<?x?x?x8xf32>) -> tensor<?x?x?x8xi1>
    %268 = stablehlo.subtract %41, %266 : tensor<?x?x?x8xf32>
    %269 = stablehlo.select %267, %268, %266 : tensor<?x?x?x8xi1>, tensor<?x?x?x8xf32>
    %270 = stablehlo.get_dimension_size %14, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %271 = stablehlo.reshape %270 : (tensor<i32>) -> tensor<1xi32>
    %272 = stablehlo.get_dimension_size %14, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %273 = stablehlo.reshape %272 : (tensor<i32>) -> tensor<1xi32>
    %274 = stablehlo.get_dimension_size %14, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %275 = stablehlo.reshape %274 : (tensor<i32>) -> tensor<1xi32>
    %276 = stablehlo.get_dimension_size %14, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %277 = stablehlo.reshape %276 : (tensor<i32>) -> tensor<1xi32>
    %278 = stablehlo.concatenate %271, %273, %275, %277, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %279 = stablehlo.dynamic_broadcast_in_dim %cst_26, %278, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %280 = stablehlo.multiply %14, %14 : tensor<?x?x?x8xf32>
    %281 = stablehlo.get_dimension_size %280, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %282 = stablehlo.reshape %281 : (tensor<i32>) -> tensor<1xi32>
    %283 = stablehlo.get_dimension_size %280, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %284 = stablehlo.reshape %283 : (tensor<i32>) -> tensor<1xi32>
    %285 = stablehlo.get_dimension_size %280, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %286 = stablehlo.reshape %285 : (tensor<i32>) -> tensor<1xi32>
    %287 = stablehlo.get_dimension_size %280, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %288 = stablehlo.reshape %287 : (tensor<i32>) -> tensor<1xi32>
    %289 = stablehlo.concatenate %282, %284, %286, %288, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %290 = stablehlo.dynamic_broadcast_in_dim %cst_5, %289, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %291 = stablehlo.multiply %290, %280 : tensor<?x?x?x8xf32>
    %292 = stablehlo.get_dimension_size %280, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %293 = stablehlo.reshape %292 : (tensor<i32>) -> tensor<1xi32>
    %294 = stablehlo.get_dimension_size %280, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %295 = stablehlo.reshape %294 : (tensor<i32>) -> tensor<1xi32>
    %296 = stablehlo.get_dimension_size %280, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %297 = stablehlo.reshape %296 : (tensor<i32>) -> tensor<1xi32>
    %298 = stablehlo.get_dimension_size %280, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %299 = stablehlo.reshape %298 : (tensor<i32>) -> tensor<1xi32>
    %300 = stablehlo.concatenate %293, %295, %297, %299, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %301 = stablehlo.dynamic_broadcast_in_dim %cst_4, %300, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %302 = stablehlo.add %291, %301 : tensor<?x?x?x8xf32>
    %303 = stablehlo.multiply %302, %280 : tensor<?x?x?x8xf32>
    %304 = stablehlo.get_dimension_size %280, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %305 = stablehlo.reshape %304 : (tensor<i32>) -> tensor<1xi32>
    %306 = stablehlo.get_dimension_size %280, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %307 = stablehlo.reshape %306 : (tensor<i32>) -> tensor<1xi32>
    %308 = stablehlo.get_dimension_size %280, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %309 = stablehlo.reshape %308 : (tensor<i32>) -> tensor<1xi32>
    %310 = stablehlo.get_dimension_size %280, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %311 = stablehlo.reshape %310 : (tensor<i32>) -> tensor<1xi32>
    %312 = stablehlo.concatenate %305, %307, %309, %311, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %313 = stablehlo.dynamic_broadcast_in_dim %cst_3, %312, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %314 = stablehlo.add %303, %313 : tensor<?x?x?x8xf32>
    %315 = stablehlo.multiply %314, %280 : tensor<?x?x?x8xf32>
    %316 = stablehlo.get_dimension_size %280, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %317 = stablehlo.reshape %316 : (tensor<i32>) -> tensor<1xi32>
    %318 = stablehlo.get_dimension_size %280, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %319 = stablehlo.reshape %318 : (tensor<i32>) -> tensor<1xi32>
    %320 = stablehlo.get_dimension_size %280, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %321 = stablehlo.reshape %320 : (tensor<i32>) -> tensor<1xi32>
    %322 = stablehlo.get_dimension_size %280, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %323 = stablehlo.reshape %322 : (tensor<i32>) -> tensor<1xi32>
    %324 = stablehlo.concatenate %317, %319, %321, %323, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %325 = stablehlo.dynamic_broadcast_in_dim %cst_2, %324, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %326 = stablehlo.add %315, %325 : tensor<?x?x?x8xf32>
    %327 = stablehlo.multiply %326, %280 : tensor<?x?x?x8xf32>
    %328 = stablehlo.get_dimension_size %280, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %329 = stablehlo.reshape %328 : (tensor<i32>) -> tensor<1xi32>
    %330 = stablehlo.get_dimension_size %280, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %331 = stablehlo.reshape %330 : (tensor<i32>) -> tensor<1xi32>
    %332 = stablehlo.get_dimension_size %280, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %333 = stablehlo.reshape %332 : (tensor<i32>) -> tensor<1xi32>
    %334 = stablehlo.get_dimension_size %280, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %335 = stablehlo.reshape %334 : (tensor<i32>) -> tensor<1xi32>
    %336 = stablehlo.concatenate %329, %331, %333, %335, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %337 = stablehlo.dynamic_broadcast_in_dim %cst_1, %336, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %338 = stablehlo.add %327, %337 : tensor<?x?x?x8xf32>
    %339 = stablehlo.multiply %338, %280 : tensor<?x?x?x8xf32>
    %340 = stablehlo.get_dimension_size %280, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %341 = stablehlo.reshape %340 : (tensor<i32>) -> tensor<1xi32>
    %342 = stablehlo.get_dimension_size %280, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %343 = stablehlo.reshape %342 : (tensor<i32>) -> tensor<1xi32>
    %344 = stablehlo.get_dimension_size %280, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %345 = stablehlo.reshape %344 : (tensor<i32>) -> tensor<1xi32>
    %346 = stablehlo.get_dimension_size %280, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %347 = stablehlo.reshape %346 : (tensor<i32>) -> tensor<1xi32>
    %348 = stablehlo.concatenate %341, %343, %345, %347, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %349 = stablehlo.dynamic_broadcast_in_dim %cst_0, %348, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %350 = stablehlo.add %339, %349 : tensor<?x?x?x8xf32>
    %351 = stablehlo.multiply %350, %280 : tensor<?x?x?x8xf32>
    %352 = stablehlo.get_dimension_size %280, dim = 0 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %353 = stablehlo.reshape %352 : (tensor<i32>) -> tensor<1xi32>
    %354 = stablehlo.get_dimension_size %280, dim = 1 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %355 = stablehlo.reshape %354 : (tensor<i32>) -> tensor<1xi32>
    %356 = stablehlo.get_dimension_size %280, dim = 2 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %357 = stablehlo.reshape %356 : (tensor<i32>) -> tensor<1xi32>
    %358 = stablehlo.get_dimension_size %280, dim = 3 : (tensor<?x?x?x8xf32>) -> tensor<i32>
    %359 = stablehlo.reshape %358 : (tensor<i32>) -> tensor<1xi32>
    %360 = stablehlo.concatenate %353, %355, %357, %359, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %361 = stablehlo.dynamic_broadcast_in_dim %cst, %360, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x?x?x8xf32>
    %362 = stablehlo.add %351, %361 : tensor<?x?x?x8xf32>
    %363 = stablehlo.multiply %14, %362 : tensor<?x?x?x8xf32>
    %364 = stablehlo.subtract %279, %363 : tensor<?x?x?x8xf32>
    %365 = stablehlo.abs %14 : tensor<?x?x?x8xf32>
    %366 = stablehlo.compare  LT, %365, %279 : (tensor<?x?x?x8xf32>, tensor<?x?x?x8xf32>) -> tensor<?x?x?x8xi1>
    %367 = stablehlo.select %366, %364, %269 : tensor<?x?x?x8xi1>, tensor<?x?x?x8xf32>
    %368 = stablehlo.multiply %7, %367 : tensor<?x?x?x8xf32>
    %369 = stablehlo.transpose %arg5, dims = [1, 0] : (tensor<4x8xf32>) -> tensor<8x4xf32>
    %370 = stablehlo.dot_general %368, %369, contracting_dims = [3] x [0] : (tensor<?x?x?x8xf32>, tensor<8x4xf32>) -> tensor<?x?x?x4xf32>
    %371 = stablehlo.add %arg3, %370 : tensor<?x?x?x4xf32>
    %372 = stablehlo.broadcast_in_dim %cst_31, dims = [] : (tensor<f32>) -> tensor<f32>
    %373 = "stablehlo.reduce_window"(%371, %372) <{window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %401 = stablehlo.maximum %arg6, %arg7 : tensor<f32>
      stablehlo.return %401 : tensor<f32>
    }) : (tensor<?x?x?x4xf32>, tensor<f32>) -> tensor<?x?x?x4xf32>
    %374 = stablehlo.convert %arg1 : tensor<i32>
    %375 = stablehlo.add %374, %c_30 : tensor<i32>
    %376:2 = call @divmod(%arg0, %arg1, %arg2, %375, %c_29) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    %377 = stablehlo.add %376#0, %c_28 : tensor<i32>
    %378 = stablehlo.convert %arg2 : tensor<i32>
    %379 = stablehlo.add %378, %c_30 : tensor<i32>
    %380:2 = call @divmod(%arg0, %arg1, %arg2, %379, %c_29) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    %381 = stablehlo.add %380#0, %c_28 : tensor<i32>
    %382 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %383 = stablehlo.reshape %377 : (tensor<i32>) -> tensor<1xi32>
    %384 = stablehlo.reshape %381 : (tensor<i32>) -> tensor<1xi32>
    %385 = stablehlo.concatenate %382, %383, %c_27, %384, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %386 = stablehlo.dynamic_broadcast_in_dim %373, %385, dims = [0, 1, 3, 4] : (tensor<?x?x?x4xf32>, tensor<5xi32>) -> tensor<?x?x2x?x4xf32>
    %387 = stablehlo.convert %arg1 : tensor<i32>
    %388 = stablehlo.add %387, %c_30 : tensor<i32>
    %389:2 = call @divmod(%arg0, %arg1, %arg2, %388, %c_29) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    %390 = stablehlo.multiply %389#0, %c_29 : tensor<i32>
    %391 = stablehlo.add %390, %c_29 : tensor<i32>
    %392 = stablehlo.convert %arg2 : tensor<i32>
    %393 = stablehlo.add %392, %c_30 : tensor<i32>
    %394:2 = call @divmod(%arg0, %arg1, %arg2, %393, %c_29) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    %395 = stablehlo.add %394#0, %c_28 : tensor<i32>
    %396 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %397 = stablehlo.reshape %391 : (tensor<i32>) -> tensor<1xi32>
    %398 = stablehlo.reshape %395 : (tensor<i32>) -> tensor<1xi32>
    %399 = stablehlo.concatenate %396, %397, %398, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %400 = stablehlo.dynamic_reshape %386, %399 : (tensor<?x?x2x?x4xf32>, tensor<4xi32>) -> tensor<?x?x?x4xf32>
    return %373, %400 : tensor<?x?x?x4xf32>, tensor<?x?x?x4xf32>
  }
  func.func private @divmod(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "h"}, %arg2: tensor<i32> {jax.global_constant = "w"}, %arg3: tensor<i32>, %arg4: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
    %0 = call @floor_divide(%arg0, %arg1, %arg2, %arg3, %arg4) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<i32>
    %1 = call @remainder(%arg0, %arg1, %arg2, %arg3, %arg4) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<i32>
    return %0, %1 : tensor<i32>, tensor<i32>
  }
  func.func private @floor_divide(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "h"}, %arg2: tensor<i32> {jax.global_constant = "w"}, %arg3: tensor<i32>, %arg4: tensor<i32>) -> tensor<i32> {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.divide %arg3, %arg4 : tensor<i32>
    %1 = stablehlo.sign %arg3 : tensor<i32>
    %2 = stablehlo.sign %arg4 : tensor<i32>
    %3 = stablehlo.compare  NE, %1, %2,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %4 = stablehlo.remainder %arg3, %arg4 : tensor<i32>
    %5 = stablehlo.compare  NE, %4, %c_0,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %6 = stablehlo.and %3, %5 : tensor<i1>
    %7 = stablehlo.subtract %0, %c : tensor<i32>
    %8 = call @_where(%arg0, %arg1, %arg2, %6, %7, %0) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
    return %8 : tensor<i32>
  }
  func.func private @_where(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "h"}, %arg2: tensor<i32> {jax.global_constant = "w"}, %arg3: tensor<i1>, %arg4: tensor<i32>, %arg5: tensor<i32>) -> tensor<i32> {
    %0 = stablehlo.select %arg3, %arg4, %arg5 : tensor<i1>, tensor<i32>
    return %0 : tensor<i32>
  }
  func.func private @remainder(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "h"}, %arg2: tensor<i32> {jax.global_constant = "w"}, %arg3: tensor<i32>, %arg4: tensor<i32>) -> tensor<i32> {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.compare  EQ, %arg4, %c_0,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %1 = call @_where(%arg0, %arg1, %arg2, %0, %c, %arg4) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
    %2 = stablehlo.remainder %arg3, %1 : tensor<i32>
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
