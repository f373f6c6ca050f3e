// What came between StableHLO 1.14 and 1.20.
func.func private @same(tensor<?xf32>) -> tensor<?xf32>
func.func @main(%x: tensor<?xf32>, %roots: tensor<1xi32>) -> tensor<?xf32> {
  %0 = "stablehlo.collective_broadcast"(%x, %roots) <{replica_groups = #stablehlo.replica_group_mesh_axes<
      mesh = #stablehlo.mesh<axes = [<name = "x", size = 4>], device_ids = dense<[3, 2, 1, 0]> : tensor<4xi64>>,
      axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>}> {has_dynamic_root}
    : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  %1 = "stablehlo.collective_reduce"(%0) <{replica_groups = #stablehlo.replica_group_mesh_axes<
      mesh = @same, axes = [#stablehlo.axis_ref<name = "y">]>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "stablehlo.async_start"(%1) ({
  ^bb0(%a: tensor<?xf32>):
    %moved = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}>
      : (tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %moved : tensor<?xf32>
  }) : (tensor<?xf32>) -> !stablehlo.future<tensor<?xf32>>
  stablehlo.custom_call @watch(%2) {result_tilings = [[]]} : (!stablehlo.future<tensor<?xf32>>) -> ()
  %3 = "stablehlo.async_done"(%2) : (!stablehlo.future<tensor<?xf32>>) -> tensor<?xf32>
  %4 = "stablehlo.composite"(%3) <{name = "my.same", decomposition = @same}> ({
  ^bb0(%a: tensor<?xf32>):
    stablehlo.return %a : tensor<?xf32>
  }) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
