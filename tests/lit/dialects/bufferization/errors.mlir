// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%t: tensor<?xf32>, %i: index) {
  // expected-error @+1 {{takes its sizes from the tensor}}
  %0 = bufferization.alloc_tensor(%i) copy(%t) : tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error @+1 {{written with the same shape}}
  %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{must be 'writable'}}
  bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{neither allocates nor frees}}
  %0 = tensor.empty() {bufferization.manual_deallocation} : tensor<f32>
  return
}
