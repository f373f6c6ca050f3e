// RUN: infimum refine %s --arg 'tensor<6x8xf32>' | FileCheck %s --implicit-check-not='?'
// RUN: infimum shapes %s | FileCheck %s --check-prefix=OPEN
// RUN: not infimum check %s --arg 'tensor<5x8xf32>' 2>&1 | FileCheck %s --check-prefix=ODD

// OPEN: @main(tensor<{n}x8xf32>) -> (tensor<{2*n}x8xf32>, tensor<{n}xi32>)
// OPEN-NEXT: requires mod(n, 2) == 0

// ODD: cannot cut a size of 5 into 2 equal pieces

// Every device gets the whole of %sizes, so its contents are known inside.
// CHECK: sdy.manual_computation({{.*}}, %{{.*}}: tensor<3x8xf32>) {
// CHECK: stablehlo.iota dim = 0 : tensor<6xi32>
// CHECK: sdy.return {{.*}} : tensor<6x8xf32>, tensor<6xi32>
// CHECK: } : (tensor<1xi32>, tensor<6x8xf32>) -> (tensor<12x8xf32>, tensor<6xi32>)
!t = tensor<?x8xf32>
sdy.mesh @mesh = <["x"=2]>
func.func @main(%x: tensor<{n}x8xf32>) -> (!t, tensor<?xi32>) {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (!t) -> tensor<i32>
  %sizes = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %0:2 = sdy.manual_computation(%sizes, %x) in_shardings=[<@mesh, [{}]>, <@mesh, [{"x"}, {}]>]
      out_shardings=[<@mesh, [{"x"}, {}]>, <@mesh, [{}]>] manual_axes={"x"}
      (%count: tensor<1xi32>, %piece: !t) {
    %twice = stablehlo.concatenate %piece, %piece, dim = 0 : (!t, !t) -> !t
    %ramp = stablehlo.dynamic_iota %count, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
    sdy.return %twice, %ramp : !t, tensor<?xi32>
  } : (tensor<1xi32>, !t) -> (!t, tensor<?xi32>)
  return %0#0, %0#1 : !t, tensor<?xi32>
}
