// RUN: infimum print --generic %s | FileCheck %s

// CHECK: #[[INPUT:.+]] = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1 * 2 + d3 * 3, d4)>

// CHECK-LABEL: sym_name = "convolution"
func.func @convolution(%x: memref<?x?x?xi8>, %k: memref<?x?x?xi64>, %y: memref<?x?x?xi32>) {
  // CHECK: ^bb0(%[[A:.+]]: i8, %[[B:.+]]: i64, %[[OUT:.+]]: i32):
  // CHECK-NEXT: %[[WIDE:.+]] = "arith.extsi"(%[[A]])
  // CHECK-NEXT: %[[NARROW:.+]] = "arith.trunci"(%[[B]])
  // CHECK-NEXT: %[[PRODUCT:.+]] = "arith.muli"(%[[WIDE]], %[[NARROW]])
  // CHECK-NEXT: %[[SUM:.+]] = "arith.addi"(%[[OUT]], %[[PRODUCT]])
  // CHECK-NEXT: "linalg.yield"(%[[SUM]])
  // CHECK-NEXT: linalg.memoized_indexing_maps = [#[[INPUT]],
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
    ins(%x, %k : memref<?x?x?xi8>, memref<?x?x?xi64>) outs(%y : memref<?x?x?xi32>)
  return
}

// CHECK-LABEL: sym_name = "conversions"
func.func @conversions(%i: memref<i8>, %h: memref<f16>, %c: memref<complex<f32>>,
                       %z: memref<complex<f64>>) {
  // CHECK: "arith.uitofp"
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%i : memref<i8>) outs(%h : memref<f16>)
  // CHECK: "arith.fptosi"
  linalg.copy ins(%h : memref<f16>) outs(%i : memref<i8>)
  // CHECK: "arith.extf"
  // CHECK-NEXT: value = 0.000000e+00 : f32
  // CHECK-NEXT: "complex.create"
  linalg.copy ins(%h : memref<f16>) outs(%c : memref<complex<f32>>)
  // CHECK: "complex.re"
  // CHECK-NEXT: "complex.im"
  // CHECK-COUNT-2: "arith.truncf"
  // CHECK-NEXT: "complex.create"
  linalg.copy ins(%z : memref<complex<f64>>) outs(%c : memref<complex<f32>>)
  return
}

// CHECK-LABEL: sym_name = "functions"
func.func @functions(%b: memref<2xi1>, %f: memref<2xf32>, %g: memref<2x2xf32>, %x: f64, %s: i32) {
  // CHECK: "arith.ori"
  linalg.add ins(%b, %b : memref<2xi1>, memref<2xi1>) outs(%b : memref<2xi1>)
  // CHECK: %[[ONE:.+]] = "arith.constant"() <{value = 1.000000e+00 : f32}>
  // CHECK-NEXT: "arith.divf"(%[[ONE]], %arg
  linalg.reciprocal ins(%f : memref<2xf32>) outs(%f : memref<2xf32>)
  // CHECK: "arith.select"
  linalg.select ins(%b, %f, %f : memref<2xi1>, memref<2xf32>, memref<2xf32>) outs(%f : memref<2xf32>)
  // CHECK: "linalg.index"() <{dim = 1 : i64}>
  // CHECK: value = 2.3283063999999999E-10 : f64
  linalg.fill_rng_2d ins(%x, %x, %s : f64, f64, i32) outs(%g : memref<2x2xf32>)
  return
}
