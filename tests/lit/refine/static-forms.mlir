// RUN: infimum refine %s -o %t && FileCheck %s < %t && infimum refine %t | diff - %t

// CHECK-LABEL: @size_learned_later
// CHECK-NEXT: stablehlo.iota dim = 0 : tensor<5xf32>
// CHECK-NEXT: stablehlo.add {{.*}} : tensor<5xf32>
func.func @size_learned_later(%n: tensor<1xi32>, %x: tensor<5xf32>) -> tensor<?xf32> {
  %0 = stablehlo.dynamic_iota %n, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  %1 = stablehlo.add %0, %x : (tensor<?xf32>, tensor<5xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// With a constant for its shape, the reshape that never runs would not verify.
// CHECK-LABEL: @unreachable_fault
// CHECK: stablehlo.dynamic_reshape
func.func @unreachable_fault(%x: tensor<2x4xf32>) -> tensor<i32> {
  %false = stablehlo.constant dense<false> : tensor<i1>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<2x4xf32>) -> tensor<i32>
  %shape = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %0 = "stablehlo.if"(%false) ({
    %1 = stablehlo.dynamic_reshape %x, %shape : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<?xf32>
    func.call @reshapes(%x, %shape) : (tensor<2x4xf32>, tensor<1xi32>) -> ()
    stablehlo.return %n : tensor<i32>
  }, {
    stablehlo.return %n : tensor<i32>
  }) : (tensor<i1>) -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-LABEL: func.func private @reshapes
// CHECK-SAME: tensor<1xi32>
func.func private @reshapes(%x: tensor<2x4xf32>, %shape: tensor<1xi32>) {
  %0 = stablehlo.dynamic_reshape %x, %shape : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// CHECK-LABEL: @broadcast_hints
// CHECK: known_expanding_dimensions = array<i64: 1>, known_nonexpanding_dimensions = array<i64: 0>
func.func @broadcast_hints(%x: tensor<?x1xf32>) -> tensor<?x?xf32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x1xf32>) -> tensor<i32>
  %rows = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %columns = stablehlo.constant dense<8> : tensor<1xi32>
  %shape = stablehlo.concatenate %rows, %columns, dim = 0
    : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %0 = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = [0, 1]
    : (tensor<?x1xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
