// RUN: infimum print %s | infimum print - | FileCheck %s

// One printed type would lose the other.
// CHECK: "arith.addf"(%arg0, %arg1) {{.*}} : (!infimum.unknown, f32) -> !infimum.unknown
func.func @main(%x: !infimum.unknown, %y: f32) {
  %0 = "arith.addf"(%x, %y) : (!infimum.unknown, f32) -> !infimum.unknown
  return
}
