// What only a run would show.
// RUN: not infimum check --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error[
// RUN: infimum check --local --split-input-file %s

func.func @atomic(%m: memref<4xf32>) {
  %c4 = arith.constant 4 : index
  // CHECK: :[[@LINE+1]]:{{.*}}out of bounds in dimension 0
  %0 = memref.generic_atomic_rmw %m[%c4] : memref<4xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  return
}

// -----

func.func @view(%bytes: memref<16xi8>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %0 = memref.view %bytes[%c8][] : memref<16xi8> to memref<2xf32>
  %1 = memref.view %bytes[%c0][] : memref<16xi8> to memref<32xi4>
  // CHECK: :[[@LINE+1]]:{{.*}}past the end of its buffer: 24 is more than 16
  %2 = memref.view %bytes[%c8][] : memref<16xi8> to memref<2xvector<2xf32>>
  return
}

// -----

func.func @view_before(%bytes: memref<?xi8>) {
  %shift = arith.constant -4 : index
  // CHECK: :[[@LINE+1]]:{{.*}}starts before its buffer
  %0 = memref.view %bytes[%shift][] : memref<?xi8> to memref<f32>
  return
}

// -----

!any = memref<?x?xf32, strided<[?, ?], offset: ?>>
!row = memref<?xf32, strided<[?], offset: ?>>
func.func @collapse(%one: memref<1x6xf32, strided<[8, 1]>>, %m: memref<4x6xf32, strided<[8, 1]>>) {
  %0 = memref.cast %one : memref<1x6xf32, strided<[8, 1]>> to !any
  %1 = memref.collapse_shape %0 [[0, 1]] : !any into !row
  %2 = memref.cast %m : memref<4x6xf32, strided<[8, 1]>> to !any
  // CHECK: :[[@LINE+1]]:{{.*}}not contiguous
  %3 = memref.collapse_shape %2 [[0, 1]] : !any into !row
  return
}

// -----

// Nothing is read from an empty view, wherever it starts.
func.func @empty_view(%bytes: memref<16xi8>, %n: index) {
  %c32 = arith.constant 32 : index
  %0 = memref.view %bytes[%c32][%n] : memref<16xi8> to memref<?xf32>
  return
}
