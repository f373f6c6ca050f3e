// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%n: index) {
  // expected-error @below {{passes 1 dimensions and 0 symbols}}
  %0 = affine.apply affine_map<()[s] -> (s)>(%n)
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{one operand for each input}}
  %0 = affine.min affine_map<(a, b) -> (a, b)>(%n)
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @below {{cannot use %i as a symbol}}
    affine.for %j = 0 to %i {}
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    // expected-error @below {{cannot use %i as a dimension}}
    %0 = affine.load %m[%i] : memref<4xf32>
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index, %k: memref<index>) {
  affine.for %i = 0 to 4 {
    %0 = affine.load %k[] : memref<index>
    // expected-error @below {{cannot use %0 as a symbol}}
    %1 = affine.load %m[symbol(%0)] : memref<4xf32>
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @below {{one subscript for each dimension}}
  %0 = affine.load %m[%n, 0] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @below {{wrong number of operands}}
  affine.dma_wait %m[0], %n, %n : memref<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs 'min' before it}}
  affine.for %i = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----

func.func @f() {
  // expected-error @below {{a bound is a value}}
  affine.for %i = 0 to [4] {}
  return
}

// -----

func.func @f() {
  // expected-error @below {{cannot be negative}}
  affine.for %i = 0 to 4 step -1 {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected 1 type, found 2}}
  %0:2 = affine.for %i = 0 to 4 iter_args(%a = %n) -> (index, index) {}
  return
}

// -----

func.func @f(%n: index) {
  %0 = affine.for %i = 0 to 4 iter_args(%a = %n) -> (index) {
    // expected-error @below {{must yield the types of its results}}
    affine.yield
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{must be constants}}
  affine.parallel (%i) = (0) to (4) step (%n) {}
  return
}

// -----

func.func @f() {
  // expected-error @below {{no reduction "sum"}}
  affine.parallel (%i) = (0) to (4) reduce ("sum") {}
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{cannot reduce f32 by addi}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{a radix for each index}}
  %0:3 = affine.delinearize_index %n into (4) : index, index, index
  return
}

// -----

// expected-error @below {{no affine map can have this bound}}
affine.for %i = 0 to -9223372036854775808 {}
