// Sizes and strides survive a cast through a memref that has no rank.
// RUN: infimum shapes %s --values | FileCheck %s
// RUN: infimum refine %s | infimum check -

// CHECK: @through(memref<4x8xf32>) -> memref<4x8xf32>
// CHECK: %unranked : memref<4x8xf32, strided<[8, 1]>>
func.func @through(%x: memref<4x8xf32>) -> memref<?x?xf32> {
  %unranked = memref.cast %x : memref<4x8xf32> to memref<*xf32>
  "other.print"(%unranked) : (memref<*xf32>) -> ()
  %ranked = memref.cast %unranked : memref<*xf32> to memref<?x?xf32>
  return %ranked : memref<?x?xf32>
}

// A layout without strides is not claimed to have any, on either side of the cast.
// CHECK: @tiled({{.*}}) -> memref<*xf32>
// CHECK: %other : memref<*xf32>
// CHECK: %erased : memref<*xf32>
#halves = affine_map<(i) -> (i floordiv 2)>
func.func @tiled(%x: memref<4xf32, #halves>, %other: memref<*xf32>) -> memref<*xf32> {
  %erased = memref.cast %x : memref<4xf32, #halves> to memref<*xf32>
  %restored = memref.cast %other : memref<*xf32> to memref<4xf32, #halves>
  return %erased : memref<*xf32>
}
