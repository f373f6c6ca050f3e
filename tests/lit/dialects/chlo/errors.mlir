// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%a: tensor<3x1xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{must give the shape that its operands broadcast to}}
  %0 = chlo.broadcast_add %a, %b : (tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x1xf32>
  return
}

// -----

func.func @f(%a: tensor<3xf32>) {
  // expected-error @+1 {{cannot pick more elements}}
  %0:2 = chlo.top_k(%a, k = 4) : tensor<3xf32> -> (tensor<4xf32>, tensor<4xi32>)
  return
}

// -----

func.func @f(%a: tensor<3xf32>) {
  // expected-error @+1 {{elements of its value's type}}
  %0 = "chlo.constant_like"(%a) <{value = 1 : i32}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}
