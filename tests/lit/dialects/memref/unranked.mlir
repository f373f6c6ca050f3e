// Sizes survive a cast through a memref that has no rank. Its strides are not the identity's.
// RUN: infimum shapes %s --values | FileCheck %s
// RUN: infimum refine %s | infimum check -

// CHECK: @through(memref<4x8xf32>) -> memref<4x8xf32>
// CHECK: %unranked : memref<4x8xf32, strided<[?, ?], offset: ?>>
func.func @through(%x: memref<4x8xf32>) -> memref<?x?xf32> {
  %unranked = memref.cast %x : memref<4x8xf32> to memref<*xf32>
  "other.print"(%unranked) : (memref<*xf32>) -> ()
  %ranked = memref.cast %unranked : memref<*xf32> to memref<?x?xf32>
  return %ranked : memref<?x?xf32>
}
