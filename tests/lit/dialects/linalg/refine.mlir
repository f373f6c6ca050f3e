// RUN: infimum refine --strip-debuginfo %s --arg 'tensor<16x6xf32>' | FileCheck %s

// CHECK: func.func @main(%arg0: tensor<16x6xf32>) -> tensor<2x6x8xf32>
func.func @main(%x: tensor<?x6xf32>) -> tensor<?x6x?xf32> {
  %first = arith.constant 0 : index
  %tile = arith.constant 8 : index
  %rows = tensor.dim %x, %first : tensor<?x6xf32>
  %like = tensor.empty(%rows) : tensor<?x6xf32>
  // CHECK: linalg.exp ins(%arg0 : tensor<16x6xf32>) outs(%{{.+}} : tensor<16x6xf32>) -> tensor<16x6xf32>
  %0 = linalg.exp ins(%x : tensor<?x6xf32>) outs(%like : tensor<?x6xf32>) -> tensor<?x6xf32>
  %count = affine.apply affine_map<()[n] -> (n ceildiv 8)>()[%rows]
  %tiles = tensor.empty(%count, %tile) : tensor<?x6x?xf32>
  // CHECK: linalg.pack %{{.+}} inner_dims_pos = [0] inner_tiles = [8] into %{{.+}} : tensor<16x6xf32> -> tensor<2x6x8xf32>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [%tile] into %tiles
    : tensor<?x6xf32> -> tensor<?x6x?xf32>
  return %1 : tensor<?x6x?xf32>
}
