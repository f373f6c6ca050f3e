// RUN: infimum shapes %s | FileCheck %s

// CHECK: @maps({{.*}}) -> tensor<{2*n + 1}x{min(n, 8)}x{3*n}x2xf32>
func.func @maps(%t: tensor<{n}xf32>) -> tensor<?x?x?x?xf32> {
  %zero = arith.constant 0 : index
  %n = tensor.dim %t, %zero : tensor<{n}xf32>
  %0 = affine.apply affine_map<()[n] -> (n * 2 + 1)>()[%n]
  %1 = affine.min affine_map<(n) -> (n, 8)>(%n)
  %2 = affine.linearize_index [%n, %zero] by (3) : index
  %many = arith.constant 45 : index
  %3:3 = affine.delinearize_index %many into (4, 2) : index, index, index
  %4 = tensor.empty(%0, %1, %2, %3#1) : tensor<?x?x?x?xf32>
  return %4 : tensor<?x?x?x?xf32>
}

// CHECK: @loops({{.*}}) -> (tensor<{t_dim0}xf32>, tensor<?xf32>)
func.func @loops(%t: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = affine.for %i = 0 to 4 iter_args(%a = %t) -> tensor<?xf32> {
    affine.yield %a : tensor<?xf32>
  }
  %1 = affine.for %i = 0 to 4 iter_args(%a = %t) -> tensor<?xf32> {
    %b = tensor.concat dim(0) %a, %a : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    affine.yield %b : tensor<?xf32>
  }
  return %0, %1 : tensor<?xf32>, tensor<?xf32>
}

// CHECK: @branch({{.*}}) -> tensor<{t_dim0}xf32>
func.func @branch(%t: tensor<?xf32>, %u: tensor<?xf32>) -> tensor<?xf32> {
  %four = arith.constant 4 : index
  %0 = affine.if affine_set<(i) : (i - 4 == 0, i >= 0)>(%four) -> tensor<?xf32> {
    affine.yield %t : tensor<?xf32>
  } else {
    affine.yield %u : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}
