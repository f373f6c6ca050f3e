// The ops that came after StableHLO 1.13.
// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @roots(%x: tensor<4xf32>) {
  // expected-error @+1 {{needs a last operand that has an i32 for each of the others}}
  %0 = "stablehlo.collective_broadcast"(%x, %x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> {has_dynamic_root} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @start(%x: tensor<4xf32>) {
  // expected-error @+1 {{must give a future of what its region gives}}
  %0 = "stablehlo.async_start"(%x) ({
  ^bb0(%a: tensor<4xf32>):
    %1 = stablehlo.slice %a [0:2] : (tensor<4xf32>) -> tensor<2xf32>
    stablehlo.return %1 : tensor<2xf32>
  }) : (tensor<4xf32>) -> !stablehlo.future<tensor<4xf32>>
  return
}

// -----

func.func @done(%x: !stablehlo.future<tensor<4xf32>>) {
  // expected-error @+1 {{must give what its future holds}}
  %0 = "stablehlo.async_done"(%x) : (!stablehlo.future<tensor<4xf32>>) -> tensor<2xf32>
  return
}
