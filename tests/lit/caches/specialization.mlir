// Ops with one outline share a specialization. Each here differs from the one before it in something
// that a guard must notice.
// RUN: infimum shapes %s --values --split-input-file --verify-diagnostics=only-expected | FileCheck %s

!t = tensor<?xf32>
func.func @stretching(%one: tensor<1xf32>, %four: tensor<4xf32>, %five: tensor<5xf32>,
                      %n: tensor<{n}xf32>) {
  %a = tensor.cast %one : tensor<1xf32> to !t
  %b = tensor.cast %four : tensor<4xf32> to !t
  %c = tensor.cast %five : tensor<5xf32> to !t
  // CHECK: %left : tensor<4xf32>
  %left = tosa.add %a, %b : (!t, !t) -> !t
  // CHECK: %other : tensor<5xf32>
  %other = tosa.add %a, %c : (!t, !t) -> !t
  // CHECK: %right : tensor<5xf32>
  %right = tosa.add %c, %a : (!t, !t) -> !t
  // CHECK: %same : tensor<4xf32>
  %same = tosa.add %b, %left : (!t, !t) -> !t
  // CHECK: %open : tensor<{n}xf32>
  %open = tosa.add %a, %n : (!t, !t) -> !t
  return
}

// -----

// Each gets a counter of its own, with its own range.
func.func @counters(%x: tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %inside = tensor.extract %x[%i] : tensor<8xf32>
  }
  scf.for %i = %c8 to %c9 step %c1 {
    // expected-error @+1 {{'tensor.extract'}}
    %outside = tensor.extract %x[%i] : tensor<8xf32>
  }
  return
}

// -----

// The verifier's specializations have the written sizes as inputs.
func.func @written(%a: tensor<2x3xf32>, %b: tensor<4x5xf32>, %c: tensor<6x7xf32>) {
  %0 = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.transpose %b, dims = [1, 0] : (tensor<4x5xf32>) -> tensor<5x4xf32>
  // expected-error @+1 {{dim-conflict}}
  %2 = stablehlo.transpose %c, dims = [1, 0] : (tensor<6x7xf32>) -> tensor<7x5xf32>
  return
}

// -----

// A type that is compared with one from outside the outline keeps its sizes.
func.func @compared(%a: tensor<2xf32>, %b: tensor<3xf32>, %n: index) {
  %0 = scf.for %i = %n to %n step %n iter_args(%t = %a) -> tensor<2xf32> {
    scf.yield %t : tensor<2xf32>
  }
  // expected-error @+1 {{type-conflict}}
  %1 = "scf.for"(%n, %n, %n, %b) ({
  ^bb0(%i: index, %t: tensor<2xf32>):
    scf.yield %t : tensor<2xf32>
  }) : (index, index, index, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

// So do the constants that a verifier reads.
func.func @constants(%x: tensor<6xf32>) {
  %good = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %bad = tosa.const_shape {values = dense<[2, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %good : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  // expected-error @+1 {{'tosa.reshape'}}
  %1 = tosa.reshape %x, %bad : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return
}

// -----

// A rank that is taken from a size holds only for that size.
// CHECK-LABEL: @ranks
// CHECK-NOT: requires
!m = memref<?xindex>
func.func @ranks(%x: memref<6xf32>, %a: memref<2xindex>, %b: memref<{n}xindex>) {
  %two = memref.cast %a : memref<2xindex> to !m
  %any = memref.cast %b : memref<{n}xindex> to !m
  // CHECK: %ranked : memref<?x?xf32
  %ranked = memref.reshape %x(%two) : (memref<6xf32>, !m) -> memref<*xf32>
  // CHECK: %unranked : memref<*xf32>
  %unranked = memref.reshape %x(%any) : (memref<6xf32>, !m) -> memref<*xf32>
  return
}
