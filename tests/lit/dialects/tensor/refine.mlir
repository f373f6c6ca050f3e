// RUN: infimum refine --strip-debuginfo %s | FileCheck %s

// CHECK-LABEL: @known_sizes
func.func @known_sizes(%f: f32, %n: index) {
  %c2 = arith.constant 2 : index
  // CHECK: tensor.empty(%arg1) : tensor<2x?xf32>
  %0 = tensor.empty(%c2, %n) : tensor<?x?xf32>
  // CHECK: tensor.splat %arg0 : tensor<2xf32>
  %1 = tensor.splat %f[%c2] : tensor<?xf32>
  // CHECK: [0, 0] [2, 1] [1, 1] : tensor<2xf32> into tensor<2x?xf32>
  %2 = tensor.insert_slice %1 into %0[0, 0] [%c2, 1] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  // CHECK: [0, 0] [2, %arg1] [1, 1] : tensor<2x?xf32> to tensor<2x?xf32>
  %3 = tensor.extract_slice %0[0, 0] [%c2, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  // CHECK: output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  %4 = tensor.expand_shape %1 [[0, 1]] output_shape [%c2, 1] : tensor<?xf32> into tensor<?x1xf32>
  // CHECK: tensor.generate {
  // CHECK: } : tensor<2xindex>
  %5 = tensor.generate %c2 {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  "toy.use"(%2, %3, %4, %5)
    : (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x1xf32>, tensor<?xindex>) -> ()
  return
}
