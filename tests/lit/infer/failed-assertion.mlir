// The op that an assertion guards is no second mistake.
// RUN: exits 1 infimum check %s --arg 'tensor<2xf32>' --arg 'tensor<3xf32>' 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='error['

// CHECK: error[assertion]
func.func @main(%x: tensor<?xf32>, %y: tensor<?xf32>) {
  %zero = arith.constant 0 : index
  %m = tensor.dim %x, %zero : tensor<?xf32>
  %n = tensor.dim %y, %zero : tensor<?xf32>
  %same = arith.cmpi eq, %m, %n : index
  cf.assert %same, "the lengths differ"
  %0 = arith.addf %x, %y : tensor<?xf32>
  return
}
