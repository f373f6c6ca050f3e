// A cast to a finer type is a check, and runs only on the edge that needs it.
// RUN: infimum refine --strip-debuginfo --insert-casts --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @guarded(%arg0: tensor<?xf32>)
// CHECK-NOT: tensor.cast
// CHECK: %[[SIZE:.*]] = tensor.dim
// CHECK-NOT: tensor.cast
// CHECK: cf.cond_br
// CHECK: return %[[SIZE]]
// CHECK: tensor.cast %{{.*}} : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: cf.br
func.func @guarded(%x: tensor<?xf32>) -> index {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %size = tensor.dim %x, %zero : tensor<?xf32>
  %is_four = arith.cmpi eq, %size, %four : index
  cf.cond_br %is_four, ^fast(%x : tensor<?xf32>), ^slow
^fast(%fixed: tensor<4xf32>):
  return %zero : index
^slow:
  return %size : index
}

// -----

// CHECK-LABEL: @cases({{.*}}) -> tensor<?xf32>
// CHECK-NEXT: cf.switch
// CHECK: tensor<?xf32> to tensor<4xf32>
// CHECK: tensor<?xf32> to tensor<5xf32>
func.func @cases(%x: tensor<?xf32>, %flag: i32) -> tensor<?xf32> {
  cf.switch %flag : i32, [
    default: ^four(%x : tensor<?xf32>),
    1: ^five(%flag, %x : i32, tensor<?xf32>)
  ]
^four(%a: tensor<4xf32>):
  return %a : tensor<4xf32>
^five(%n: i32, %b: tensor<5xf32>):
  return %b : tensor<5xf32>
}

// -----

// The loop needs the finer type whether it runs or not.
// CHECK-LABEL: @always
// CHECK-NEXT: tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: scf.while
func.func @always(%x: tensor<?xf32>, %again: i1) -> tensor<4xf32> {
  %last = "scf.while"(%x) ({
  ^bb0(%a: tensor<4xf32>):
    scf.condition(%again) %a : tensor<4xf32>
  }, {
  ^bb0(%b: tensor<4xf32>):
    scf.yield %b : tensor<4xf32>
  }) : (tensor<?xf32>) -> tensor<4xf32>
  return %last : tensor<4xf32>
}

// -----

func.func @only_another_trip(%x: tensor<?xf32>, %again: i1) -> tensor<?xf32> {
  // expected-error @+1 {{tensor<?xf32> where tensor<4xf32> is expected}}
  %last = "scf.while"(%x) ({
  ^bb0(%a: tensor<?xf32>):
    // expected-note @+1 {{the values are passed here}}
    scf.condition(%again) %a : tensor<?xf32>
  }, {
  ^bb0(%b: tensor<4xf32>):
    scf.yield %x : tensor<?xf32>
  }) : (tensor<?xf32>) -> tensor<?xf32>
  return %last : tensor<?xf32>
}
