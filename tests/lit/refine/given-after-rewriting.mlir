// Once the branch has gone, its op fixes n, and every argument takes the size that follows.
// RUN: infimum refine %s --arg '0=tensor<{n}x4xf32>' --arg '1=tensor<{n + 1}xf32>' | FileCheck %s

// CHECK: @main(%x: tensor<2x4xf32>, %y: tensor<3xf32>, %k: tensor<2x4xf32>) -> tensor<3xf32> {
func.func @main(%x: tensor<?x4xf32>, %y: tensor<?xf32>, %k: tensor<2x4xf32>) -> tensor<?xf32> {
  %true = arith.constant true
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %rows = tensor.dim %k, %zero : tensor<2x4xf32>
  %is_two = arith.cmpi eq, %rows, %two : index
  %unused = scf.if %is_two -> i1 {
    %both = tosa.concat %x, %k {axis = 1 : i32}
      : (tensor<?x4xf32>, tensor<2x4xf32>) -> tensor<2x8xf32>
    scf.yield %true : i1
  } else {
    scf.yield %true : i1
  }
  return %y : tensor<?xf32>
}
