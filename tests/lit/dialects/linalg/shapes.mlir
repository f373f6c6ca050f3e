// RUN: infimum shapes %s | FileCheck %s

// CHECK: @matmul({{.*}}) -> tensor<{m}x{n}xf32>
// CHECK: requires k == l
func.func @matmul(%a: tensor<{m}x{k}xf32>, %b: tensor<{l}x{n}xf32>, %c: tensor<?x?xf32>)
    -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<{m}x{k}xf32>, tensor<{l}x{n}xf32>)
    outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK: @window
// CHECK-NEXT: requires w >= 9
func.func @window(%x: tensor<1x{w}x1xf32>, %k: tensor<3xf32>, %y: tensor<1x4x1xf32>) {
  %0 = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>}
    ins(%x, %k : tensor<1x{w}x1xf32>, tensor<3xf32>) outs(%y : tensor<1x4x1xf32>)
    -> tensor<1x4x1xf32>
  return
}

// The window does not fit, which is harmless for an empty batch.
// CHECK: @idle
// CHECK: requires b == 0
func.func @idle(%x: tensor<?x2x1xf32>, %k: tensor<3xf32>, %y: tensor<{b}x4x1xf32>) {
  %0 = linalg.pooling_nwc_max ins(%x, %k : tensor<?x2x1xf32>, tensor<3xf32>)
    outs(%y : tensor<{b}x4x1xf32>) -> tensor<{b}x4x1xf32>
  return
}

// CHECK: @reduce({{.*}}) -> tensor<{c}x{a}xf32>
func.func @reduce(%x: tensor<{a}x{b}x{c}xf32>, %y: tensor<?x?xf32>, %z: tensor<?x?xf32>)
    -> tensor<?x?xf32> {
  %0 = linalg.reduce { arith.addf } ins(%x : tensor<{a}x{b}x{c}xf32>) outs(%y : tensor<?x?xf32>)
    dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<?x?xf32>) outs(%z : tensor<?x?xf32>) permutation = [1, 0]
  return %1 : tensor<?x?xf32>
}

// CHECK: @pack({{.*}}) -> tensor<{n}x{floordiv(m + 7, 8)}x8xf32>
func.func @pack(%x: tensor<{m}x{n}xf32>, %p: tensor<?x?x8xf32>, %zero: f32) -> tensor<?x?x8xf32> {
  %0 = linalg.pack %x padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0]
    inner_tiles = [8] into %p : tensor<{m}x{n}xf32> -> tensor<?x?x8xf32>
  return %0 : tensor<?x?x8xf32>
}

// CHECK: @whole_tiles
// CHECK-NEXT: requires m == 8*p_dim0
func.func @whole_tiles(%x: tensor<{m}xf32>, %p: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [8] into %p
    : tensor<{m}xf32> -> tensor<?x8xf32>
  return %0 : tensor<?x8xf32>
}
