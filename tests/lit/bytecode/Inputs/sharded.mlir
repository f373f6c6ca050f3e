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
