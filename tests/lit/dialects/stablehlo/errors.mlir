// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%a: tensor<*xf32>) {
  // expected-error @+1 {{to be a ranked tensor}}
  %0 = stablehlo.tanh %a : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<?xf32>) {
  // expected-error @+1 {{needs one shape}}
  %0 = stablehlo.multiply %a, %b : (tensor<2xf32>, tensor<?xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<4>>, %b: tensor<5xf32>) {
  // expected-error @+1 {{needs one shape}}
  %0 = stablehlo.multiply %a, %b : (tensor<?xf32, #stablehlo.bounds<4>>, tensor<5xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<f32>, %b: tensor<!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+1 {{quantized, or none}}
  %0 = stablehlo.add %a, %b : (tensor<f32>, tensor<!quant.uniform<i8:f32, 0.5>>) -> tensor<!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @f(%a: tensor<!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+1 {{must keep its scales}}
  %0 = stablehlo.reshape %a : (tensor<!quant.uniform<i8:f32, 0.5>>) -> tensor<1x!quant.uniform<i8:f32, 0.25>>
  return
}

// -----

func.func @f(%a: tensor<3xf32>) {
  // expected-error @+1 {{must keep the number of bits}}
  %0 = stablehlo.bitcast_convert %a : (tensor<3xf32>) -> tensor<3x2xi8>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{must keep the number of elements}}
  %0 = stablehlo.reshape %a : (tensor<2x3xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{can stretch only a size of 1}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [1] : (tensor<2xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{must add up}}
  %0 = stablehlo.concatenate %a, %b, dim = 0 : (tensor<2xf32>, tensor<3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<4>>, %b: tensor<3xf32>) {
  // expected-error @+1 {{bounds allow}}
  %0 = stablehlo.concatenate %a, %b, dim = 0 : (tensor<?xf32, #stablehlo.bounds<4>>, tensor<3xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<4>>, %b: tensor<f32>) {
  // expected-error @+1 {{removes more than there is}}
  %0 = stablehlo.pad %a, %b, low = [-5], high = [0], interior = [0] : (tensor<?xf32, #stablehlo.bounds<4>>, tensor<f32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<?xf32, #stablehlo.bounds<4>>) {
  // expected-error @+1 {{within its operand's bounds}}
  %0 = stablehlo.slice %a [0:5] : (tensor<?xf32, #stablehlo.bounds<4>>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<i32>) {
  // expected-error @+1 {{fits inside its operand}}
  %0 = stablehlo.dynamic_slice %a, %b, sizes = [3] : (tensor<2xf32>, tensor<i32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{contracts sizes that differ}}
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<4xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<8xf32>) {
  // expected-error @+1 {{half as many complex numbers}}
  %0 = stablehlo.fft %a, type = RFFT, length = [8] : (tensor<8xf32>) -> tensor<4xcomplex<f32>>
  return
}

// -----

func.func @f(%a: tensor<2xi8>, %b: tensor<i32>) {
  // expected-error @+1 {{region whose types can hold}}
  %0 = stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [0] : (tensor<2xi8>, tensor<i32>) -> tensor<i8>
  return
}

// -----

func.func @f(%a: tensor<9xf32>, %b: tensor<4xi32>) {
  // expected-error @+1 {{one slice for each index vector}}
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<9xf32>, tensor<4xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @+1 {{number its processes}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, 2]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<f32>) {
  // expected-error @+1 {{needs a name with a namespace}}
  %0 = stablehlo.composite "gelu" %a {decomposition = @f} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  // expected-error @+1 {{must alias each buffer}}
  %0 = stablehlo.custom_call @fill(%a) : (memref<2xf32>) -> memref<2xf32>
  return
}
