// The sizes in braces are facts, and `refine` drops those that it writes into a type.
// RUN: infimum shapes --values --allow-unregistered-dialect %s --arg 1='tensor<6x8xf32>' | FileCheck %s
// RUN: infimum refine --allow-unregistered-dialect %s --arg 1='tensor<6x8xf32>' > %t
// RUN: FileCheck %s --check-prefix=REFINED < %t
// RUN: infimum check %t

// This spelling is passed over, and its body is read.
// REFINED: util.func private @in_place(%x: tensor<?xf32>) -> %x {
util.func private @in_place(%x: tensor<?xf32>) -> %x {
  util.return %x : tensor<?xf32>
}

// REFINED: util.func private @same(%x: tensor<48xf32>) -> tensor<48xf32>
util.func private @same(%x: tensor<?xf32>) -> tensor<?xf32> {
  util.return %x : tensor<?xf32>
}

util.func public @main(%view: !hal.buffer_view, %x: tensor<?x8xf32>, %scale: f32) -> !hal.buffer_view {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %rows = tensor.dim %x, %c0 : tensor<?x8xf32>
  %count = arith.muli %rows, %c8 : index
  // CHECK: %in : tensor<6x8xf32>
  %in = hal.tensor.import %view : !hal.buffer_view -> tensor<?x8xf32>{%rows}
  // CHECK: %flat : tensor<48xf32>
  // REFINED: %flat = flow.tensor.reshape %x : tensor<6x8xf32> -> tensor<48xf32>
  %flat = flow.tensor.reshape %x : tensor<?x8xf32>{%rows} -> tensor<?xf32>{%count}
  // CHECK: %called : tensor<48xf32>
  %called = util.call @same(%flat) : (tensor<?xf32>) -> tensor<?xf32>
  // CHECK: %tied : tensor<48xf32>
  %tied = util.call @in_place(%called) : (tensor<?xf32>) -> %called
  // CHECK: %hidden : tensor<3xf32>
  // REFINED: %hidden = flow.tensor.dynamic_constant {{.*}} -> tensor<?xf32>
  %hidden = flow.tensor.dynamic_constant dense<0.0> : tensor<3xf32> -> tensor<?xf32>
  // CHECK: %barred : tensor<3xf32>
  %barred = util.optimization_barrier %hidden : tensor<?xf32>
  // CHECK: %sent : tensor<48xf32>
  %sent = flow.dispatch.region -> (tensor<?xf32>{%count}) {
    %t = math.tanh %tied : tensor<?xf32>
    flow.return %t : tensor<?xf32>
  }
  %any = "test.make"() : () -> tensor<?x?xf32>
  // CHECK: %scores : tensor<6x8xf32>
  %scores = iree_linalg_ext.attention {indexing_maps = [
      affine_map<(m, k, l, n) -> (m, k)>, affine_map<(m, k, l, n) -> (l, k)>,
      affine_map<(m, k, l, n) -> (l, n)>, affine_map<(m, k, l, n) -> ()>,
      affine_map<(m, k, l, n) -> (m, n)>]}
      ins(%x, %in, %in, %scale : tensor<?x8xf32>, tensor<?x8xf32>, tensor<?x8xf32>, f32)
      outs(%any : tensor<?x?xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<?x?xf32>
  %out = hal.tensor.export %sent : tensor<?xf32>{%count} -> !hal.buffer_view
  util.return %out : !hal.buffer_view
}
