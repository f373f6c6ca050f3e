// RUN: infimum shapes --values --split-input-file --verify-diagnostics %s | FileCheck %s

// The axis "y" is not manual, so it cuts nothing here.
// CHECK: %whole : tensor<{6*b}x8xf32>
// CHECK: %piece : tensor<{3*b}x8xf32>
sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @main(%x: tensor<{6*b}x8xf32>) {
  %whole = sdy.sharding_constraint %x <@mesh, [{"x"}, {?}]> : tensor<?x8xf32>
  sdy.manual_computation(%whole) in_shardings=[<@mesh, [{"x"}, {"y"}]>] out_shardings=[]
      manual_axes={"x"} (%piece: tensor<?x8xf32>) {
    sdy.return
  } : (tensor<?x8xf32>) -> ()
  return
}

// -----

sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @main(%x: tensor<16xf32>) {
  // expected-error @+1 {{must cut each size evenly}}
  %0 = sdy.manual_computation(%x) in_shardings=[<@mesh, [{"x", "y"}]>]
      out_shardings=[<@mesh, [{"y":(1)2}]>] manual_axes={"x", "y"} (%piece: tensor<2xf32>) {
    sdy.return %piece : tensor<2xf32>
  } : (tensor<16xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @main(%x: tensor<16xf32>) {
  // expected-error @+1 {{refers to @absent, which is not a mesh}}
  sdy.manual_computation(%x) in_shardings=[<@absent, [{}]>] out_shardings=[] manual_axes={}
      (%piece: tensor<16xf32>) {
    sdy.return
  } : (tensor<16xf32>) -> ()
  return
}
