// RUN: infimum shapes --values %s | FileCheck %s

func.func @windows(%x: tensor<{n}x{h}x9x?xf32>, %w: tensor<8x3x3x4xf32>, %z: tensor<1xf32>) {
  // CHECK: %conv : tensor<{n}x{h}x3x8xf32>
  %conv = tosa.conv2d %x, %w, %z, %z, %z {acc_type = f32, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 1, 2>, dilation = array<i64: 1, 2>} : (tensor<{n}x{h}x9x?xf32>, tensor<8x3x3x4xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  // CHECK: %up : tensor<{n}x{2*h}x11x8xf32>
  %up = tosa.transpose_conv2d %x, %w, %z, %z, %z {acc_type = f32, out_pad = array<i64: 0, -1, 0, 0>, stride = array<i64: 2, 1>} : (tensor<{n}x{h}x9x?xf32>, tensor<8x3x3x4xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %scale = tosa.const_shape {values = dense<[4, 2, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: %resized : tensor<{n}x{2*h - 1}x5x8xf32>
  %resized = tosa.resize %conv, %scale, %none, %none {mode = BILINEAR} : (tensor<*xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

func.func @backward(%x: tensor<*xf32>, %y: tensor<*xf32>) {
  // CHECK: %in : tensor<1x9x11x2xf32>
  %in = tosa.abs %x : (tensor<*xf32>) -> tensor<*xf32>
  %0 = tosa.max_pool2d %in {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<*xf32>) -> tensor<1x4x5x2xf32>
  // CHECK: %part : tensor<1x3x11x2xf32>
  %part = tosa.abs %y : (tensor<*xf32>) -> tensor<*xf32>
  %1 = tosa.concat %part, %in {axis = 1 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<?x12x?x?xf32>
  return
}

func.func @shapes(%x: tensor<{b}x{t}x12xf32>, %z: tensor<1xf32>) {
  %b = tosa.dim %x {axis = 0 : i32} : (tensor<{b}x{t}x12xf32>) -> !tosa.shape<1>
  %k = tosa.const_shape {values = dense<[5, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %five = tosa.slice_shape %k, %0, %1 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %rest = tosa.slice_shape %k, %1, %1 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %two = tosa.log2_floor_shape %five : (!tosa.shape<1>) -> !tosa.shape<1>
  %three = tosa.log2_ceil_shape %five : (!tosa.shape<1>) -> !tosa.shape<1>
  %twice = tosa.mul_shape %b, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %s = tosa.concat_shape %twice, %rest, %three : (!tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<3>
  // CHECK: %heads : tensor<{2*b}x{2*t}x3xf32>
  %heads = tosa.reshape %x, %s : (tensor<{b}x{t}x12xf32>, !tosa.shape<3>) -> tensor<*xf32>
  // CHECK: %tiled : tensor<{2*b*b}x?x36xf32>
  %tiled = tosa.tile %x, %s : (tensor<{b}x{t}x12xf32>, !tosa.shape<3>) -> tensor<*xf32>
  %start = tosa.const_shape {values = dense<[0, 1, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %size = tosa.const_shape {values = dense<[1, -1, -1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  // CHECK: %tail : tensor<1x{t - 1}x10xf32>
  %tail = tosa.slice %x, %start, %size : (tensor<{b}x{t}x12xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<*xf32>
  %ends = tosa.const_shape {values = dense<[0, 0, 1, 2, -1, 0]> : tensor<6xindex>} : () -> !tosa.shape<6>
  // CHECK: %padded : tensor<{b}x{t + 3}x?xf32>
  %padded = tosa.pad %x, %ends, %z : (tensor<{b}x{t}x12xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<*xf32>
  return
}

func.func @blocks(%x: tensor<{m}x{32*k}xf32>, %r: tensor<2x8x16xf32>) {
  // CHECK: %scaled#1 : tensor<{m}x{k}xf8E8M0FNU>
  %scaled:2 = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<{m}x{32*k}xf32>) -> (tensor<*xf8E5M2>, tensor<*xf8E8M0FNU>)
  // CHECK: %spectrum#1 : tensor<2x8x9xf32>
  %spectrum:2 = tosa.rfft2d %r : (tensor<2x8x16xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  // CHECK: %best : tensor<2x16xi32>
  %best = tosa.argmax %r {axis = 1 : i32} : (tensor<2x8x16xf32>) -> tensor<*xi32>
  // CHECK: %rows : tensor<2x16x16xf32>
  %rows = tosa.gather %r, %best : (tensor<2x8x16xf32>, tensor<*xi32>) -> tensor<*xf32>
  return
}

func.func @control(%c: tensor<i1>, %x: tensor<2x3xf32>, %y: tensor<5x3xf32>) {
  // CHECK: %either : tensor<?x3xf32>
  %either = tosa.cond_if %c : tensor<i1> -> tensor<*xf32> { tosa.yield %x : tensor<2x3xf32> } else { tosa.yield %y : tensor<5x3xf32> }
  %true = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %false = tosa.logical_not %true : (tensor<i1>) -> tensor<i1>
  // CHECK: %second : tensor<5x3xf32>
  %second = tosa.cond_if %false : tensor<i1> -> tensor<*xf32> { tosa.yield %x : tensor<2x3xf32> } else { tosa.yield %y : tensor<5x3xf32> }
  // CHECK: %grown : tensor<5x?xf32>
  %grown = tosa.while_loop (%t = %second) : (tensor<*xf32>) -> tensor<*xf32> { tosa.yield %c : tensor<i1> } do {
  ^bb0(%t: tensor<*xf32>):
    %0 = tosa.concat %t, %t {axis = 1 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %0 : tensor<*xf32>
  }
  return
}

// CHECK-LABEL: @large_logarithm
// CHECK-SAME: -> tensor<62xf32>
func.func @large_logarithm(%x: tensor<1xf32>) -> tensor<?xf32> {
  %0 = tosa.const_shape {values = dense<4611686018427387904> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.log2_floor_shape %0 : (!tosa.shape<1>) -> !tosa.shape<1>
  %2 = tosa.tile %x, %1 : (tensor<1xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}
