module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> (tensor<8x8xf32>, tensor<2xi32>) {
    %0 = sdy.reshard %arg0 <@mesh, [{"x"}, {"y"}]> : tensor<8x8xf32>
    %1 = sdy.all_gather [{}, {"y"}] %0 out_sharding=<@mesh, [{"x"}, {}]> : tensor<8x8xf32>
    %2 = sdy.all_to_all [{"x"}: 0->1] %1 out_sharding=<@mesh, [{}, {"x"}]> : tensor<8x8xf32>
    %3 = sdy.all_slice [{"y"}, {}] %2 out_sharding=<@mesh, [{"y"}, {"x"}]> : tensor<8x8xf32>
    %4 = sdy.collective_permute %3 out_sharding=<@mesh, [{"x"}, {"y"}]> : tensor<8x8xf32>
    %5 = sdy.sharded_to_unreduced [{}, {"y"}] %4 out_sharding=<@mesh, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
    %6 = sdy.all_reduce {"y"} %5 out_sharding=<@mesh, [{"x"}, {}]> : tensor<8x8xf32>
    %7 = sdy.replicated_to_unreduced {"y"} %6 out_sharding=<@mesh, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
    %8 = sdy.reduce_scatter [{}, {"y"}] %7 out_sharding=<@mesh, [{"x"}, {"y"}]> : tensor<8x8xf32>
    %9 = stablehlo.negate %8 : tensor<8x8xf32>
    %10 = sdy.data_flow_edge %9 sharding=<@mesh, [{"x", ?}p1, {?}]> : tensor<8x8xf32>
    %11 = sdy.propagation_barrier %10 allowed_direction=BACKWARD : tensor<8x8xf32>
    %12 = sdy.named_computation<"square">(%11) in_shardings=[<@mesh, [{"x"}, {}]>] (%arg1: tensor<8x8xf32>) {
      %14 = stablehlo.multiply %arg1, %arg1 : tensor<8x8xf32>
      sdy.return %14 : tensor<8x8xf32>
    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %13 = sdy.constant dense<[1, 2]> : tensor<2xi32>
    return %12, %13 : tensor<8x8xf32>, tensor<2xi32>
  }
}
