// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%x: tensor<0xf32>) {
  // expected-error @+1 {{no size of 0}}
  %0 = tosa.abs %x : (tensor<0xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%x: tensor<2xf32>, %y: tensor<1x2xf32>) {
  // expected-error @+1 {{of one rank}}
  %0 = tosa.add %x, %y : (tensor<2xf32>, tensor<1x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%x: tensor<*xf32>, %y: tensor<1xf32>) {
  // expected-error @+1 {{broadcast to}}
  %0 = tosa.add %x, %y : (tensor<*xf32>, tensor<1xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%x: tensor<f32>) {
  // expected-error @+1 {{given twice}}
  %0 = tosa.maximum %x, %x {a = 1, a = 2} : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%x: tensor<f32>) {
  // expected-error @+1 {{IGNORE}}
  %0 = tosa.maximum %x, %x {nan_mode = SKIP} : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%x: tensor<i8>) {
  // expected-error @+1 {{min_val above}}
  %0 = tosa.clamp %x {min_val = 3 : i8, max_val = -3 : i8} : (tensor<i8>) -> tensor<i8>
  return
}

// -----

func.func @f(%x: tensor<2xf32>) {
  %z = "tosa.const"() <{values = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @+1 {{zero point of 0}}
  %0 = tosa.negate %x, %z, %z : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<1x6x5x1xf32>) {
  // expected-error @+1 {{does not divide}}
  %0 = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x6x5x1xf32>) -> tensor<1x?x?x1xf32>
  return
}

// -----

func.func @f(%x: tensor<6xf32>) {
  %s = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{only one size open}}
  %0 = tosa.reshape %x, %s : (tensor<6xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// -----

func.func @f(%x: tensor<6xf32>) {
  %s = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{number of elements}}
  %0 = tosa.reshape %x, %s : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%x: tensor<6xf32>, %s: !tosa.shape<1>) {
  // expected-error @+1 {{shape operators make}}
  %0 = tosa.tile %x, %s : (tensor<6xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%x: tensor<40xf32>) {
  // expected-error @+1 {{multiple of 32}}
  %0:2 = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<40xf32>) -> (tensor<*xf8E5M2>, tensor<*xf8E8M0FNU>)
  return
}

// -----

func.func @f(%x: tensor<i1>) {
  // expected-error @+1 {{expected 1 type, found 0}}
  tosa.while_loop (%y = %x) : () -> () { } do { }
  return
}

// -----

func.func @f(%c: tensor<i1>) {
  // expected-error @+1 {{types fit its results}}
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<2xi1> { tosa.yield %c : tensor<i1> } else { tosa.yield %c : tensor<i1> }
  return
}

// -----

tosa.variable @v : tensor<2xf32>
func.func @f(%x: tensor<3xf32>) {
  // expected-error @+1 {{the shape of 'v'}}
  tosa.variable_write @v, %x : tensor<3xf32>
  return
}

// -----

// expected-error @+1 {{ranked, shaped type}}
tosa.variable @v = 3
