// Every declared op is read by its definition, and written as IREE writes it.
// RUN: infimum check --strict %s
// RUN: grep -v '^ *//\|^$' %s > %t
// RUN: infimum print %s | grep -v '^$' | diff - %t
// RUN: infimum print --generic %s | infimum print - | grep -v '^$' | diff - %t

#map = affine_map<(d0, d1, d2, d3) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d2, d3)>
#map3 = affine_map<(d0, d1, d2, d3) -> ()>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d2)>
#map5 = affine_map<(d0, d1, d2, d3) -> (d0, d3)>
module {
  util.global @plain : i32
  util.global private mutable @state {inlining_policy = #util.inline.never} = dense<1.000000e+00> : tensor<4xf32>
  util.global private @weights = #flow.parameter.named<"model"::"w"> : tensor<4xf32>
  util.global public @wider : tensor<?xf32> = dense<1.000000e+00> : tensor<4xf32>
  util.initializer {
    %0 = util.unfoldable_constant 4 : i32
    util.global.store %0, @plain : i32
    util.return
  }
  util.func private @outside(%arg0: tensor<4xf32> {a.b}) -> i32
  util.func public @globals() -> i32 attributes {iree.abi.stub} {
    %0 = util.global.load immutable @weights : tensor<4xf32>
    %1 = util.call @outside(%0) : (tensor<4xf32>) -> i32
    %2:2 = util.optimization_barrier %0, %1 : tensor<4xf32>, i32
    util.return %2#1 : i32
  }
  util.func @buffers(%arg0: !hal.buffer_view, %arg1: !hal.fence, %arg2: index, %arg3: !hal.buffer) {
    %0 = hal.tensor.import on(#hal.device.promise<@d>) wait(%arg1) => consume %arg0 offset(%arg2) "in" : !hal.buffer_view -> tensor<?xi8> as tensor<?xi1>{%arg2}
    %1 = hal.tensor.alias wait(%arg1) => %0 : tensor<?xi1>{%arg2} to %arg3 : !hal.buffer
    %2 = hal.tensor.transients %1 : tensor<?xi1>{%arg2} from %arg3 : !hal.buffer
    %3 = hal.tensor.barrier join(%2 : tensor<?xi1>) => %arg1 : !hal.fence
    %4 = hal.tensor.export %3 "out" : tensor<?xi1>{%arg2} -> !hal.buffer_view
    util.return
  }
  util.func @tensors(%arg0: index, %arg1: index, %arg2: f32) {
    %0 = flow.tensor.constant dense<1> : tensor<4xi32>
    %1 = flow.tensor.dynamic_constant dense<1> : tensor<4xi32> -> tensor<?xi32>
    %2 = flow.tensor.alloca : tensor<?xf32>{%arg0}
    %3 = flow.tensor.empty : tensor<2xf32>
    %4 = flow.tensor.splat %arg2 : tensor<?xf32>{%arg0}
    %5 = flow.tensor.tie_shape %4 : tensor<?xf32>{%arg0}
    %6 = flow.tensor.clone %5 : tensor<?xf32>{%arg0}
    %7 = flow.tensor.barrier %6 : tensor<?xf32>{%arg0} on #hal.device.promise<@d>
    %8 = flow.tensor.transfer %7 : tensor<?xf32>{%arg0} to #hal.device.promise<@d>
    %9 = flow.tensor.reshape %8 : tensor<?xf32>{%arg0} -> tensor<1x?xf32>{%arg0}
    %10 = flow.tensor.bitcast %0 : tensor<4xi32> -> tensor<16xi8>
    %11 = flow.tensor.encode %3 : tensor<2xf32> -> tensor<2xf32, #iree_encoding.identity>
    %12 = flow.tensor.load %2[%arg1] : tensor<?xf32>{%arg0}
    %13 = flow.tensor.store %12, %3[%arg1] : tensor<2xf32>
    %14 = flow.tensor.slice %2[%arg1 for %arg1] : tensor<?xf32>{%arg0} -> tensor<?xf32>{%arg1}
    %15 = flow.tensor.update %13, %2[%arg1] : tensor<2xf32> -> %2 as tensor<?xf32>{%arg0}
    flow.tensor.trace "seen" = [%15 : tensor<?xf32>{%arg0}, %3 : tensor<2xf32>]
    %16:2 = flow.dispatch.region[%arg0] -> (tensor<2xf32>, tensor<?xf32>{%arg0}) {
      flow.return %3, %2 : tensor<2xf32>, tensor<?xf32>
    } count(%arg3: index) -> (index, index, index) {
      flow.return %arg3, %arg3, %arg3 : index, index, index
    }
    util.return
  }
  util.func @attention(%arg0: tensor<2x2xf32>, %arg1: f32, %arg2: tensor<2x2xi1>) {
    %0 = iree_linalg_ext.attention {indexing_maps = [#map, #map1, #map2, #map3, #map4, #map5]} ins(%arg0, %arg0, %arg0, %arg1, %arg2 : tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, f32, tensor<2x2xi1>) outs(%arg0 : tensor<2x2xf32>) {
    ^bb0(%arg3: f32):
      iree_linalg_ext.yield %arg3 : f32
    } -> tensor<2x2xf32>
    util.return
  }
}
