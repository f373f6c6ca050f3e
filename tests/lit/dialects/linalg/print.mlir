// RUN: infimum print %s | FileCheck %s --check-prefixes=CHECK,SHORT
// RUN: infimum print --generic %s | infimum print - | FileCheck %s --check-prefixes=CHECK,LONG

!row = tensor<4xf32>
!grid = tensor<4x4xf32>
#row = affine_map<(i) -> (i)>
#traits = {doc = "copies", indexing_maps = [#row, #row], iterator_types = ["parallel"],
           library_call = "copy"}

// CHECK-LABEL: @written
func.func @written(%r: !row, %g: !grid) {
  // CHECK: linalg.generic {doc = "copies", indexing_maps = [#map, #map], iterator_types = ["parallel"], library_call = "copy"} ins(%arg0 : tensor<4xf32>) outs(%arg0 : tensor<4xf32>) attrs = {note} {
  %0 = linalg.generic #traits ins(%r : !row) outs(%r : !row) attrs = {note} {
  ^bb0(%a: f32, %out: f32):
    // CHECK: linalg.index 0 : index
    %i = linalg.index 0 : index
    linalg.yield %a : f32
  // CHECK: } -> tensor<4xf32>
  } -> !row
  // SHORT: linalg.map { arith.negf {fastmath = #arith.fastmath<fast>} } ins(
  // LONG: linalg.map ins(%arg0 : tensor<4xf32>) outs(%arg0 : tensor<4xf32>) (%{{.+}}: f32, %{{.+}}: f32) {
  %1 = linalg.map { arith.negf {fastmath = #arith.fastmath<fast>} } ins(%r : !row) outs(%r : !row)
  // SHORT: linalg.reduce { arith.subf } ins({{.+}}) outs({{.+}}) dimensions = [1] {note}
  // LONG: dimensions = [1] {note} (%[[ITEM:.+]]: f32, %[[SUM:.+]]: f32) {
  // LONG-NEXT: arith.subf %[[SUM]], %[[ITEM]]
  %2 = linalg.reduce { arith.subf } ins(%g : !grid) outs(%r : !row) dimensions = [1] {note}
  // CHECK: linalg.transpose ins({{.+}}) outs({{.+}}) permutation = [1, 0]
  %3 = linalg.transpose ins(%g : !grid) outs(%g : !grid) permutation = [1, 0]
  // CHECK: linalg.broadcast ins({{.+}}) outs({{.+}}) dimensions = [0]
  %4 = linalg.broadcast ins(%r : !row) outs(%g : !grid) dimensions = [0]
  // CHECK: linalg.softmax dimension(1) ins({{.+}}) outs({{.+}}) -> tensor<4x4xf32>
  %5 = linalg.softmax dimension(1) ins(%g : !grid) outs(%g : !grid) -> !grid
  return
}

// CHECK-LABEL: @named
func.func @named(%r: memref<4xf32>, %g: memref<4x4xf32>, %x: memref<1x9x1xf32>,
                 %k: memref<3xf32>, %y: memref<1x4x1xf32>) {
  // CHECK: linalg.matmul ins(
  linalg.matmul ins(%g, %g : memref<4x4xf32>, memref<4x4xf32>) outs(%g : memref<4x4xf32>)
  // CHECK: linalg.matmul indexing_maps = [#map{{.}}, #map{{.}}, #map{{.}}] {cast = #linalg.type_fn<cast_unsigned>} ins(
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (n, k)>,
                                 affine_map<(m, n, k) -> (m, n)>]
    {cast = #linalg.type_fn<cast_unsigned>}
    ins(%r, %g : memref<4xf32>, memref<4x4xf32>) outs(%g : memref<4x4xf32>)
  // CHECK: linalg.elementwise kind=#linalg.elementwise_kind<square> ins(
  linalg.elementwise kind=#linalg.elementwise_kind<square>
    ins(%r : memref<4xf32>) outs(%r : memref<4xf32>)
  // CHECK: linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(
  linalg.pooling_nwc_max <{strides = dense<2> : tensor<1xi64>}>
    ins(%x, %k : memref<1x9x1xf32>, memref<3xf32>) outs(%y : memref<1x4x1xf32>)
  return
}

// The name alone would lose these bodies.
// CHECK-LABEL: @other_bodies
func.func @other_bodies(%r: memref<4xf32>) {
  // CHECK: "linalg.exp"
  "linalg.exp"(%r, %r) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%a: f32, %out: f32):
    %0 = math.exp %a fastmath<fast> : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  // CHECK: "linalg.exp"
  "linalg.exp"(%r, %r) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%a: f32, %out: f32):
    %0 = math.exp %out : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  // CHECK: "linalg.transpose"
  "linalg.transpose"(%r, %r) <{permutation = array<i64: 0>}> ({
  ^bb0(%a: f32, %out: f32):
    linalg.yield %out : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}

// CHECK-LABEL: @tiles
func.func @tiles(%t: tensor<7x6xf32>, %p: tensor<?x2x4x?xf32>, %n: index, %zero: f32,
                 %f: tensor<2x3x3x5xf32>, %u: tensor<4x4x5x2xf32>) {
  // CHECK: linalg.pack %arg0 padding_value(%arg3 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %arg2] into %arg1 :
  %0 = linalg.pack %t padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
    inner_tiles = [4, %n] into %p : tensor<7x6xf32> -> tensor<?x2x4x?xf32>
  // CHECK: linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %arg2] into %arg0 :
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
    inner_tiles = [4, %n] into %t : tensor<?x2x4x?xf32> -> tensor<7x6xf32>
  // CHECK: linalg.winograd_filter_transform fmr(F_2_3) ins(
  %2 = linalg.winograd_filter_transform fmr(F_2_3) ins(%f : tensor<2x3x3x5xf32>)
    outs(%u : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}
