// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{cannot change the shape}}
  %0 = tensor.cast %t : tensor<4x6xf32> to tensor<?x5xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{elements of one width}}
  %0 = tensor.bitcast %t : tensor<4x6xf32> to tensor<4x6xi16>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{needs 2 operands for its dynamic sizes, but has 1}}
  %0 = tensor.empty(%i) : tensor<?x?xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %i: index) {
  // expected-error @+1 {{one index for each dimension}}
  %0 = tensor.extract %t[%i] : tensor<4x6xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{the sum of its inputs' sizes}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<9x?xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{a slice of shape [2, 1]}}
  %0 = tensor.extract_slice %t[0, 0] [2, 1] [1, 1] : tensor<4x6xf32> to tensor<1x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{out of bounds in dimension 1}}
  %0 = tensor.extract_slice %t[0, 2] [4, 3] [1, 2] : tensor<4x6xf32> to tensor<4x3xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{all the expanded dimensions in order}}
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<4x6xf32> into tensor<24xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{the product of [4, 6]}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %s: tensor<1xindex>) {
  // expected-error @+1 {{keep the number of elements}}
  %0 = tensor.reshape %t(%s) : (tensor<4x6xf32>, tensor<1xindex>) -> tensor<25xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %f: f32) {
  // expected-error @+1 {{the size 7 in dimension 0}}
  %0 = tensor.pad %t low[1] high[2] { ^bb0(%i: index): tensor.yield %f : f32 }
    : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @+1 {{yields its element type}}
  %0 = tensor.generate { ^bb0(%i: index): tensor.yield %f : f32 } : tensor<2xf16>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %c: tensor<5x1xi32>) {
  // expected-error @+1 {{slices of the shape that it indexes}}
  %0 = tensor.gather %t[%c] gather_dims([0])
    : (tensor<4x6xf32>, tensor<5x1xi32>) -> tensor<5x4xf32>
  return
}

// -----

func.func @lowest(%t: tensor<4xf32>) {
  // expected-error @+1 {{needs 'reassociation' to be}}
  %0 = tensor.collapse_shape %t [[-9223372036854775808]] : tensor<4xf32> into !infimum.unknown
  return
}
