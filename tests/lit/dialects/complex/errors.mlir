// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f() {
  // expected-error @below {{a real and an imaginary part}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @f() {
  // expected-error @below {{parts of type f32}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{parts of type f64}}
  %0 = complex.create %a, %a : complex<f64>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{number of bits}}
  %0 = complex.bitcast %a : i32 to complex<f32>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{from a complex number or to one}}
  %0 = complex.bitcast %a : i32 to f32
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a float type}}
  "test.hold"() {a = #complex.number<:i8 1, 2>} : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a float}}
  "test.hold"() {a = #complex.number<:f32 true, 2.0>} : () -> ()
  return
}
