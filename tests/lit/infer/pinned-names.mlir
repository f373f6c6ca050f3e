// A named size that can have only one value.
// RUN: infimum shapes --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: @pinned(tensor<4xf32>, tensor<4xf32>)
func.func @pinned(%x: tensor<{n}xf32>, %y: tensor<4xf32>) -> tensor<?xf32> {
  // expected-warning @+1 {{the size 'n' is declared dynamic, but this 'stablehlo.add' lets it be only 4}}
  %0 = stablehlo.add %x, %y : (tensor<{n}xf32>, tensor<4xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// A `?` promises nothing.
func.func @open(%x: tensor<?xf32>, %y: tensor<4xf32>) -> tensor<?xf32> {
  %0 = stablehlo.add %x, %y : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// A name that is no identifier is a string.
// CHECK: @quoted(tensor<{"batch size"}x{2*"a\22b" + n}xf32>)
func.func @quoted(%x: tensor<{"batch size"}x{2 * "a\"b" + "n"}xf32>) {
  return
}
