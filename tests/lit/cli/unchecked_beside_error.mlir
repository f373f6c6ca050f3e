// An error in one op does not hide that another was not checked.
// RUN: infimum check %s --verify-diagnostics=only-expected
// RUN: infimum refine %s --verify-diagnostics=only-expected
func.func @main(%x: tensor<4xf32>, %y: tensor<5xf32>) {
  // expected-error @+1 {{'stablehlo.add'}}
  %a = "stablehlo.add"(%x, %y) : (tensor<4xf32>, tensor<5xf32>) -> tensor<4xf32>
  // expected-warning @+1 {{[unchecked]}}
  %b = "toy.add"(%x, %y) : (tensor<4xf32>, tensor<5xf32>) -> tensor<4xf32>
  return
}
