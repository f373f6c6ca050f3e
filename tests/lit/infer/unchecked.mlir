// One warning counts the ops that no rule covers.
// RUN: infimum check --split-input-file --verify-diagnostics %s
// RUN: infimum check --split-input-file --verify-diagnostics=only-expected --target static %s
// RUN: infimum shapes --split-input-file --verify-diagnostics %s
// RUN: infimum refine --split-input-file --verify-diagnostics %s

// RUN: infimum check --split-input-file --local %s 2>&1 | count 0
// RUN: infimum check --split-input-file --allow-unregistered-dialect %s 2>&1 | count 0
// RUN: infimum print --split-input-file %s 2>&1 > /dev/null | count 0

// An op counts once, however often it runs, and even if it never does.
func.func private @twice(%x: tensor<?xf32>) {
  // expected-warning @+1 {{[unchecked]: 3 ops were not checked: the dialect 'toy' is not loaded}}
  "toy.use"(%x) : (tensor<?xf32>) -> ()
  return
}
func.func @main(%x: tensor<2xf32>) {
  %y = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  call @twice(%y) : (tensor<?xf32>) -> ()
  call @twice(%y) : (tensor<?xf32>) -> ()
  %never = arith.constant false
  scf.if %never {
    "toy.region"() ({ "toy.end"() : () -> () }) : () -> ()
  }
  return
}

// -----

func.func @main(%x: tensor<2xf32>) {
  // expected-warning @+1 {{1 op was not checked: the dialect 'tensr' is not loaded; did you mean 'tensor'?}}
  %y = "tensr.cast"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

// `cf` is near `tf`, but has no such op.
func.func @main(%x: tensor<2xf32>) {
  // expected-warning @+1 {{3 ops were not checked: the dialect 'tf' is not loaded (2 ops), the dialect 'stablehl' is not loaded (1 op; did you mean 'stablehlo'?)}}
  %a = "tf.Relu"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  // expected-note @+1 {{the dialect 'stablehl' is not loaded}}
  %b = "stablehl.abs"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  %c = "tf.Tanh"(%b) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

// An open dialect, and a custom call whose target has no rule.
func.func @main(%x: tensor<2xf32>) {
  // expected-warning @+1 {{3 ops were not checked: 'sdy.new_op' has no rule (1 op), 'stablehlo.custom_call' has no rule for 'mine' (2 ops)}}
  %a = "sdy.new_op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %b = stablehlo.custom_call @Sharding(%a) : (tensor<2xf32>) -> tensor<2xf32>
  // expected-note @+1 {{has no rule for 'mine'}}
  %c = stablehlo.custom_call @mine(%b) : (tensor<2xf32>) -> tensor<2xf32>
  %d = stablehlo.custom_call @mine(%c) : (tensor<2xf32>) -> tensor<2xf32>
  return
}
