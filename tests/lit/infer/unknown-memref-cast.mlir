// A cast of a memref gives a memref, but nothing says with what layout.
// RUN: infimum shapes --values %s | FileCheck %s

// CHECK: %cast{{.*}} !infimum.unknown{{$}}
func.func @main(%x: memref<4xi32>) {
  %cast = "arith.index_cast"(%x) : (memref<4xi32>) -> !infimum.unknown
  return
}
