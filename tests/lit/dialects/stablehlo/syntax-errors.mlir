// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{expected 2 operand types, found 1}}
  %0 = stablehlo.add %a, %a : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{expected 1 result type, found 0}}
  stablehlo.negate %a : (tensor<2xf32>) -> ()
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{expected a tensor of complex numbers}}
  %0 = stablehlo.complex %a, %a : tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{expected a tuple}}
  %0 = stablehlo.tuple %a : tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{expected a format such as}}
  %0 = stablehlo.reduce_precision %a, format = e5 : tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{expected a format such as}}
  %0 = stablehlo.reduce_precision %a, format = e9999999999m1 : tensor<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected elements}}
  %0 = stablehlo.constant 1 : i32
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{expected a commutative op}}
  %0 = stablehlo.reduce(%a init: %a) applies stablehlo.divide
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{expected a function type}}
  %0 = stablehlo.reduce(%a init: %a) across dimensions = [] : tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{expected 2 types, found 1}}
  %0:2 = stablehlo.while(%b = %a, %c = %a) : tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{a window has no setting 'step'}}
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [b, f]x[o, i]->[b, f], window = {step = []}
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{the setting 'pad' is given twice}}
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [b, f]x[o, i]->[b, f], window = {pad = [], pad = []}
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{expected two amounts of padding}}
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [b, f]x[o, i]->[b, f], window = {pad = [[1]]}
  return
}

// -----

// expected-error @+1 {{there is no parameter 'offsets'}}
"a.b"() {c = #stablehlo.gather<offsets = [1]>} : () -> ()

// -----

// expected-error @+1 {{is given twice}}
"a.b"() {c = #stablehlo.gather<offset_dims = [1], offset_dims = [1]>} : () -> ()

// -----

// expected-error @+1 {{expected 'i', 'o' or a spatial dimension}}
"a.b"() {c = #stablehlo.conv<[b, f]x[b, f]->[b, f]>} : () -> ()

// -----

// expected-error @+1 {{has this dimension twice}}
"a.b"() {c = #stablehlo.conv<[b, 0, 0, f]x[i, o]->[b, f]>} : () -> ()

// -----

// expected-error @+1 {{numbered from 0}}
"a.b"() {c = #stablehlo.conv<[b, 1, f]x[i, o]->[b, f]>} : () -> ()

// -----

// expected-error @+1 {{out of range}}
"a.b"() {c = #stablehlo.conv<[b, -1, f]x[i, o]->[b, f]>} : () -> ()

// -----

// expected-error @+1 {{only in that mode}}
"a.b"() {c = #stablehlo.result_accuracy<ulps = 1, mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : () -> ()

// -----

// expected-error @+1 {{one entry for each dimension}}
func.func private @f(tensor<?x?xi8, #stablehlo.bounds<1>>)

// -----

// expected-error @+1 {{cannot bound a static size}}
func.func private @f(tensor<1xi8, #stablehlo.bounds<1>>)
