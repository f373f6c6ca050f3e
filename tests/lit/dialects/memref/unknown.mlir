// RUN: infimum shapes --values %s | FileCheck %s

!open = !infimum.unknown

func.func @views(%m: memref<4x6xf32, 1>) {
  %c3 = arith.constant 3 : index
  // CHECK: %slice : memref<3x6xf32, strided<[6, 1], offset: 6>, 1>
  %slice = memref.subview %m[1, 0] [%c3, 6] [1, 1] : memref<4x6xf32, 1> to !open
  // CHECK: %flat : memref<18xf32, strided<[1], offset: 6>, 1>
  %flat = memref.collapse_shape %slice [[0, 1]] : !open into !open
  // CHECK: %split : memref<4x2x3xf32, 1>
  %split = memref.expand_shape %m [[0], [1, 2]] output_shape [4, 2, %c3]
    : memref<4x6xf32, 1> into !open
  // CHECK: %turned : memref<6x3xf32, strided<[1, 6], offset: 6>, 1>
  %turned = memref.transpose %slice (i, j) -> (j, i) : !open to !open
  return
}
