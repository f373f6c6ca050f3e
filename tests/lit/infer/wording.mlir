// Messages speak of the program's values and bounds, and not of the solver's variables.
// RUN: exits 1 infimum check --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not='error['

// CHECK: error[{{.*}} %i + 4 is not less than %i
// CHECK: note: %j is %i + 4, computed from %i, by 'arith.addi'
func.func @integer(%i: index) -> f32 {
  %four = arith.constant 4 : index
  %j = arith.addi %i, %four : index
  %buffer = memref.alloc(%i) : memref<?xf32>
  %0 = memref.load %buffer[%j] : memref<?xf32>
  return %0 : f32
}

// -----

// CHECK: error[{{.*}} dimension 0 of %longer is dim(%x, 0) + 1
func.func @size(%one: tensor<1xf32>) {
  %x = "other.make"() : () -> tensor<?xf32>
  %longer = tensor.concat dim(0) %x, %one : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
  %0 = arith.addf %x, %longer : tensor<?xf32>
  return
}

// -----

// CHECK: error[{{.*}} dimension 0 of %x is at most 4, within #stablehlo.bounds<4>, but dimension 0 of %y is 8
!bounded = tensor<?xf32, #stablehlo.bounds<4>>
func.func @bound(%x: !bounded, %y: tensor<8xf32>) {
  %0 = stablehlo.add %x, %y : (!bounded, tensor<8xf32>) -> tensor<?xf32>
  return
}
