// RUN: infimum shapes %s | FileCheck %s

// A size is still known after it has been given a sharding, in either of the two spellings.
// CHECK: @annotated({{.*}}) -> tensor<{n}xi32>
sdy.mesh @mesh = <["x"=2]>
func.func @annotated(%x: tensor<{n}xf32>) -> tensor<?xi32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %0 = sdy.sharding_constraint %n <@mesh, []> : tensor<i32>
  %1 = stablehlo.custom_call @Sharding(%0) {mhlo.sharding = "{replicated}"}
      : (tensor<i32>) -> tensor<i32>
  %sizes = stablehlo.reshape %1 : (tensor<i32>) -> tensor<1xi32>
  %ramp = stablehlo.dynamic_iota %sizes, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
  return %ramp : tensor<?xi32>
}

// Each device has another element of a tensor that is cut up, so neither is known inside.
// CHECK: @cut_up() -> tensor<?xi32>
func.func @cut_up() -> tensor<?xi32> {
  %sizes = stablehlo.constant dense<[3, 5]> : tensor<2xi32>
  %0 = sdy.manual_computation(%sizes) in_shardings=[<@mesh, [{"x"}]>]
      out_shardings=[<@mesh, [{}]>] manual_axes={"x"} (%count: tensor<1xi32>) {
    %ramp = stablehlo.dynamic_iota %count, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
    sdy.return %ramp : tensor<?xi32>
  } : (tensor<2xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
