// A size that has shrunk to 3 can grow again to 8, so the operand keeps its bound.
// RUN: infimum refine %s --arg 0='tensor<2x8xf32>' > %t
// RUN: FileCheck %s < %t
// RUN: infimum refine %t | diff %t -

// CHECK: @main({{.*}}) -> tensor<2x?xf32, #stablehlo.bounds<?, 8>>
// CHECK-NOT: tensor<2x3xf32>
!bounded = tensor<?x?xf32, #stablehlo.bounds<?, 8>>
func.func @main(%x: tensor<?x8xf32>, %size: tensor<i32>) -> !bounded {
  %three = stablehlo.constant dense<3> : tensor<i32>
  %shrunk = stablehlo.set_dimension_size %x, %three, dim = 1 : (tensor<?x8xf32>, tensor<i32>) -> !bounded
  %grown = stablehlo.set_dimension_size %shrunk, %size, dim = 1 : (!bounded, tensor<i32>) -> !bounded
  return %grown : !bounded
}
