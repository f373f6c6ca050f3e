// `infimum.signature` gives names to a function that has a body, and proves nothing of it.
// RUN: infimum refine %s 2> %t.err | FileCheck %s
// CHECK: stablehlo.subtract
// CHECK: @doubles{{.*}}infimum.signature = "(tensor<{n}xf32>) -> tensor<?xf32>"

// RUN: FileCheck %s --check-prefix=STALE < %t.err
// STALE: warning[type-conflict]: 'infimum.signature' says that result 0 of @doubles is tensor<{n}xf32>, but the body gives tensor<{2*n}xf32>
// STALE-NOT: warning[

// RUN: infimum shapes %s | FileCheck %s --check-prefix=SHAPES
// SHAPES: @main(tensor<{n}xf32>, tensor<{y_dim0}xf32>)
// SHAPES: @doubles(tensor<{n}xf32>) -> tensor<{2*n}xf32>
// SHAPES-NOT: requires
// SHAPES: @uses(tensor<3xf32>) -> tensor<4xf32>

// RUN: infimum shapes %s --size n=6 | FileCheck %s --check-prefix=SIZE
// SIZE: @main(tensor<6xf32>, tensor<6xf32>)
func.func @main(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<i32>
    attributes {infimum.signature = "(tensor<{n}xf32>, tensor<{n}xf32>) -> tensor<i32>"} {
  %a = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %b = stablehlo.get_dimension_size %y, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %extra = stablehlo.subtract %b, %a : tensor<i32>
  return %extra : tensor<i32>
}

func.func @doubles(%x: tensor<?xf32>) -> tensor<?xf32>
    attributes {infimum.signature = "(tensor<{n}xf32>) -> tensor<{n}xf32>"} {
  %y = stablehlo.concatenate %x, %x, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// A declaration is bound by it.
func.func private @grows(tensor<?xf32>) -> tensor<?xf32>
    attributes {infimum.signature = "(tensor<{n}xf32>) -> tensor<{n + 1}xf32>"}

func.func @uses(%x: tensor<3xf32>) -> tensor<?xf32> {
  %open = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  %y = call @grows(%open) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
