// RUN: infimum refine --strip-debuginfo %s | FileCheck %s

// A constraint is not folded away by the facts that it establishes.
// CHECK-LABEL: @checked
// CHECK: %[[SHAPE:.*]] = shape.shape_of %arg0 : tensor<?xf32>
// CHECK: shape.cstr_eq %[[SHAPE]]
func.func @checked(%a: tensor<?xf32>) -> tensor<?xf32> {
  %0 = shape.shape_of %a : tensor<?xf32> -> tensor<1xindex>
  %1 = shape.const_shape [4] : tensor<1xindex>
  %witness = shape.cstr_eq %0, %1 : tensor<1xindex>, tensor<1xindex>
  %2 = shape.assuming %witness -> (tensor<?xf32>) {
    shape.assuming_yield %a : tensor<?xf32>
  }
  return %2 : tensor<?xf32>
}
