// RUN: infimum import %S/Inputs/pipe.irdl.mlir -o %t.inf
// RUN: infimum print --generic %S/Inputs/pipe.irdl.mlir | infimum import - | diff %t.inf -
// RUN: FileCheck %s < %t.inf
// RUN: infimum check --dialect %t.inf --split-input-file --verify-diagnostics %s

// CHECK: type !pipe.stream(item: (type<`i8`> or type<`f32`>))
// CHECK: Gap: pipe.merge does not check the blocks of 'body'
// CHECK-NEXT: op pipe.merge(items: $T1...)
// CHECK: where $T1: Integer
// CHECK: Gap: pipe.pop needs C++ to check "isOdd($_self)"
// CHECK-NEXT: op pipe.pop(from: !pipe.stream<type<$T1>>, wait: Integer?) -> (item: $T1)
// CHECK-NEXT: attributes label: string, odd: Any

func.func @main(%s: !pipe.stream<f32>, %n: i16) {
  %0 = "pipe.pop"(%s) {label = "a", odd = 1} : (!pipe.stream<f32>) -> f32
  %1 = "pipe.pop"(%s, %n) {label = "b", odd = 1} : (!pipe.stream<f32>, i16) -> f32
  return
}

// -----

func.func @main(%s: !pipe.stream<f32>) {
  // expected-error @+1 {{'pipe.pop'}}
  %0 = "pipe.pop"(%s) {label = "a", odd = 1} : (!pipe.stream<f32>) -> i8
  return
}

// -----

// expected-error @+1 {{'item'}}
func.func private @wide(!pipe.stream<f64>)
