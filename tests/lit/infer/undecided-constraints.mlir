// A constraint rejects only a type that cannot meet it.
// RUN: infimum check --dialect %S/Inputs/undecided.inf --split-input-file --verify-diagnostics %s

func.func @may_fit(%open: tensor<4x!infimum.unknown>, %named: tensor<{n}xf32>,
                   %dynamic: tensor<?xf32>, %unranked: tensor<*xf32>) {
  "undecided.four"(%open) : (tensor<4x!infimum.unknown>) -> ()
  "undecided.dynamic"(%named) : (tensor<{n}xf32>) -> ()
  "undecided.not_four"(%dynamic) : (tensor<?xf32>) -> ()
  "undecided.not_four"(%unranked) : (tensor<*xf32>) -> ()
  return
}

// -----

func.func @other_size(%x: tensor<5x!infimum.unknown>) {
  // expected-error @+1 {{to be `tensor<4xf32>`, but}}
  "undecided.four"(%x) : (tensor<5x!infimum.unknown>) -> ()
  return
}

// -----

func.func @excluded(%x: tensor<4xf32>) {
  // expected-error @+1 {{to be `not tensor<4xf32>`, but}}
  "undecided.not_four"(%x) : (tensor<4xf32>) -> ()
  return
}
