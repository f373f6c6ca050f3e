// RUN: infimum shapes --values %s | FileCheck %s

// CHECK-LABEL: @sizes
func.func @sizes(%t: tensor<{n}x6xf32>, %f: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %any = tensor.cast %t : tensor<{n}x6xf32> to tensor<*xf32>
  %n = tensor.dim %any, %c0 : tensor<*xf32>
  %two = tensor.rank %any : tensor<*xf32>
  // CHECK: %empty : tensor<{n}x2xf32>
  %empty = tensor.empty(%n, %two) : tensor<?x?xf32>
  // CHECK: %splat : tensor<2xf32>
  %splat = tensor.splat %f[%two] : tensor<?xf32>
  // CHECK: %pad : tensor<5xf32>
  %pad = tensor.pad %splat low[1] high[%two] {
  ^bb0(%i: index):
    tensor.yield %f : f32
  } : tensor<?xf32> to tensor<?xf32>
  // CHECK: %joined : tensor<{n}x8xf32>
  %joined = tensor.concat dim(1) %t, %empty
    : (tensor<{n}x6xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  // CHECK: %flat : tensor<{8*n}xf32>
  %flat = tensor.collapse_shape %joined [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  // CHECK: %column : tensor<{n}xf32>
  %column = tensor.extract_slice %t[0, 2] [%n, 1] [1, 1] : tensor<{n}x6xf32> to tensor<?xf32>
  return
}

// CHECK-LABEL: @elements
func.func @elements(%t: tensor<?xf32>) {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %all = arith.constant dense<[[2, 3], [4, 5]]> : tensor<2x2xindex>
  %last = tensor.extract %all[%c1, %c1] : tensor<2x2xindex>
  %column = tensor.extract_slice %all[0, 0] [2, 1] [1, 1] : tensor<2x2xindex> to tensor<2xindex>
  %edited = tensor.insert %c7 into %column[%c1] : tensor<2xindex>
  %fives = tensor.splat %last : tensor<3xindex>
  %spread = tensor.insert_slice %edited into %fives[0] [2] [2] : tensor<2xindex> into tensor<3xindex>
  %one = tensor.from_elements %c1 : tensor<1xindex>
  %shape = tensor.concat dim(0) %spread, %one : (tensor<3xindex>, tensor<1xindex>) -> tensor<?xindex>
  // CHECK: %result : tensor<2x5x7x1xf32>
  %result = tensor.reshape %t(%shape) : (tensor<?xf32>, tensor<?xindex>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @backward(tensor<12xf32>, tensor<3xf32>, index)
func.func @backward(%t: tensor<?xf32>, %part: tensor<?xf32>, %n: index) {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  %1 = tensor.cast %0 : tensor<?x4xf32> to tensor<3x4xf32>
  %2 = tensor.insert_slice %part into %t[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return
}

// An empty slice may start at the end.
// CHECK-LABEL: @empty_slice
func.func @empty_slice(%t: tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  // CHECK: %nothing : tensor<0xf32>
  %nothing = tensor.extract_slice %t[%c4] [%c0] [1] : tensor<4xf32> to tensor<?xf32>
  return
}
