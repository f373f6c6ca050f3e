// RUN: llvm-tblgen --dump-json -I /usr/lib/llvm-22/include %S/Inputs/grid.td > %t.json
// RUN: infimum import %t.json -o %t.inf
// RUN: FileCheck %s --check-prefix=GAPS < %t.inf
// RUN: infimum print --dialect %t.inf --generic --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s

// GAPS: Gap: !grid.mesh needs C++ for its syntax
// GAPS: Gap: grid.build needs C++ for its syntax
// GAPS-NEXT: Gap: grid.build needs C++ for its verifier
// GAPS: Gap: grid.guess needs C++ to infer 'out'
// GAPS: Gap: grid.plot needs C++ for its syntax: custom<Axes>
// GAPS: Gap: grid.sloppy goes without [syntax "attr-dict"]
// GAPS: Gap: grid.stamp needs C++ for its trait IsInked
// GAPS: Gap: grid.sweep needs C++ to check 'body' in full: region with 1 blocks

// Each op has a format and `hasCustomAssemblyFormat`, and no result's type is written.
func.func @main(%f: tensor<4xi8>, %i: index, %c: !grid.cell<f32, 2>) {
  // CHECK: "grid.shift"({{.*}}) <{side = 4 : i32, wrap = #grid.wrap<x|y>}> {{.*}} -> tensor<4xi8>
  // CHECK: "grid.shift"({{.*}}) <{side = 0 : i32, wrap = #grid.wrap<none>}>
  %0 = grid.shift right %f[%i, %i] wrap<x | y> : tensor<4xi8>
  %1 = grid.shift left %f[] : tensor<4xi8>
  // CHECK: "grid.read"({{.*}}) : (!grid.cell<f32, 2>) -> f32
  %2 = grid.read %c : <f32, 2>
  // CHECK: "grid.mix"({{.*}}) : (f32, f32) -> f32
  %3 = grid.mix %2, %2 : f32
  // CHECK: "grid.done"
  grid.sweep {}
  // CHECK: "grid.build"() {style = #grid<dotted 2>} : () -> !grid.mesh<3 by 4>
  %4 = "grid.build"() {style = #grid<dotted 2>} : () -> !grid.mesh<3 by 4>
  return
}

// -----

func.func @main(%f: tensor<4xf64>) {
  // expected-error @+1 {{tensor of 32-bit float or 8-bit signless integer values}}
  %0 = grid.shift left %f[] : tensor<4xf64>
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{grid.sweep}}
  grid.done
}

// -----

func.func @main(%f: tensor<4xi8>, %s: i8) {
  // CHECK: "grid.stamp"(%{{.*}}) : (tensor<4xi8>) -> tensor<4xf32>
  // CHECK: "grid.stamp"(%{{.*}}) <{twice}>
  %0 = "grid.stamp"(%f) <{twice = false}> : (tensor<4xi8>) -> tensor<4xf32>
  %1 = "grid.stamp"(%f) <{twice}> : (tensor<4xi8>) -> tensor<?xf32>
  %2 = "grid.blend"(%f, %s) : (tensor<4xi8>, i8) -> tensor<4xi1>
  %3 = "grid.blend"(%s, %s) : (i8, i8) -> i1
  return
}

// -----

func.func @main(%f: tensor<4xi8>) {
  // expected-error @+1 {{'grid.stamp'}}
  %0 = "grid.stamp"(%f) : (tensor<4xi8>) -> tensor<5xi8>
  // expected-error @+1 {{needs one shape}}
  %1 = "grid.blend"(%f, %f) : (tensor<4xi8>, tensor<4xi8>) -> tensor<7xi8>
  return
}
