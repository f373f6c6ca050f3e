// RUN: infimum shapes --values %s | FileCheck %s

// CHECK-LABEL: @parts
func.func @parts(%t: tensor<{n}x3x4xf32>, %flat: tensor<?xf32>, %any: tensor<*xf32>) {
  %s = shape.shape_of %t : tensor<{n}x3x4xf32> -> !shape.shape
  %back = shape.const_size -2
  %head, %tail = "shape.split_at"(%s, %back)
    : (!shape.shape, !shape.size) -> (!shape.shape, !shape.shape)
  %count = shape.num_elements %tail : !shape.shape -> !shape.size
  %rank = shape.rank %s : !shape.shape -> !shape.size
  %sum = shape.add %count, %rank : !shape.size, !shape.size -> !shape.size
  %rest = shape.from_extents %sum : !shape.size
  %both = shape.concat %rest, %head : !shape.shape, !shape.shape -> !shape.shape
  %extents = shape.to_extent_tensor %both : !shape.shape -> tensor<?xindex>
  // CHECK: %result : tensor<15x{n}xf32>
  %result = tensor.reshape %flat(%extents) : (tensor<?xf32>, tensor<?xindex>) -> tensor<*xf32>
  %pair = shape.with_shape %any, %tail : tensor<*xf32>, !shape.shape
  // CHECK: %value : tensor<3x4xf32>
  %value = shape.value_of %pair : tensor<*xf32>
  return
}

// CHECK-LABEL: @broadcast
func.func @broadcast(%a: tensor<{n}x1xf32>, %flat: tensor<?xf32>) {
  %0 = shape.shape_of %a : tensor<{n}x1xf32> -> tensor<?xindex>
  %1 = shape.const_shape [2, 1, 5] : tensor<3xindex>
  %2 = shape.broadcast %0, %1 : tensor<?xindex>, tensor<3xindex> -> tensor<?xindex>
  // CHECK: %result : tensor<2x{n}x5xf32>
  %result = tensor.reshape %flat(%2) : (tensor<?xf32>, tensor<?xindex>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @assuming(tensor<4xf32>)
func.func @assuming(%a: tensor<?xf32>) {
  %0 = shape.shape_of %a : tensor<?xf32> -> tensor<1xindex>
  %1 = shape.const_shape [4] : tensor<1xindex>
  %witness = shape.cstr_eq %0, %1 : tensor<1xindex>, tensor<1xindex>
  // CHECK: %result : tensor<4xf32>
  %result = shape.assuming %witness -> (tensor<?xf32>) {
    shape.assuming_yield %a : tensor<?xf32>
  }
  return
}

// An error shape does not end the run.
// CHECK-LABEL: @errors(tensor<{n}xf32>)
// CHECK-NOT: requires
func.func @errors(%a: tensor<{n}xf32>) {
  %0 = shape.shape_of %a : tensor<{n}xf32> -> !shape.shape
  %1 = shape.const_shape [2] : !shape.shape
  %2 = shape.const_shape [3, 3] : !shape.shape
  %3 = shape.broadcast %1, %2 : !shape.shape, !shape.shape -> !shape.shape
  %4 = shape.meet %0, %1 : !shape.shape, !shape.shape -> !shape.shape
  %5 = shape.meet %1, %2 : !shape.shape, !shape.shape -> !shape.shape
  return
}

// CHECK-LABEL: @any_of
func.func @any_of(%a: tensor<?xindex>, %b: tensor<3xindex>) {
  // CHECK: %either : tensor<3xindex>
  %either = shape.any %a, %b : tensor<?xindex>, tensor<3xindex> -> tensor<?xindex>
  return
}

// CHECK-LABEL: @any_of_two_ranks
// CHECK-SAME: -> tensor<3xindex>
func.func @any_of_two_ranks(%a: tensor<2xindex>, %b: tensor<3xindex>) -> tensor<3xindex> {
  %0 = shape.any %a, %b : tensor<2xindex>, tensor<3xindex> -> tensor<3xindex>
  return %0 : tensor<3xindex>
}
