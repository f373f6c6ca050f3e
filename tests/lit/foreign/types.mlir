// A value gets the type that a use spells, or that the rule of a user determines.
// RUN: infimum shapes --values %s 2> %t | FileCheck %s
// RUN: not grep uninferred %t
// RUN: infimum refine %s | not grep infimum.unknown

func.func @main(%m: memref<4xf32>) {
  // CHECK: %i : index
  // CHECK: %v : f32
  // CHECK: %c : i1
  // CHECK: %t : tensor<2xf16>
  // CHECK: %idle : !infimum.unknown
  %i, %v, %c, %t, %idle = npu.make : i64, i64, i64, i64, i64
  memref.store %v, %m[%i] : memref<4xf32>
  // CHECK: %e : f16
  %e = tensor.extract %t[%i] : tensor<2xf16>
  scf.if %c {
    // CHECK: %step : index
    npu.each %step : i64 {
      scf.for %k = %i to %i step %step {
        npu.use %idle
      }
    }
  }
  return
}
