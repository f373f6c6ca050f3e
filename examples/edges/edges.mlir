// RUN: infimum shapes --dialect %S/edges.inf --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s

// CHECK: @regions{{.*}} -> tensor<2x{{[^35]+}}xf32>
func.func @regions(%c: i1, %a: tensor<2x3xf32>, %b: tensor<2x5xf32>) -> tensor<*xf32> {
  %0 = flow.if %c -> tensor<*xf32> { flow.yield %a } else { flow.yield %b }
  return %0 : tensor<*xf32>
}

// CHECK: @branches{{.*}} -> tensor<2x3xf32>
func.func @branches(%a: tensor<2x3xf32>) -> tensor<?x?xf32> {
  flow.goto ^next(%a)
^next(%x: tensor<?x?xf32>):
  return %x : tensor<?x?xf32>
}

// -----

func.func @incompatible(%c: i1, %a: tensor<3xf32>, %b: tensor<5xf32>) {
  // expected-error @below {{tensor<5xf32> where tensor<3xf32> is expected}}
  %0 = flow.if %c -> tensor<3xf32> {
    flow.yield %a
  } else {
    flow.yield %b // expected-note {{passed here}}
  }
  return
}

// -----

func.func @not_the_same(%c: i1, %a: tensor<?xf32>) {
  // expected-error @below {{tensor<?xf32> where tensor<3xf32> is expected}}
  %0 = flow.strict_if %c -> tensor<3xf32> {
    flow.yield %a // expected-note {{passed here}}
  } else {
    flow.yield %a
  }
  return
}
