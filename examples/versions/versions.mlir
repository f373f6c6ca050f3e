// RUN: infimum shapes --dialect %S/versions.inf --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s

// CHECK: @old({{.*}}) -> (tensor<4xf32>, tensor<4xf32>)
module attributes {net.opset = 11} {
  func.func @old(%x: tensor<1x4xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
    %a = "net.squeeze"(%x) {listed = array<i64: 0>} : (tensor<1x4xf32>) -> tensor<*xf32>
    %b = "app.operator"(%x) {name = "net.squeeze", app.listed = array<i64: 0>}
        : (tensor<1x4xf32>) -> tensor<*xf32>
    return %a, %b : tensor<*xf32>, tensor<*xf32>
  }
}

// -----

module attributes {net.opset = 13} {
  func.func @stale(%x: tensor<1x4xf32>) {
    // expected-error @+1 {{has 'listed' only until version 12, but this is version 13}}
    %a = "net.squeeze"(%x) {listed = array<i64: 0>} : (tensor<1x4xf32>) -> tensor<*xf32>
    return
  }
}

// -----

module attributes {net.opset = 9} {
  func.func @early(%x: tensor<4xf32>, %s: tensor<1xf32>) {
    // expected-error @+1 {{exists only since version 10, but this is version 9}}
    %a = "net.resize"(%x, %s) : (tensor<4xf32>, tensor<1xf32>) -> tensor<*xf32>
    return
  }
}

// -----

// CHECK: @resize({{.*}}) -> tensor<{floordiv(h, 2)}x{3*w}x6xf32>
func.func @resize(%x: tensor<{h}x{w}x10xf32>) -> tensor<*xf32> {
  %s = arith.constant dense<[0.5, 3.0, 0.65]> : tensor<3xf32>
  %y = "net.resize"(%x, %s) : (tensor<{h}x{w}x10xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK: @batched({{.*}}) -> (tensor<{b}x8x5x2xf32>, tensor<5x{b}xf32>)
func.func @batched(%x: tensor<{b}x8x5x3xf32>, %w: tensor<?x?x3x2xf32>, %h: tensor<{b}x3xf16>,
                   %m: tensor<5x3xf32>) -> (tensor<*xf32>, tensor<*x!infimum.unknown>) {
  %y = "app.apply"(%w, %x) : (tensor<?x?x3x2xf32>, tensor<{b}x8x5x3xf32>) -> tensor<*xf32>
  %z = "net.einsum"(%h, %m) {equation = "ik,jk->ji"}
      : (tensor<{b}x3xf16>, tensor<5x3xf32>) -> tensor<*x!infimum.unknown>
  return %y, %z : tensor<*xf32>, tensor<*x!infimum.unknown>
}
