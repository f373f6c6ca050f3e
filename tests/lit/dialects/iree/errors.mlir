// RUN: infimum check --split-input-file --verify-diagnostics=only-expected %s

util.func @f(%view: !hal.buffer_view) {
  // expected-error @+1 {{needs 1 operands for its dynamic sizes}}
  %x = hal.tensor.import %view : !hal.buffer_view -> tensor<?xf32>
  util.return
}

// -----

util.func @f(%x: tensor<6xf32>) {
  %c4 = arith.constant 4 : index
  // expected-error @+1 {{must keep the number of elements}}
  %y = flow.tensor.reshape %x : tensor<6xf32> -> tensor<?x2xf32>{%c4}
  util.return
}

// -----

util.func @f(%x: tensor<6xf32>) {
  %c4 = arith.constant 4 : index
  // expected-error @+1 {{is out of bounds}}
  %y = flow.tensor.slice %x[%c4 for %c4] : tensor<6xf32> -> tensor<4xf32>
  util.return
}

// -----

util.func @f(%x: tensor<6xf32>) {
  %c4 = arith.constant 4 : index
  // expected-error @+1 {{must have the sizes that it is given}}
  %y = flow.dispatch.region -> (tensor<?xf32>{%c4}) {
    %z = tensor.cast %x : tensor<6xf32> to tensor<?xf32>
    flow.return %z : tensor<?xf32>
  }
  util.return
}

// -----

util.func @f(%x: tensor<6xf32>) {
  %c1 = arith.constant 1 : index
  // expected-error @+1 {{is out of bounds}}
  %y = flow.tensor.update %x, %x[%c1] : tensor<6xf32> -> tensor<6xf32>
  util.return
}

// -----

util.global @g : tensor<4xf32>
util.func @f() {
  // expected-error @+1 {{'util.global.load'}}
  %x = util.global.load @g : tensor<5xf32>
  // expected-error @+1 {{which is not a global}}
  %y = util.global.load @f : tensor<5xf32>
  util.return
}

// -----

util.func @f(%q: tensor<2x3xf32>, %k: tensor<2x4xf32>, %scale: f32) {
  // expected-error @+1 {{has two ranges for loop 1}}
  %y = iree_linalg_ext.attention {indexing_maps = [
      affine_map<(m, k, l, n) -> (m, k)>, affine_map<(m, k, l, n) -> (l, k)>,
      affine_map<(m, k, l, n) -> (l, n)>, affine_map<(m, k, l, n) -> ()>,
      affine_map<(m, k, l, n) -> (m, n)>]}
      ins(%q, %k, %k, %scale : tensor<2x3xf32>, tensor<2x4xf32>, tensor<2x4xf32>, f32)
      outs(%k : tensor<2x4xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x4xf32>
  util.return
}
