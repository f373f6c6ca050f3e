sdy.mesh @grid = <["x"=2, "y"=4, "z"=2]>
sdy.mesh @turned = <["x"=2], device_ids=[1, 0]>
sdy.mesh @one = <[], device_ids=[3]>
sdy.mesh @none = <[]>

func.func @layouts(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x", ?}p3, {"y":(1)2}], replicated={"z"}>}) {
  %0 = sdy.sharding_constraint %a <@grid, [{?}, {}], unreduced={"x", "y"}> : tensor<8x8xf32>
  %1 = sdy.reshard %0 <mesh<["a"=16]>, [{"a"}, {}]> : tensor<8x8xf32>
  sdy.sharding_group %1 group_id=7 : tensor<8x8xf32>
  %2 = stablehlo.abs %1 {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"x"}, {}], replicated={"y"}, unreduced={"z"}>]>} : tensor<8x8xf32>
  sdy.manual_computation() in_shardings=[] out_shardings=[] manual_axes={} () {
    sdy.return
  } {a.b} : () -> ()
  return
}

func.func @rules(%a: tensor<8x6xf32>, %s: tensor<f32>) {
  %0 = stablehlo.custom_call @solve(%a, %s) {sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k], [])->([i, j]) {i=2, j=4, k=6} reduction={k} need_replication={i} permutation={j} blocked_propagation={i, j}, custom>} : (tensor<8x6xf32>, tensor<f32>) -> tensor<2x4xf32>
  %1 = stablehlo.abs %s {sdy.sharding_rule = #sdy.op_sharding_rule<([])->([])>} : tensor<f32>
  %2 = stablehlo.custom_call @many(%s) {sdy.sharding_rule = #sdy.op_sharding_rule<([])->([i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, z_1]) {i=1, j=1, k=1, l=1, m=1, n=1, o=1, p=1, q=1, r=1, s=1, t=1, u=1, v=1, w=1, x=1, y=1, z=1, z_1=1}, custom>} : (tensor<f32>) -> tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>
  return
}
