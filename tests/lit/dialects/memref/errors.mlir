// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f() {
  // expected-error @+1 {{needs 1 symbols for its layout}}
  %0 = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{alignment}}
  %0 = memref.alloc() {alignment = 6} : memref<4xf32>
  return
}

// -----

// expected-error @+1 {{another allocation scope}}
%0 = memref.alloca() : memref<f32>

// -----

// expected-error @+1 {{needs a ranked memref}}
memref.global @g : i32

// -----

// expected-error @+1 {{needs elements as its initial value}}
memref.global @g : memref<2xi32> = "text"

// -----

func.func @f() {
  // expected-error @+1 {{not a global memref}}
  %0 = memref.get_global @f : memref<f32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{cannot change the strides}}
  %0 = memref.cast %m : memref<4x6xf32> to memref<4x6xf32, strided<[8, 1]>>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{strides and offset [6, 2, 6]}}
  %0 = memref.subview %m[1, 0] [2, 3] [1, 2] : memref<4x6xf32> to memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32, strided<[8, 1]>>) {
  // expected-error @+1 {{not contiguous}}
  %0 = memref.collapse_shape %m [[0, 1]]
    : memref<4x6xf32, strided<[8, 1]>> into memref<24xf32, strided<[1]>>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{permuted sizes and strides}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %i: index) {
  // expected-error @+1 {{the sizes that it names}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1]
    : memref<4x6xf32> to memref<24xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %i: index) {
  // expected-error @+1 {{expected 'write' or 'read'}}
  memref.prefetch %m[%i, %i], load, locality<1>, data : memref<4x6xf32>
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index) {
  // expected-error @+1 {{a stride and a count}}
  memref.dma_start %m[], %m[], %i, %m[], %i : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %f: f32) {
  // expected-error @+1 {{an integer for 'addi'}}
  %0 = memref.atomic_rmw addi %f, %m[] : (f32, memref<f32>) -> f32
  return
}
