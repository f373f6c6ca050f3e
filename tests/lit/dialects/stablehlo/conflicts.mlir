// Each of these verifies, but can never run.
// RUN: infimum check --local --split-input-file %s
// RUN: not infimum check --split-input-file %s 2>&1 | FileCheck %s

func.func @f(%x: tensor<?x4xf32>, %sizes: tensor<1xi32>) {
  %0 = stablehlo.concatenate %x, %x, dim = 1 : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x?xf32>
  // CHECK: [[@LINE+1]]:{{.*}} must keep the number of elements
  %1 = stablehlo.dynamic_reshape %0, %sizes : (tensor<?x?xf32>, tensor<1xi32>) -> tensor<12xf32>
  return
}

// -----

func.func @f(%x: tensor<3xf32>, %y: tensor<5xf32>) {
  %0 = stablehlo.negate %x : (tensor<3xf32>) -> tensor<?xf32>
  // CHECK: [[@LINE+1]]:{{.*}} can stretch only a size of 1
  %1 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<?xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%x: tensor<3xf32>) {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<3xf32>) -> tensor<i32>
  %c = stablehlo.constant dense<4> : tensor<i32>
  %ok = stablehlo.compare GE, %n, %c : (tensor<i32>, tensor<i32>) -> tensor<i1>
  // CHECK: [[@LINE+1]]:{{.*}} fails: 3 is below 4, {2} {x}
  stablehlo.custom_call @shape_assertion(%ok, %n, %c) {error_message = "{0} is below {1}, {2} {x}"}
      : (tensor<i1>, tensor<i32>, tensor<i32>) -> ()
  return
}

// -----

func.func @f(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  // CHECK: [[@LINE+1]]:{{.*}} do not broadcast
  %0 = chlo.broadcast_add %x, %y : (tensor<2xf32>, tensor<3xf32>) -> tensor<?xf32>
  return
}
