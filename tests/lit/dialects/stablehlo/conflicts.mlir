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

// -----

!s = tensor<1xi32>
func.func @f(%x: tensor<4xf32>) {
  %from = stablehlo.constant dense<-2> : !s
  %to = stablehlo.constant dense<1> : !s
  %by = stablehlo.constant dense<1> : !s
  // CHECK: [[@LINE+1]]:{{.*}} needs ranges that lie inside its operand
  %0 = stablehlo.real_dynamic_slice %x, %from, %to, %by
      : (tensor<4xf32>, !s, !s, !s) -> tensor<?xf32>
  return
}

// -----

!s = tensor<1xi32>
func.func @f(%x: tensor<4xf32>) {
  %from = stablehlo.constant dense<3> : !s
  %to = stablehlo.constant dense<5> : !s
  %by = stablehlo.constant dense<1> : !s
  // CHECK: [[@LINE+1]]:{{.*}} needs ranges that lie inside its operand
  %0 = stablehlo.real_dynamic_slice %x, %from, %to, %by
      : (tensor<4xf32>, !s, !s, !s) -> tensor<?xf32>
  return
}

// -----

!s = tensor<1xi32>
func.func @f(%x: tensor<4xf32>) {
  %from = stablehlo.constant dense<3> : !s
  %to = stablehlo.constant dense<2> : !s
  %by = stablehlo.constant dense<2> : !s
  // CHECK: [[@LINE+1]]:{{.*}} has a range that ends at 2, before its start at 3
  %0 = stablehlo.real_dynamic_slice %x, %from, %to, %by
      : (tensor<4xf32>, !s, !s, !s) -> tensor<?xf32>
  return
}

// -----

!s = tensor<1xi32>
func.func @f(%x: tensor<4xf32>) {
  %from = stablehlo.constant dense<0> : !s
  %to = stablehlo.constant dense<2> : !s
  %by = stablehlo.constant dense<0> : !s
  // CHECK: [[@LINE+1]]:{{.*}} needs strides of at least 1
  %0 = stablehlo.real_dynamic_slice %x, %from, %to, %by
      : (tensor<4xf32>, !s, !s, !s) -> tensor<?xf32>
  return
}

// -----

!s = tensor<1xi32>
func.func @f(%x: tensor<?xf32>) {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %from = stablehlo.reshape %n : (tensor<i32>) -> !s
  %one = stablehlo.constant dense<1> : !s
  %to = stablehlo.add %from, %one : !s
  // CHECK: [[@LINE+1]]:{{.*}} needs ranges that lie inside its operand
  %0 = stablehlo.real_dynamic_slice %x, %from, %to, %one
      : (tensor<?xf32>, !s, !s, !s) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<4x5xf32>) {
  // CHECK: [[@LINE+1]]:{{.*}} cannot broadcast its operands
  %0 = stablehlo.einsum %a, %b, config = "ab,bc->ac"
      : (tensor<2x3xf32>, tensor<4x5xf32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @f(%sizes: tensor<1xi64>) {
  %c = stablehlo.constant dense<3> : tensor<i32>
  // CHECK: [[@LINE+1]]:{{.*}} draws from an empty interval
  %0 = stablehlo.rng %c, %c, %sizes, distribution = UNIFORM
      : (tensor<i32>, tensor<i32>, tensor<1xi64>) -> tensor<?xi32>
  return
}

// -----

func.func @f(%state: tensor<3xui64>) {
  // CHECK: [[@LINE+1]]:{{.*}} has a state of the wrong size for THREE_FRY
  %0:2 = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY
      : (tensor<3xui64>) -> (tensor<3xui64>, tensor<4xui32>)
  return
}

// -----

func.func @f(%x: tensor<3xf32>, %i: tensor<2xi32>) {
  // CHECK: [[@LINE+1]]:{{.*}} names a dimension that its operands lack
  %0 = "stablehlo.torch_index_select"(%x, %i) {dim = 1 : i64, batch_dims = 0 : i64}
      : (tensor<3xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<f32>, %token: !stablehlo.token) {
  // CHECK: [[@LINE+1]]:{{.*}} needs distinct sources and distinct targets
  %0 = "stablehlo.send"(%x, %token) {
      channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>,
      source_target_pairs = dense<[[0, 1], [0, 2]]> : tensor<2x2xi64>}
      : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @f(%a: tensor<3x4xf32>) {
  // CHECK: [[@LINE+1]]:{{.*}} needs square matrices
  %0:2 = stablehlo.custom_call @lapack_spotrf_ffi(%a)
      : (tensor<3x4xf32>) -> (tensor<?x?xf32>, tensor<i32>)
  return
}

// -----

func.func @f(%a: tensor<3x3xf32>, %b: tensor<3x4xf32>) {
  // CHECK: [[@LINE+1]]:{{.*}} needs right-hand sides that fit its matrices
  %0 = stablehlo.custom_call @lapack_strsm_ffi(%a, %b) {mhlo.backend_config = {side = 82 : ui8}}
      : (tensor<3x3xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

// -----

func.func @f(%x: tensor<5xf32>) {
  %0 = stablehlo.custom_call @Sharding(%x) {mhlo.sharding = "{devices=[2]<=[2]}"}
      : (tensor<5xf32>) -> tensor<?xf32>
  // CHECK: [[@LINE+1]]:{{.*}} cannot cut a size of 5 into 2 equal pieces
  %1 = stablehlo.custom_call @SPMDFullToShardShape(%0) {mhlo.sharding = "{manual}"}
      : (tensor<?xf32>) -> tensor<?xf32>
  return
}
