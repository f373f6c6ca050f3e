// A format that leaves out an `index` result cannot say that its type is still unknown.
// RUN: infimum print %s | FileCheck %s

func.func @f(%t: tensor<*xf32>) {
  // CHECK: = tensor.rank %{{.*}} : tensor<*xf32>
  %0 = "tensor.rank"(%t) : (tensor<*xf32>) -> index
  // CHECK: = "tensor.rank"(%{{.*}}) : (tensor<*xf32>) -> !infimum.unknown
  %1 = "tensor.rank"(%t) : (tensor<*xf32>) -> !infimum.unknown
  return
}
