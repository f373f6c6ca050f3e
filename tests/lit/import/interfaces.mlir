// RUN: llvm-tblgen --dump-json -I /usr/lib/llvm-22/include %S/Inputs/loom.td | infimum import - -o %t.inf
// RUN: FileCheck %s --check-prefix=FILE < %t.inf
// RUN: infimum shapes --values --dialect %t.inf --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s

// FILE: Gap: !loom.cloth needs C++ for its verifier
// FILE-NEXT: Gap: !loom.cloth needs C++ for its shape
// FILE-NEXT: type !loom.cloth(sizes: [i64], yarn: type<!loom.yarn>)
// FILE: Gap: !loom.knot needs C++ for its parameter 'topology'
// FILE: op loom.bundle(groups: {{.*}}... by lengths)
// FILE: Gap: loom.func needs C++ for its syntax, which is taken to be that of 'func.func'
// FILE: Gap: loom.mask needs C++ to check that the moon is full
// FILE: Gap: loom.pattern needs C++ for the default of 'width'
// FILE: rows: [i64], mirrored: unit, tension: f32 = 0.5, tight: bool = true,
// FILE-NEXT: colour: string = "red", width: i64?
// FILE-NEXT: traits Symbol
// FILE: Gap: loom.repeat needs C++ for its control flow
// FILE: Gap: loom.return needs C++ for its parents: other::FuncOp

// The types of `twist` need only be compatible, since its syntax writes each of them.
// CHECK: @weave(tensor<4x2xi8>, tensor<4x2xi8>, i8) -> tensor<?x?xi1>
// CHECK: %twisted : tensor<4x2xi8>
// CHECK: %flags : tensor<?x?xi1>
loom.func @weave(%a: tensor<4x?xi8>, %b: tensor<?x2xi8>, %fill: i8) -> tensor<?x?xi1> {
  %twisted = twist %a, %b : tensor<4x?xi8>, tensor<?x2xi8> -> tensor<?x?xi8>
  %flags = mask %twisted or %fill : i8 of tensor<?x?xi8>
  scf.forall (%i) in (4) {} {mapping = [#loom.shuttle]}
  return %flags : tensor<?x?xi1>
}

// -----

func.func @main(%a: tensor<4xi8>, %fill: i16) {
  // expected-error @+1 {{'loom.mask'}}
  %flags = loom.mask %a or %fill : i16 of tensor<4xi8>
  return
}

// -----

func.func @main(%x: f32) {
  // expected-error @+1 {{'loom.bundle'}}
  "loom.bundle"(%x) <{lengths = array<i32: 1>}> : (f32) -> ()
  return
}
