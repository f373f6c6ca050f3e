// A function with unknown types or named sizes is a template.

// RUN: infimum refine --dialect %S/templates.inf --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s
// RUN: infimum refine --dialect %S/templates.inf --split-input-file --verify-diagnostics %s \
// RUN:   --no-clone | FileCheck --check-prefix=ONE %s

!any = !infimum.unknown

// CHECK-DAG: func.func private @twice{{.*}}(%x: i32) -> i32
// CHECK-DAG: func.func private @twice{{.*}}(%x: tensor<4xf32>) -> tensor<4xf32>
// ONE:       func.func private @twice(
// ONE-NOT:   func.func private @twice
func.func private @twice(%x: !any) -> !any {
  %0 = lang.add %x, %x : (!any, !any) -> !any
  return %0 : !any
}

// CHECK-DAG: @main(%scalar: i32, %tensor: tensor<4xf32>) -> (i32, tensor<4xf32>)
func.func @main(%scalar: i32, %tensor: tensor<4xf32>) -> (!any, !any) {
  %0 = call @twice(%scalar) : (i32) -> !any
  %1 = call @twice(%tensor) : (tensor<4xf32>) -> !any
  return %0, %1 : !any, !any
}

// -----

// Inference runs backward too, and through elements.
// CHECK-LABEL: @backward
func.func @backward(%x: tensor<2xi8>) -> tensor<?x!infimum.unknown> {
  // CHECK: lang.read : tensor<2xi8>
  %0 = lang.read : !infimum.unknown
  %1 = lang.add %0, %x : (!infimum.unknown, tensor<2xi8>) -> tensor<?x!infimum.unknown>
  return %1 : tensor<?x!infimum.unknown>
}

// CHECK-LABEL: @parameters
func.func @parameters() -> f32 {
  // CHECK: lang.read : !lang.list<f32>
  %0 = lang.read : !lang.list<!infimum.unknown>
  %1 = lang.first %0 : (!lang.list<!infimum.unknown>) -> f32
  return %1 : f32
}

// -----

// ONE: func.func private @identity(%x: tensor<?xi8>)
// ONE: tensor.cast %x : tensor<3xi8> to tensor<?xi8>
func.func private @identity(%x: tensor<{n}xi8>) -> tensor<{n}xi8> {
  return %x : tensor<{n}xi8>
}

// CHECK: @sizes({{.*}}) -> (tensor<3xi8>, tensor<4xi8>)
func.func @sizes(%x: tensor<3xi8>, %y: tensor<4xi8>) -> (tensor<?xi8>, tensor<?xi8>) {
  %0 = call @identity(%x) : (tensor<3xi8>) -> tensor<?xi8>
  %1 = call @identity(%y) : (tensor<4xi8>) -> tensor<?xi8>
  return %0, %1 : tensor<?xi8>, tensor<?xi8>
}

// -----

func.func @stays_unknown() -> !infimum.unknown {
  // expected-warning @below {{unknown}}
  %0 = lang.read : !infimum.unknown
  return %0 : !infimum.unknown
}

// -----

// A call is checked from the signature alone.
// expected-note @below {{declared here}}
func.func private @matmul(tensor<{m}x{k}xi32>, tensor<{k}x{n}xi32>) -> tensor<{m}x{n}xi32>

func.func @square(%x: tensor<7x4xi32>) {
  // expected-error @below {{does not fit the signature}}
  %0 = call @matmul(%x, %x) : (tensor<7x4xi32>, tensor<7x4xi32>) -> tensor<?x?xi32>
  return
}
