// The given arguments say nothing of a use that the program itself makes of its entry.
// RUN: infimum shapes %s --arg 'tensor<4xf32>' 2>&1 | FileCheck %s
// RUN: infimum check %s --assume 'x_dim0 == 4' 2>&1 | FileCheck %s
// RUN: infimum check %s --verify-diagnostics

// CHECK: :[[@LINE+1]]:1: warning[argument]: the answers hold only for calls with the given arguments
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
func.func @other(%y: tensor<?xf32>) -> tensor<?xf32> {
  %f = func.constant @main : (tensor<?xf32>) -> tensor<?xf32>
  %z = func.call_indirect %f(%y) : (tensor<?xf32>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}
