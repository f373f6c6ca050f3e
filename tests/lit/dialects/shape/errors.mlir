// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%s: !shape.shape) {
  // expected-error @+1 {{can hold an error}}
  %0 = shape.rank %s : !shape.shape -> index
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error @+1 {{one element for each dimension}}
  %0 = shape.shape_of %t : tensor<?xf32> -> tensor<2xindex>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{one element for each extent}}
  %0 = shape.const_shape [1, 2] : tensor<3xindex>
  return
}

// -----

func.func @f(%s: !shape.shape, %i: index) {
  // expected-error @+1 {{only sizes or only shapes}}
  %0 = shape.meet %s, %i : !shape.shape, index -> index
  return
}

// -----

func.func @f(%s: !shape.shape) {
  // expected-error @+1 {{a position, an extent}}
  shape.reduce(%s) : !shape.shape { ^bb0(%i: index, %n: index): shape.yield }
  return
}

// -----

// expected-error @+1 {{not a function library}}
module attributes {shape.lib = @missing} {}

// -----

// expected-error @+1 {{must be a symbol table}}
func.func private @f() attributes {shape.lib = @f}

// -----

// expected-error @+1 {{two shape functions}}
module attributes {shape.lib = [@a, @b]} {
  shape.function_library @a {} mapping {toy.op = @f}
  shape.function_library @b {} mapping {toy.op = @g}
}
