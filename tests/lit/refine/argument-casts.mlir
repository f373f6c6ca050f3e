// With nothing given a public function keeps its arguments, and their users get casts.
// RUN: infimum refine %s --split-input-file > %t
// RUN: FileCheck %s < %t
// RUN: infimum refine %t --split-input-file | diff %t -

// CHECK-LABEL: @backward(%x: tensor<?x8xf32>, %y: tensor<2x8xf32>)
// CHECK: %[[CAST:.*]] = tensor.cast %x : tensor<?x8xf32> to tensor<2x8xf32>
// CHECK: tosa.tanh %[[CAST]] : (tensor<2x8xf32>) -> tensor<2x8xf32>
func.func @backward(%x: tensor<?x8xf32>, %y: tensor<2x8xf32>) -> tensor<2x16xf32> {
  %t = tosa.tanh %x : (tensor<?x8xf32>) -> tensor<?x8xf32>
  %r = tosa.concat %t, %y {axis = 1 : i32} : (tensor<?x8xf32>, tensor<2x8xf32>) -> tensor<2x16xf32>
  return %r : tensor<2x16xf32>
}

// -----

// The cast stands after the check that proves it.
// CHECK-LABEL: @checked
// CHECK: tosa.abs %x : (tensor<?xf32>) -> tensor<?xf32>
// CHECK: cf.assert
// CHECK: %[[CAST:.*]] = tensor.cast %x : tensor<?xf32> to tensor<4xf32>
// CHECK: tosa.tanh %[[CAST]] : (tensor<4xf32>) -> tensor<4xf32>
func.func @checked(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %early = tosa.abs %x : (tensor<?xf32>) -> tensor<?xf32>
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %ok = arith.cmpi eq, %n, %c4 : index
  cf.assert %ok, "needs 4"
  %late = tosa.tanh %x : (tensor<?xf32>) -> tensor<?xf32>
  return %early, %late : tensor<?xf32>, tensor<?xf32>
}

// -----

// Its callers expect the descriptor of an unranked memref.
// CHECK-LABEL: @kernel() -> memref<*xf32>
func.func @kernel() -> memref<*xf32> {
  %m = memref.alloc() : memref<4xf32>
  %r = memref.cast %m : memref<4xf32> to memref<*xf32>
  return %r : memref<*xf32>
}
