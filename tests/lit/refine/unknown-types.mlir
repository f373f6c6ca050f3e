// A type is decided by a later op, even across an effect.
// RUN: infimum refine %s | FileCheck %s --implicit-check-not=unknown

// CHECK: @main(%{{.*}}: f32, %{{.*}}: f32) -> f32
func.func @main(%x: !infimum.unknown, %y: f32) -> !infimum.unknown {
  "test.use"(%y) : (f32) -> ()
  %0 = "arith.addf"(%x, %y) : (!infimum.unknown, f32) -> !infimum.unknown
  return %0 : !infimum.unknown
}
