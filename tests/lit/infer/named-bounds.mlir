// A bound holds for a named size, as it does for the `?` that `refine` writes in its place.
// RUN: infimum check --split-input-file --verify-diagnostics %s

!bounded = tensor<{n}xf32, #stablehlo.bounds<4>>
func.func @operand(%a: !bounded, %b: tensor<5xf32>) {
  // expected-error @+1 {{dimension 0 of %a is at most 4, within #stablehlo.bounds<4>}}
  %0 = stablehlo.multiply %a, %b : (!bounded, tensor<5xf32>) -> tensor<5xf32>
  return
}

// -----

!bounded = tensor<{n}xf32, #stablehlo.bounds<4>>
func.func @at_the_bound(%a: !bounded, %b: tensor<4xf32>) {
  // expected-warning @+1 {{lets it be only 4}}
  %0 = stablehlo.multiply %a, %b : (!bounded, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @expression(%a: tensor<{n + 5}xf32, #stablehlo.bounds<4>>) {
  // expected-error @+1 {{dimension 0 of %a is above its bound of 4}}
  %0 = stablehlo.abs %a : tensor<{n + 5}xf32, #stablehlo.bounds<4>>
  return
}

// -----

!bounded = tensor<{n}xf32, #stablehlo.bounds<4>>
// expected-note @+2 {{dimension 0 of %same is declared as n}}
// expected-note @+1 {{dimension 0 of %b is declared as 5}}
func.func @elsewhere(%a: !bounded, %same: tensor<{n}xf32>, %b: tensor<5xf32>) {
  // expected-error @+1 {{dimension 0 of %same is n, but dimension 0 of %b is 5}}
  %0 = stablehlo.multiply %same, %b : (tensor<{n}xf32>, tensor<5xf32>) -> tensor<5xf32>
  return
}
