// The identity layout promises contiguous rows and an offset of 0, though the verifier sees a `?`.
// RUN: not infimum check --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error[
// RUN: infimum check --local --split-input-file %s

func.func @cast(%m: memref<2x2xi32, strided<[4, 1]>>) {
  // CHECK: :[[@LINE+1]]:{{.*}}gives dimension 0 a stride that its result's layout does not have
  %0 = memref.cast %m : memref<2x2xi32, strided<[4, 1]>> to memref<?x?xi32>
  return
}

// -----

func.func @unused_strides(%row: memref<1x2xi32, strided<[4, 1]>>,
                          %empty: memref<2x0xi32, strided<[4, 1]>>,
                          %whole: memref<2x4xi32, strided<[4, 1]>>,
                          %open: memref<?x2xi32, strided<[?, 1]>>) {
  %0 = memref.cast %row : memref<1x2xi32, strided<[4, 1]>> to memref<?x?xi32>
  %1 = memref.cast %empty : memref<2x0xi32, strided<[4, 1]>> to memref<?x?xi32>
  %2 = memref.cast %whole : memref<2x4xi32, strided<[4, 1]>> to memref<?x?xi32>
  %3 = memref.cast %open : memref<?x2xi32, strided<[?, 1]>> to memref<?x?xi32>
  return
}

// -----

func.func private @restore(%erased: memref<*xi32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}gives dimension 0 a stride
  %0 = memref.cast %erased : memref<*xi32> to memref<?x?xi32>
  return
}

func.func @unranked_stride(%m: memref<2x2xi32, strided<[4, 1]>>) {
  %0 = memref.cast %m : memref<2x2xi32, strided<[4, 1]>> to memref<*xi32>
  call @restore(%0) : (memref<*xi32>) -> ()
  return
}

// -----

func.func @unranked_offset(%m: memref<4xi32, strided<[1], offset: 3>, 1>) {
  %0 = memref.cast %m : memref<4xi32, strided<[1], offset: 3>, 1> to memref<*xi32, 1>
  %1 = memref.memory_space_cast %0 : memref<*xi32, 1> to memref<*xi32>
  %2 = memref.cast %1 : memref<*xi32> to memref<?xi32, strided<[1], offset: 3>>
  // CHECK: :[[@LINE+1]]:{{.*}}gives an offset that its result's layout does not have
  %3 = memref.cast %1 : memref<*xi32> to memref<?xi32>
  return
}

// -----

func.func @reinterpreted(%m: memref<16xi32>) {
  %c2 = arith.constant 2 : index
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%c2, %c2], strides: [%c2, 1]
    : memref<16xi32> to memref<?x?xi32>
  // CHECK: :[[@LINE+1]]:{{.*}}gives dimension 0 a stride
  %1 = memref.reinterpret_cast %m to offset: [0], sizes: [%c2, %c2], strides: [4, 1]
    : memref<16xi32> to memref<?x?xi32>
  return
}

// -----

func.func @sliced(%m: memref<4x4xi32>) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %open = memref.cast %m : memref<4x4xi32> to memref<?x?xi32>
  %0 = memref.subview %open[0, 0] [%c2, %c4] [1, 1] : memref<?x?xi32> to memref<?x?xi32>
  // CHECK: :[[@LINE+1]]:{{.*}}gives dimension 0 a stride
  %1 = memref.subview %open[0, 0] [%c2, %c2] [1, 1] : memref<?x?xi32> to memref<?x?xi32>
  return
}
