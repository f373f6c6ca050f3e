// A named size is a `?` that says more, so a use may write either.
// RUN: infimum shapes %s | FileCheck %s
// RUN: infimum print %s | infimum shapes - | FileCheck %s

// CHECK: @named(tensor<{n}xf32>, tensor<{m}xf32>) -> tensor<{n}xf32>
// CHECK-NEXT: requires {{n == m|m == n}}
func.func @named(%x: tensor<{n}xf32>, %y: tensor<{m}xf32>) -> tensor<?xf32> {
  %0 = arith.addf %x, %y : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK: @returned(tensor<{n}xf32>) -> tensor<{n}xf32>
func.func @returned(%x: tensor<{n}xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}

// CHECK: @used_first(tensor<{n}xf32>) -> tensor<{n}xf32>
func.func @used_first(%x: tensor<{n}xf32>) -> tensor<?xf32> {
  cf.br ^define
^use:
  %1 = arith.negf %0 : tensor<{n}xf32>
  return %0 : tensor<?xf32>
^define:
  %0 = arith.negf %x : tensor<?xf32>
  cf.br ^use
}
