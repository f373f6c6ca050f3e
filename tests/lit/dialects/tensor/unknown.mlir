// RUN: infimum shapes --values %s | FileCheck %s

!open = !infimum.unknown

func.func @chain(%t: tensor<4x6xf32>, %f: f32, %rows: tensor<5x1xi32>) {
  %c3 = arith.constant 3 : index
  // CHECK: %slice : tensor<3x2xf32>
  %slice = tensor.extract_slice %t[0, 0] [%c3, 2] [1, 1] : tensor<4x6xf32> to !open
  // CHECK: %flat : tensor<6xf32>
  %flat = tensor.collapse_shape %slice [[0, 1]] : !open into tensor<?xf32>
  // CHECK: %split : tensor<2x3xf32>
  %split = tensor.expand_shape %flat [[0, 1]] output_shape [2, %c3] : tensor<?xf32> into !open
  // CHECK: %pad : tensor<3x6xf32>
  %pad = tensor.pad %split low[1, %c3] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %f : f32
  } : !open to !open
  // CHECK: %joined : tensor<7x6xf32>
  %joined = tensor.concat dim(0) %t, %pad : (tensor<4x6xf32>, !open) -> !open
  // CHECK: %picked : tensor<5x1x6xf32>
  %picked = tensor.gather %joined[%rows] gather_dims([0]) : (!open, tensor<5x1xi32>) -> !open
  return
}
