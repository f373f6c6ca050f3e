// A cast in a block that never runs is settled in one go, like any other.
// RUN: infimum refine %s > %t
// RUN: FileCheck %s < %t
// RUN: infimum refine %t | diff %t -

// CHECK: @main(%x: tensor<?x?xf32>, %y: tensor<?xf32>) -> tensor<?xf32>
func.func @main(%x: tensor<?x?xf32>, %y: tensor<?xf32>) -> tensor<*xf32> {
  %live = tensor.cast %y : tensor<?xf32> to tensor<*xf32>
  return %live : tensor<*xf32>
^never:
  %dead = tensor.cast %x : tensor<?x?xf32> to tensor<*xf32>
  return %dead : tensor<*xf32>
}
