// RUN: infimum refine %s | FileCheck %s

// The size is learned only from the result's later use, and the op still gets its static form.
// CHECK: stablehlo.iota dim = 0 : tensor<3xf32>
func.func @main(%n: tensor<1xi32>, %a: tensor<3xf32>) -> tensor<3xf32> {
  %i = stablehlo.dynamic_iota %n, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  %r = stablehlo.add %i, %a : (tensor<?xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
