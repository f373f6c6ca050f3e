// RUN: infimum shapes --values %s | FileCheck %s --implicit-check-not=requires

// CHECK-LABEL: @condition_narrows({{.*}}) -> tensor<4xf32>
// CHECK: %inside : tensor<4xf32>
// CHECK: %after : tensor<{x_dim0}xf32>
func.func @condition_narrows(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %is_four = arith.cmpi eq, %n, %c4 : index
  %result = scf.if %is_four -> tensor<?xf32> {
    %inside = math.absf %x : tensor<?xf32>
    scf.yield %inside : tensor<?xf32>
  } else {
    %made = tensor.empty(%c4) : tensor<?xf32>
    scf.yield %made : tensor<?xf32>
  }
  %after = math.absf %x : tensor<?xf32>
  return %result : tensor<?xf32>
}

// CHECK-LABEL: @facts_stay_inside({{.*}}) -> tensor<{x_dim0}xf32>
func.func @facts_stay_inside(%x: tensor<?xf32>, %p: i1) -> tensor<?xf32> {
  scf.if %p {
    %three = tensor.cast %x : tensor<?xf32> to tensor<3xf32>
  } else {
    %five = tensor.cast %x : tensor<?xf32> to tensor<5xf32>
  }
  return %x : tensor<?xf32>
}

// CHECK-LABEL: @unreachable({{.*}}) -> tensor<2xf32>
// CHECK: %typed : tensor<4xf32>
func.func @unreachable(%x: tensor<2xf32>) -> tensor<?xf32> {
  %false = arith.constant false
  %open = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %result = scf.if %false -> tensor<?xf32> {
    %typed = tensor.concat dim(0) %open, %open : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %would_fail = arith.addf %open, %typed : tensor<?xf32>
    scf.yield %typed : tensor<?xf32>
  } else {
    scf.yield %open : tensor<?xf32>
  }
  return %result : tensor<?xf32>
}

// CHECK-LABEL: @assertion_rules_out({{.*}}) -> tensor<3xf32>
func.func @assertion_rules_out(%p: i1) -> tensor<?xf32> {
  %false = arith.constant false
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %n = scf.if %p -> index {
    cf.assert %false, "not this way"
    scf.yield %c2 : index
  } else {
    scf.yield %c3 : index
  }
  %result = tensor.empty(%n) : tensor<?xf32>
  return %result : tensor<?xf32>
}
