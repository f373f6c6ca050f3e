// A size in a conflict goes by its name, or else by what is known of it.
// RUN: infimum check --split-input-file --verify-diagnostics %s

func.func private @even(%y: tensor<{2*n}xf32>) { return }
func.func @main(%b: tensor<5xf32>) {
  %c = tensor.cast %b : tensor<5xf32> to tensor<?xf32>
  // expected-error @+1 {{passes tensor<5xf32> where tensor<{2*n}xf32> is declared: 5 is not 2*n}}
  call @even(%c) : (tensor<?xf32>) -> ()
  return
}

// -----

// expected-note @+1 {{declared here}}
func.func private @odd(%y: tensor<{2*n + 1}xf32>)
func.func @main(%b: tensor<4xf32>) {
  // expected-error @+1 {{dimension 0 of %b is 4, not 1 more than a multiple of 2}}
  call @odd(%b) : (tensor<4xf32>) -> ()
  return
}

// -----

// expected-note @+1 {{declared here}}
func.func private @short(tensor<{n}xf32, #stablehlo.bounds<4>>, tensor<{n}xf32>)
func.func @main(%a: tensor<?xf32, #stablehlo.bounds<4>>, %b: tensor<5xf32>) {
  // expected-error @+1 {{dimension 0 of %b is 5, not at most 4}}
  call @short(%a, %b) : (tensor<?xf32, #stablehlo.bounds<4>>, tensor<5xf32>) -> ()
  return
}

// -----

func.func private @short(tensor<{n}xf32, #stablehlo.bounds<4>>, tensor<{n}xf32>)
func.func @main(%a: tensor<{m}xf32, #stablehlo.bounds<4>>, %b: tensor<5xf32>) {
  %c = tensor.cast %b : tensor<5xf32> to tensor<?xf32>
  // expected-error @+1 {{5 is not m, which is at most 4}}
  call @short(%a, %c) : (tensor<{m}xf32, #stablehlo.bounds<4>>, tensor<?xf32>) -> ()
  return
}

// -----

sdy.mesh @mesh = <["d"=2]>
// expected-note @+1 {{is declared as 5}}
func.func @main(%x: tensor<5xf32>) {
  // expected-note @+1 {{equals dimension 0 of %x}}
  %y = tensor.cast %x : tensor<5xf32> to tensor<?xf32>
  // expected-error @+1 {{cannot cut a size of 5 into 2 equal pieces}}
  sdy.manual_computation(%y) in_shardings=[<@mesh, [{"d"}]>] out_shardings=[] manual_axes={"d"}
      (%a: tensor<?xf32>) {
    sdy.return
  } : (tensor<?xf32>) -> ()
  return
}
