// Ops that are spelled or typed like earlier ones are read and written by shortcuts, which must
// tell apart all that differs.
// RUN: infimum print %s | FileCheck %s
// RUN: infimum print --generic %s | infimum print - | FileCheck %s
// RUN: infimum print --mlir-print-debuginfo %s | FileCheck %s --check-prefix=LOC

// CHECK-LABEL: @operands
// CHECK-NEXT: %0 = arith.subi %arg0, %arg0 : i32
// CHECK-NEXT: %1 = arith.subi %arg0, %arg0 : i32
// CHECK-NEXT: %2 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT: %3 = arith.subi %arg1, %2 : i32
// CHECK-NEXT: %4 = arith.subi %3, %3 : i32
// CHECK-NEXT: %5:2 = arith.mulsi_extended %arg0, %arg1 : i32
// CHECK-NEXT: %6 = arith.subi %5#1, %5#0 : i32
// CHECK-NEXT: %7 = arith.subi %5#1, %5#1 : i32
// CHECK-NEXT: %8 = arith.subi %4, %5#1 : i32
func.func @operands(%a: i32, %b: i32) {
  %0 = arith.subi %a, %a : i32
  %1 = arith.subi %a, %a : i32
  %2 = arith.subi %a, %b : i32
  %3 = arith.subi %b, %2 : i32
  %4 = arith.subi %3, %3 : i32
  %pair:2 = arith.mulsi_extended %a, %b : i32
  %6 = arith.subi %pair#1, %pair : i32
  %7 = arith.subi %pair #1, %pair#1 : i32
  %8 = arith.subi %4, %pair #1 : i32
  return
}

// CHECK-LABEL: @strings
// CHECK-NEXT: "a.b"(%arg0) {text = "%a"}
// CHECK-NEXT: "a.b"(%arg1) {text = "%b"}
// CHECK-NEXT: "a.b"(%arg0) {text = "%a"}
// CHECK-NEXT: "a.b"(%arg1) {text = "%b"}
func.func @strings(%a: i32, %b: i32) {
  "a.b"(%a) {text = "%a"} : (i32) -> ()
  "a.b"(%b) {text = "%b"} : (i32) -> ()
  "a.b"(%a) {text = "%a"} : (i32) -> ()
  "a.b"(%b) {text = "%b"} : (i32) -> ()
  return
}

// One value in two places is one dimension of the map.
// CHECK-LABEL: @subscripts
// CHECK-NEXT: affine.load %arg0[%arg1, %arg2]
// CHECK-NEXT: affine.load %arg0[%arg2, %arg1]
// CHECK-NEXT: affine.load %arg0[%arg1, %arg1]
// CHECK-NEXT: affine.load %arg0[%arg2, %arg2]
func.func @subscripts(%m: memref<4x4xf32>, %i: index, %j: index) {
  %0 = affine.load %m[%i, %j] : memref<4x4xf32>
  %1 = affine.load %m[%j, %i] : memref<4x4xf32>
  %2 = affine.load %m[%i, %i] : memref<4x4xf32>
  %3 = affine.load %m[%j, %j] : memref<4x4xf32>
  return
}

// CHECK-LABEL: @continued
// CHECK-NEXT: arith.addi %arg0, %arg0 : i32
// CHECK-NEXT: arith.addi %arg0, %arg0 : i32
// CHECK-NEXT: vector.print punctuation <comma>{{$}}
// CHECK-NEXT: vector.print punctuation <comma>{{$}}
// CHECK-NEXT: vector.print punctuation <comma> {more}
// LOC-LABEL: @continued
// LOC-NEXT: arith.addi {{.*}} loc([[FIRST:#loc[0-9]*]])
// LOC-NEXT: arith.addi {{.*}} loc([[SECOND:#loc[0-9]*]])
func.func @continued(%a: i32) {
  %0 = arith.addi %a, %a : i32 loc("first")
  %1 = arith.addi %a, %a : i32 loc("second")
  vector.print punctuation <comma>
  vector.print punctuation <comma>
  vector.print punctuation <comma>
    {more}
  return
}

// Inside a function a call has no prefix, and inside a loop it has.
// CHECK-LABEL: @prefixes
// CHECK-COUNT-3: {{^ *}}call @prefixes(%arg0)
// CHECK: scf.for
// CHECK-NEXT: func.call @prefixes(%arg0)
func.func @prefixes(%n: index) {
  call @prefixes(%n) : (index) -> ()
  call @prefixes(%n) : (index) -> ()
  call @prefixes(%n) : (index) -> ()
  scf.for %i = %n to %n step %n {
    func.call @prefixes(%n) : (index) -> ()
  }
  return
}
// LOC-DAG: [[FIRST]] = loc("first")
// LOC-DAG: [[SECOND]] = loc("second")
