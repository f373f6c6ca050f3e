// RUN: infimum refine --strip-debuginfo %s | FileCheck %s

!v = tensor<?xf32>
!s = tensor<1xi32>

// CHECK-LABEL: @padded
// CHECK: stablehlo.pad {{.*}} low = [2], high = [2], interior = [2] {{.*}} -> tensor<11xf32>
func.func @padded(%x: tensor<3xf32>, %z: tensor<f32>) -> !v {
  %c = stablehlo.constant dense<2> : !s
  %0 = stablehlo.dynamic_pad %x, %z, %c, %c, %c : (tensor<3xf32>, tensor<f32>, !s, !s, !s) -> !v
  return %0 : !v
}

// CHECK-LABEL: @sliced
// CHECK: stablehlo.slice %{{.*}} [2:9:2] {{.*}} -> tensor<4xf32>
func.func @sliced(%x: tensor<9xf32>) -> !v {
  %two = stablehlo.constant dense<2> : !s
  %nine = stablehlo.constant dense<9> : !s
  %0 = stablehlo.real_dynamic_slice %x, %two, %nine, %two : (tensor<9xf32>, !s, !s, !s) -> !v
  return %0 : !v
}

// CHECK-LABEL: @moving_slice
// CHECK: %[[PART:.*]] = stablehlo.slice %arg1 [0:1]
// CHECK: %[[START:.*]] = stablehlo.reshape %[[PART]] : (tensor<1xi32>) -> tensor<i32>
// CHECK: stablehlo.dynamic_slice %arg0, %[[START]], sizes = [1]
func.func @moving_slice(%x: tensor<9xf32>, %start: !s) -> !v {
  %one = stablehlo.constant dense<1> : !s
  %limit = stablehlo.add %start, %one : !s
  %0 = stablehlo.real_dynamic_slice %x, %start, %limit, %one : (tensor<9xf32>, !s, !s, !s) -> !v
  return %0 : !v
}

// CHECK-LABEL: @hints
// CHECK: known_expanding_dimensions = array<i64: 1>, known_nonexpanding_dimensions = array<i64: 0>
func.func @hints(%x: tensor<?x1xf32>) -> tensor<?x?xf32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x1xf32>) -> tensor<i32>
  %0 = stablehlo.reshape %n : (tensor<i32>) -> !s
  %c = stablehlo.constant dense<4> : !s
  %1 = stablehlo.concatenate %0, %c, dim = 0 : (!s, !s) -> tensor<2xi32>
  %2 = stablehlo.dynamic_broadcast_in_dim %x, %1, dims = [0, 1]
      : (tensor<?x1xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}

// CHECK-LABEL: @shape_operands
// CHECK: @kernel(%arg0) {note.kept, operand_layouts = [dense<0> : tensor<1xindex>], result_layouts
// CHECK-SAME: (tensor<3xf32>) -> tensor<6xf32>
func.func @shape_operands(%x: tensor<3xf32>) -> !v {
  %c = stablehlo.constant dense<6> : !s
  %0 = stablehlo.custom_call @kernel(%x, %c) {
      indices_of_shape_operands = dense<1> : tensor<1xi64>, note.kept,
      operand_layouts = [dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>],
      result_layouts = [dense<0> : tensor<1xindex>]} : (tensor<3xf32>, !s) -> !v
  return %0 : !v
}
