// An older spelling is an error, with a note that says what it is now.
// RUN: not infimum check --split-input-file %s 2>&1 | grep 'note: this is an older' | FileCheck %s --implicit-check-not=spelling,

// CHECK: older spelling, from MLIR 14 or earlier; it is now 'func.func'
func @f()

// -----

// CHECK: older spelling, from MLIR 14 or earlier; the ops of 'std' are now in
std.addi

// -----

// CHECK: older spelling, from MLIR 15 or earlier; it is now 'tensor.empty'
%0 = linalg.init_tensor [4] : tensor<4xf32>

// -----

// CHECK: older spelling, from MLIR 20 or earlier; it is now 'linalg.unpack'
"tensor.unpack"() : () -> ()

// -----

// CHECK: older spelling, from MLIR 18 or earlier; the result's sizes now follow as 'output_shape
func.func @f(%x: tensor<4xf32>) {
  %y = tensor.expand_shape %x [[0, 1]]
      : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

// Today's spelling with a mistake in it gets no note.
func.func @f(%x: tensor<4xf32>) {
  %y = tensor.expand_shape %x [[0, 1]
      output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  %y = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<4xf32> into tensor<2x3xf32>
  return
}

// -----

// CHECK: older spelling, from TOSA 0.80 or earlier; 'new_shape' is now an operand
func.func @f(%x: tensor<4xf32>) {
  %y = tosa.reshape %x {new_shape = array<i64: 2, 2>} : (tensor<4xf32>) -> tensor<2x2xf32>
  return
}

// -----

// CHECK: older spelling, from TOSA 0.80 or earlier; 'value' is now 'values'
%0 = "tosa.const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>

// -----

// CHECK: older spelling, from TOSA 0.80 or earlier; the two zero points are now operands
func.func @f(%x: tensor<1x2x2xf32>) {
  %y = "tosa.matmul"(%x, %x) : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return
}

// -----

// CHECK: older spelling, from StableHLO before 1.0; 'dense<[1, 2]> : tensor<2xi64>' is now 'array
func.func @f(%x: tensor<2x3xf32>) {
  %y = "stablehlo.transpose"(%x) {permutation = dense<[1, 0]> : tensor<2xi64>}
      : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

// CHECK: older spelling, from MLIR 21 or earlier; the mode now has no quotes: 'nan_mode
// CHECK: older spelling, from TOSA 0.80 or earlier; 'axis' is now an i32
// CHECK: older spelling, from an earlier MHLO;
func.func @f(%x: tensor<4xf32>) {
  %0 = tosa.maximum %x, %x {nan_mode = "IGNORE"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tosa.argmax"(%x) {axis = 0} : (tensor<4xf32>) -> tensor<i32>
  %2 = "mhlo.compare"(%x, %x) {comparison_direction = "EQ"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return
}
