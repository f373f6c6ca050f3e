// RUN: infimum shapes --values %s | FileCheck %s

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i: dense, j: compressed)}>
#bsr = #sparse_tensor.encoding<{map = (i, j) -> (i floordiv 2: dense, j: compressed, i mod 2: dense)}>
#flat = #sparse_tensor.encoding<{map = (i, j, k) -> (i: dense, j: compressed, k: dense)}>

func.func @f(%x: tensor<6x{n}xf32>, %y: tensor<6x5xf32>) {
  // CHECK: %blocks : tensor<6x{n}xf32, #sparse
  %blocks = sparse_tensor.convert %x : tensor<6x{n}xf32> to tensor<?x?xf32, #bsr>
  // CHECK: %levels : tensor<3x{n}x2xf32, #sparse
  %levels = sparse_tensor.reinterpret_map %blocks : tensor<?x?xf32, #bsr> to tensor<?x?x2xf32, #flat>
  %zero = arith.constant 0 : index
  %count = sparse_tensor.lvl %blocks, %zero : tensor<?x?xf32, #bsr>
  // CHECK: %empty : tensor<3xf32>
  %empty = tensor.empty(%count) : tensor<?xf32>
  // CHECK: %joined : tensor<6x10xf32, #sparse
  %joined = sparse_tensor.concatenate %y, %y {dimension = 1 : index} : tensor<6x5xf32>, tensor<6x5xf32> to tensor<?x?xf32, #csr>
  // CHECK: %sum : tensor<6x5xf32, #sparse
  %sum = tosa.add %y, %y : (tensor<6x5xf32>, tensor<6x5xf32>) -> tensor<?x?xf32, #csr>
  // CHECK: %scratch#1 : memref<5xi1>
  %scratch:4 = sparse_tensor.expand %sum : tensor<?x?xf32, #csr> to memref<?xf32>, memref<?xi1>, memref<?xindex>
  return
}
