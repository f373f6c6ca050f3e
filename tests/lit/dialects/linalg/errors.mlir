// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%r: memref<4xf32>, %s: memref<5xf32>) {
  // expected-error @below {{two ranges for loop 0}}
  linalg.exp ins(%r : memref<4xf32>) outs(%s : memref<5xf32>)
  return
}

// -----

func.func @f(%r: memref<4xf32>, %s: memref<5xf32>) {
  // expected-error @below {{past the end}}
  linalg.conv_1d ins(%s, %r : memref<5xf32>, memref<4xf32>) outs(%r : memref<4xf32>)
  return
}

// -----

func.func @f(%r: memref<4xf32>) {
  // expected-error @below {{gives loop 1 its range}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
    outs(%r : memref<4xf32>) {
  ^bb0(%a: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%r: memref<4xf32>) {
  // expected-error @below {{cannot index %r}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
    outs(%r : memref<4xf32>) {
  ^bb0(%a: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%r: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["window"]}
    // expected-error @below {{not "window"}}
    outs(%r : memref<4xf32>) {
  ^bb0(%a: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%r: memref<4xf32>) {
  // expected-error @below {{the array 'iterator_types'}}
  linalg.generic {} outs(%r : memref<4xf32>) {}
  return
}

// -----

func.func @f(%r: memref<4xf32>, %i: i8) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    outs(%r : memref<4xf32>) {
  ^bb0(%a: f32):
    // expected-error @below {{must yield the element type of %r}}
    linalg.yield %i : i8
  }
  return
}

// -----

func.func @f(%r: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    outs(%r : memref<4xf32>) {
  ^bb0(%a: f32):
    // expected-error @below {{names a loop}}
    %0 = linalg.index 1 : index
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{must stand directly in}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @f(%r: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{cannot mix}}
  linalg.copy ins(%t : tensor<4xf32>) outs(%r : memref<4xf32>)
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %x: f32) {
  // expected-error @below {{the type of its destination}}
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%i: memref<i32>) {
  // expected-error @below {{these element types}}
  linalg.tanh ins(%i : memref<i32>) outs(%i : memref<i32>)
  return
}

// -----

func.func @f(%r: memref<4xf32>) {
  // expected-error @below {{too few operands}}
  linalg.add ins(%r : memref<4xf32>) outs(%r : memref<4xf32>)
  return
}

// -----

func.func @f(%r: memref<4xf32>) {
  linalg.exp ins(%r, %r : memref<4xf32>, memref<4xf32>) outs(%r : memref<4xf32>)
  // expected-error @below {{too many operands}}
  %0 = arith.constant true
  return
}

// -----

func.func @f(%r: memref<4xf32>) {
  // expected-error @below {{one destination}}
  linalg.exp ins(%r : memref<4xf32>)
  return
}

// -----

func.func @f(%r: memref<4xf32>) {
  // expected-error @below {{expected 'indexing_maps ='}}
  linalg.contract ins(%r, %r : memref<4xf32>, memref<4xf32>) outs(%r : memref<4xf32>)
  return
}

// -----

func.func @f(%r: memref<4xf32>) {
  // expected-error @below {{a loop to sum over}}
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>,
                                   affine_map<(i) -> (i)>]
    ins(%r, %r : memref<4xf32>, memref<4xf32>) outs(%r : memref<4xf32>)
  return
}

// -----

func.func @f(%r: memref<4xf32>, %g: memref<4x4xf32>) {
  // expected-error @below {{does not transpose or broadcast}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>,
                                 affine_map<(m, n, k) -> (m, n)>]
    ins(%r, %g : memref<4xf32>, memref<4x4xf32>) outs(%g : memref<4x4xf32>)
  return
}

// -----

func.func @f(%r: memref<4xf32>, %d: memref<?xf32>) {
  // expected-error @below {{which sizes are dynamic}}
  linalg.transpose ins(%r : memref<4xf32>) outs(%d : memref<?xf32>) permutation = [0]
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs operands}}
  linalg.map { arith.addf }
  return
}

// -----

func.func @f() {
  // expected-error @below {{the name of an op}}
  linalg.map { 1 }
  return
}

// -----

func.func @f(%t: tensor<7xf32>, %p: tensor<2x4xf32>) {
  // expected-error @below {{needs a padding value}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %p
    : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%t: tensor<7xf32>, %p: tensor<3x4xf32>) {
  // expected-error @below {{just enough tiles}}
  %0 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %t
    : tensor<3x4xf32> -> tensor<7xf32>
  return
}

// -----

func.func @f(%x: tensor<1x6x6x3xf32>, %y: tensor<4x4x2x3x1x3xf32>) {
  // expected-error @below {{the tiles of dimension 2}}
  %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%x : tensor<1x6x6x3xf32>)
    outs(%y : tensor<4x4x2x3x1x3xf32>) -> tensor<4x4x2x3x1x3xf32>
  return
}

// -----

func.func @f(%x: tensor<4x4x2x2x1x3xf32>, %y: tensor<1x4x5x3xf32>) {
  // expected-error @below {{that its tiles cover}}
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%x : tensor<4x4x2x2x1x3xf32>)
    outs(%y : tensor<1x4x5x3xf32>) -> tensor<1x4x5x3xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{which linalg does not know}}
  %0 = arith.constant {linalg.fast} true
  return
}
