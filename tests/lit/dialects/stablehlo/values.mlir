// Sizes that travel as the elements of small tensors.
//
// RUN: infimum print %s | infimum shapes - | FileCheck %s

// An index past the end is moved to the last element.
// CHECK-LABEL: @gathered
// CHECK-SAME: -> tensor<7x{n}x7xf32>
func.func @gathered(%x: tensor<{n}x7xf32>) -> tensor<?x?x?xf32> {
  %0 = shape.shape_of %x : tensor<{n}x7xf32> -> tensor<2xindex>
  %sizes = arith.index_cast %0 : tensor<2xindex> to tensor<2xi32>
  %at = stablehlo.constant dense<[[1], [0], [9]]> : tensor<3x1xi32>
  %picked = "stablehlo.gather"(%sizes, %at) <{slice_sizes = array<i64: 1>, dimension_numbers =
      #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
      : (tensor<2xi32>, tensor<3x1xi32>) -> tensor<3xi32>
  %1 = stablehlo.dynamic_iota %picked, dim = 0 : (tensor<3xi32>) -> tensor<?x?x?xf32>
  return %1 : tensor<?x?x?xf32>
}

// [5] is padded to [1, 1, 5, 1], and [2, 3] cannot start later than at 2.
// CHECK-LABEL: @spliced
// CHECK-SAME: -> (tensor<1x1x5x1xf32>, tensor<1x1x2x3xf32>, tensor<?x?x?x?xf32>)
func.func @spliced(%unknown: tensor<i32>) -> (tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) {
  %five = stablehlo.constant dense<5> : tensor<1xi32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %three = stablehlo.constant dense<3> : tensor<i32>
  %part = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
  %padded = stablehlo.pad %five, %one, low = [2], high = [1], interior = [0]
      : (tensor<1xi32>, tensor<i32>) -> tensor<4xi32>
  %late = stablehlo.dynamic_update_slice %padded, %part, %three
      : (tensor<4xi32>, tensor<2xi32>, tensor<i32>) -> tensor<4xi32>
  %anywhere = stablehlo.dynamic_update_slice %padded, %part, %unknown
      : (tensor<4xi32>, tensor<2xi32>, tensor<i32>) -> tensor<4xi32>
  %0 = stablehlo.dynamic_iota %padded, dim = 0 : (tensor<4xi32>) -> tensor<?x?x?x?xf32>
  %1 = stablehlo.dynamic_iota %late, dim = 0 : (tensor<4xi32>) -> tensor<?x?x?x?xf32>
  %2 = stablehlo.dynamic_iota %anywhere, dim = 0 : (tensor<4xi32>) -> tensor<?x?x?x?xf32>
  return %0, %1, %2 : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>
}

// [7, 2] becomes [21, 6], [18, 3], [9, 1], [11, 3], [2, 0] and [3, 2].
// CHECK-LABEL: @broadcast
// CHECK-SAME: -> (tensor<11x3xf32>, tensor<3x2xf32>)
func.func @broadcast() -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %sizes = stablehlo.constant dense<[7, 2]> : tensor<2xi32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %three = stablehlo.constant dense<3> : tensor<i32>
  %a = chlo.broadcast_multiply %sizes, %three : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %b = chlo.broadcast_subtract %a, %three : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %c = chlo.broadcast_divide %b, %two : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %d = chlo.broadcast_add %c, %two : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %e = chlo.broadcast_remainder %d, %three : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %low = chlo.broadcast_minimum %sizes, %three : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %high = chlo.broadcast_maximum %e, %two : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %is_two = chlo.broadcast_compare %e, %two {comparison_direction = #chlo<comparison_direction EQ>}
      : (tensor<2xi32>, tensor<i32>) -> tensor<2xi1>
  %f = chlo.broadcast_select %is_two, %low, %high
      : (tensor<2xi1>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %0 = stablehlo.dynamic_iota %d, dim = 0 : (tensor<2xi32>) -> tensor<?x?xf32>
  %1 = stablehlo.dynamic_iota %f, dim = 0 : (tensor<2xi32>) -> tensor<?x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x?xf32>
}

// CHECK-LABEL: @filled
// CHECK-SAME: -> tensor<{n}x{n}xf32>
func.func @filled(%x: tensor<{n}xf32>) -> tensor<?x?xf32> {
  %zero = arith.constant 0 : index
  %n = tensor.dim %x, %zero : tensor<{n}xf32>
  %room = tensor.empty() : tensor<2xindex>
  %sizes = linalg.fill ins(%n : index) outs(%room : tensor<2xindex>) -> tensor<2xindex>
  %0 = stablehlo.dynamic_iota %sizes, dim = 0 : (tensor<2xindex>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
