// What only a run would show.
// RUN: not infimum check --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error[
// RUN: infimum check --local --split-input-file %s

func.func @gather(%x: tensor<4x2xf32>) {
  %at = arith.constant dense<[[3, 1], [1, 2]]> : tensor<2x2xindex>
  // CHECK: :[[@LINE+1]]:{{.*}}out of bounds in dimension 1
  %0 = tensor.gather %x[%at] gather_dims([0, 1])
    : (tensor<4x2xf32>, tensor<2x2xindex>) -> tensor<2xf32>
  return
}

// -----

func.func @unique(%x: tensor<4x2xf32>) {
  %apart = arith.constant dense<[[1, 0], [1, 1]]> : tensor<2x2xindex>
  %twice = arith.constant dense<[[1, 0], [1, 0]]> : tensor<2x2xindex>
  %0 = tensor.gather %x[%twice] gather_dims([0, 1])
    : (tensor<4x2xf32>, tensor<2x2xindex>) -> tensor<2xf32>
  %1 = tensor.scatter %0 into %x[%apart] scatter_dims([0, 1]) unique
    : (tensor<2xf32>, tensor<4x2xf32>, tensor<2x2xindex>) -> tensor<4x2xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}has the same indices twice
  %2 = tensor.scatter %0 into %x[%twice] scatter_dims([0, 1]) unique
    : (tensor<2xf32>, tensor<4x2xf32>, tensor<2x2xindex>) -> tensor<4x2xf32>
  return
}
