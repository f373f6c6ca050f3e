// RUN: infimum refine %s | FileCheck %s

// CHECK-LABEL: @known_sizes
func.func @known_sizes(%i: index) -> f32 {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  // CHECK: memref.alloc() : memref<8x8xf32>
  %0 = memref.alloc(%c8, %c8) : memref<?x?xf32>
  // CHECK: [2, 1] [2, 2] [1, 2] : memref<8x8xf32> to memref<2x2xf32, strided<[8, 2], offset: 17>>
  %1 = memref.subview %0[%c2, 1] [%c2, 2] [1, %c2]
    : memref<?x?xf32> to memref<?x2xf32, strided<[?, ?], offset: ?>>
  %2 = memref.load %1[%i, %i] : memref<?x2xf32, strided<[?, ?], offset: ?>>
  return %2 : f32
}
