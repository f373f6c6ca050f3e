// A size that is given is no requirement, and a note says where it comes from.
// RUN: infimum shapes %s --size t=4 | FileCheck %s
// CHECK: @main(tensor<8x4xf32>, tensor<8xf32>)
// CHECK-NOT: requires t
// CHECK: requires b == 8
// CHECK-NOT: requires

// RUN: not infimum check %s --size b=2 2>&1 | FileCheck %s --check-prefix=NOTE
// NOTE: dimension 0 of %x is given as 2

// RUN: infimum explain %s x --size t=4 | FileCheck %s --check-prefix=INPUT
// INPUT: dimension 1 of %x is given as 4

// RUN: not infimum shapes %s --size b=9223372036854775807 2>&1 | FileCheck %s --check-prefix=HUGE
// HUGE: the size 'b' cannot be more than 2^62

func.func @main(%x: tensor<{b}x{t}xf32>, %w: tensor<8xf32>) -> tensor<?xf32> {
  %y = stablehlo.dot %w, %x : (tensor<8xf32>, tensor<{b}x{t}xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
