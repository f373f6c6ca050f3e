// RUN: not infimum check %s 2>&1 | FileCheck %s --implicit-check-not=error

func.func @past_the_end(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  // CHECK: :[[@LINE+1]]:{{.*}} error{{.*}} out of bounds in dimension 0
  %0 = tensor.extract %t[%n] : tensor<?xf32>
  return
}

func.func @long_slice(%t: tensor<4xf32>) {
  %c3 = arith.constant 3 : index
  // CHECK: :[[@LINE+1]]:{{.*}} error{{.*}} out of bounds in dimension 0
  %0 = tensor.extract_slice %t[0] [%c3] [2] : tensor<4xf32> to tensor<?xf32>
  return
}

func.func @no_such_dimension(%t: tensor<4xf32>) {
  %c1 = arith.constant 1 : index
  // CHECK: :[[@LINE+1]]:{{.*}} error{{.*}} a dimension that its source lacks
  %0 = tensor.dim %t, %c1 : tensor<4xf32>
  return
}

func.func @uneven(%t: tensor<10xf32>, %n: index) {
  %0 = tensor.cast %t : tensor<10xf32> to tensor<?xf32>
  // CHECK: :[[@LINE+1]]:{{.*}} error{{.*}} the product of its group
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  return
}
