// The given arguments say nothing of a use that the program itself makes of its entry.
// RUN: infimum refine --strip-debuginfo %s --split-input-file --arg 'tensor<4xf32>' 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix WARNING < %t
// RUN: infimum refine --strip-debuginfo %s --split-input-file --assume 'x_dim0 == 4' | FileCheck %s

// WARNING: :[[@LINE+3]]:1: warning[argument]: the given arguments and assumptions are not applied
// CHECK: @main(%arg0: tensor<?xf32>)
// CHECK: tensor.dim
func.func @main(%x: tensor<?xf32>) -> index {
  %zero = arith.constant 0 : index
  %n = tensor.dim %x, %zero : tensor<?xf32>
  return %n : index
}
func.func @other(%y: tensor<?xf32>) -> index {
  %f = func.constant @main : (tensor<?xf32>) -> index
  %n = func.call_indirect %f(%y) : (tensor<?xf32>) -> index
  return %n : index
}

// -----

// WARNING: :[[@LINE+3]]:1: warning[argument]
// CHECK: @main(%arg0: tensor<?xf32>)
// CHECK: tensor.dim
func.func @main(%x: tensor<?xf32>) -> index {
  %zero = arith.constant 0 : index
  %n = tensor.dim %x, %zero : tensor<?xf32>
  return %n : index
}
"toy.register"() {callback = @main} : () -> ()
