// RUN: infimum shapes --values %s | FileCheck %s

!any = memref<?x?xf32, strided<[?, ?], offset: ?>>
!row = memref<?xf32, strided<[?], offset: ?>>

// CHECK-LABEL: @layouts
func.func @layouts(%m: memref<{n}x8xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %n = memref.dim %m, %c0 : memref<{n}x8xf32>
  // CHECK: %any : memref<{n}x8xf32, strided<[8, 1]>>
  %any = memref.cast %m : memref<{n}x8xf32> to !any
  // CHECK: %turned : memref<8x{n}xf32, strided<[1, 8]>>
  %turned = memref.transpose %any (i, j) -> (j, i) : !any to !any
  // CHECK: %row : memref<2xf32, strided<[2], offset: 19>>
  %row = memref.subview %any[%c2, 3] [1, %c2] [1, 2] : !any to !row
  // CHECK: %flat : memref<{8*n}xf32, strided<[1]>>
  %flat = memref.collapse_shape %any [[0, 1]] : !any into !row
  // CHECK: %split : memref<8x{n}xf32, strided<[{n}, 1]>>
  %c8 = arith.constant 8 : index
  %split = memref.expand_shape %flat [[0, 1]] output_shape [%c8, %n] : !row into !any
  %base, %offset, %size, %stride = memref.extract_strided_metadata %row
    : !row -> memref<f32>, index, index, index
  // CHECK: %again : memref<19xf32, strided<[2], offset: 2>>
  %again = memref.reinterpret_cast %base to offset: [%size], sizes: [%offset], strides: [%stride]
    : memref<f32> to !row
  return
}

// CHECK-LABEL: @copy(memref<3x4xf32>)
func.func @copy(%m: memref<?x?xf32>) {
  %c3 = arith.constant 3 : index
  %0 = memref.alloc(%c3) : memref<?x4xf32>
  memref.copy %m, %0 : memref<?x?xf32> to memref<?x4xf32>
  return
}

// The last dimension is dropped, and not the first.
// CHECK-LABEL: @dropped_last
// CHECK-SAME: -> memref<1x3xf32, strided<[30, 6]
func.func @dropped_last(%whole: memref<4x5x6xf32>) -> memref<1x3xf32, strided<[30, 6], offset: ?>> {
  %open = memref.cast %whole : memref<4x5x6xf32> to memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>
  %part = memref.subview %open[0, 0, 0] [1, 3, 1] [1, 1, 1]
      : memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>> to memref<1x3xf32, strided<[?, ?], offset: ?>>
  %known = memref.cast %part
      : memref<1x3xf32, strided<[?, ?], offset: ?>> to memref<1x3xf32, strided<[30, 6], offset: ?>>
  return %known : memref<1x3xf32, strided<[30, 6], offset: ?>>
}
