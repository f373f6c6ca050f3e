// RUN: infimum print %s > %t
// RUN: FileCheck %s --strict-whitespace < %t
// RUN: infimum print --generic %s | infimum print - | diff %t -

// CHECK: module @outer attributes {x.y = 1 : i64} {
module @outer attributes {x.y = 1} {
  // CHECK-NEXT: func.func private @declared(i32 {x.a}, f32) -> (i1 {x.b = "b"}){{$}}
  func.func private @declared(i32 {x.a}, f32 {}) -> (i1 {x.b = "b"})

  // CHECK-NEXT: func.func nested @"odd name"() -> (() -> ()) attributes {no_inline}
  func.func nested @"odd name"() -> (() -> ()) attributes {no_inline}

  // CHECK-NEXT: func.func @main(%arg0: i32 {x.a}, %arg1: f32) -> (i1, i1) {
  func.func @main(%a: i32 {x.a}, %b: f32) -> (i1, i1) {
    // CHECK-NEXT: %0 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> i1
    %r = func.call @declared(%a, %b) {no_inline} : (i32, f32) -> i1
    // CHECK-NEXT: [[F:%.*]] = constant @declared : (i32, f32) -> i1
    %f = constant @declared : (i32, f32) -> i1
    // CHECK-NEXT: = call_indirect [[F]](%arg0, %arg1) : (i32, f32) -> i1
    call_indirect %f(%a, %b) : (i32, f32) -> i1
    // CHECK-NEXT: = builtin.unrealized_conversion_cast %arg0, %arg1 : i32, f32 to i1
    %c = builtin.unrealized_conversion_cast %a, %b : i32, f32 to i1
    // CHECK-NEXT: = builtin.unrealized_conversion_cast to i1, i2
    %d:2 = builtin.unrealized_conversion_cast to i1, i2
    // CHECK-NEXT: return %0, %{{.*}} : i1, i1
    return %r, %c : i1, i1
  }

  // CHECK: func.func @unnamed(%arg0: i8) {
  // CHECK-NEXT: return{{$}}
  func.func @unnamed(i8) -> () {
  ^entry(%x: i8):
    return
  }

  // CHECK: module {
  // CHECK-NEXT: }
  module {}
}
