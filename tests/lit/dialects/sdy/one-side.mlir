// RUN: infimum refine %s --keep-signatures | infimum check -
// RUN: infimum shapes %s | FileCheck %s

// Only the body knows the size of the piece. The op verifies only while each `?` is on both sides
// of its region.
// CHECK: @main(tensor<6xf32>, tensor<3xf32>) -> tensor<6xf32>
!t = tensor<?xf32>
sdy.mesh @mesh = <["x"=2]>
func.func @main(%x: !t, %y: tensor<3xf32>) -> !t {
  %0 = sdy.manual_computation(%x, %y) in_shardings=[<@mesh, [{"x"}]>, <@mesh, [{}]>]
      out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"} (%piece: !t, %whole: tensor<3xf32>) {
    %sum = stablehlo.add %piece, %whole : (!t, tensor<3xf32>) -> !t
    sdy.return %sum : !t
  } : (!t, tensor<3xf32>) -> !t
  return %0 : !t
}
