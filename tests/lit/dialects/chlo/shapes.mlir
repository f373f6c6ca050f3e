// RUN: infimum print %s | infimum shapes - | FileCheck %s

// CHECK-LABEL: @ends
// CHECK-SAME: -> tensor<{n}x4xf32>
func.func @ends(%a: tensor<{n}x1xf32>, %b: tensor<4xf32>) -> tensor<*xf32> {
  %0 = chlo.broadcast_add %a, %b : (tensor<{n}x1xf32>, tensor<4xf32>) -> tensor<*xf32>
  %1 = chlo.erf %0 : tensor<*xf32> -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @listed
// CHECK-SAME: -> tensor<4x{n}xf32>
func.func @listed(%a: tensor<1x{n}xf32>, %b: tensor<4xf32>) -> tensor<*xf32> {
  %0 = chlo.broadcast_power %a, %b {broadcast_dimensions = array<i64: 0>}
      : (tensor<1x{n}xf32>, tensor<4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @best
// CHECK-SAME: -> tensor<{b}x3xi32>
// CHECK-NEXT: requires n >= 3
func.func @best(%a: tensor<{b}x{n}xf32>) -> tensor<*xi32> {
  %0:2 = chlo.top_k(%a, k = 3) : tensor<{b}x{n}xf32> -> (tensor<*xf32>, tensor<*xi32>)
  return %0#1 : tensor<*xi32>
}

// CHECK-LABEL: @ragged
// CHECK-SAME: -> tensor<{g}x2x7xf32>
func.func @ragged(%a: tensor<2x5xf32>, %b: tensor<5x7xf32>, %sizes: tensor<{g}xi32>) -> tensor<*xf32> {
  %0 = "chlo.ragged_dot"(%a, %b, %sizes) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<
      lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0],
      lhs_ragged_dimensions = [1]>}>
      : (tensor<2x5xf32>, tensor<5x7xf32>, tensor<{g}xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// XLA ignores the list where the ranks are equal.
// CHECK-LABEL: @permuted
// CHECK-SAME: -> tensor<2x3xf32>
func.func @permuted(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = chlo.broadcast_add %a, %b {broadcast_dimensions = array<i64: 1, 0>}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
