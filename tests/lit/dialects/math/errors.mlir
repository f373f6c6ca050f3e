// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%a: tensor<*xf32>, %n: i32) {
  // expected-error @below {{'math.fpowi'}}
  %0 = math.fpowi %a, %n : tensor<*xf32>, i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{a float}}
  %0 = math.sqrt %a : i32
  return
}
