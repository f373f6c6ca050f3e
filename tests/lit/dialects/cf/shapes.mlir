// RUN: infimum shapes %s | FileCheck %s

// CHECK-LABEL: @asserted
// CHECK-SAME: -> tensor<6xf32>
func.func @asserted(%n: index) -> tensor<?xf32> {
  %six = arith.constant 6 : index
  %same = arith.cmpi eq, %n, %six : index
  cf.assert %same, "the size must be six"
  %0 = tensor.empty(%n) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @taken
// CHECK-SAME: -> tensor<7xf32>
func.func @taken() -> tensor<?xf32> {
  %flag = arith.constant -1 : i8
  %false = arith.constant false
  %three = arith.constant 3 : index
  %seven = arith.constant 7 : index
  cf.switch %flag : i8, [default: ^end(%three : index), 0: ^end(%three : index), -1: ^next]
^next:
  cf.cond_br %false, ^end(%three : index), ^end(%seven : index)
^end(%n: index):
  %0 = tensor.empty(%n) : tensor<?xf32>
  return %0 : tensor<?xf32>
}
