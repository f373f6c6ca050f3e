// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @array(%x: tensor<2xf32>) {
  // expected-error @+1 {{needs 'permutation' to be a dense tensor of i64}}
  %0 = "mhlo.transpose"(%x) <{permutation = array<i64: 0>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @inherited(%x: tensor<4xf32>) {
  // expected-error @+1 {{needs ranges that lie inside its operand}}
  %0 = "mhlo.slice"(%x) <{start_indices = dense<0> : tensor<1xi64>, limit_indices = dense<5> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}> : (tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

// expected-error @+1 {{cannot bound a static size}}
func.func private @bounds(tensor<4xf32, #mhlo.type_extensions<bounds = [4]>>)

// -----

func.func @half(%x: tensor<4xf32>) {
  // expected-error @+1 {{needs both its dimensions and a count, or none}}
  %0 = "mhlo.all_to_all"(%x) <{split_count = 2, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @scan(%x: tensor<6x4xf32>) {
  // expected-error @+1 {{needs a region that works on slices}}
  %0 = "mhlo.scan"(%x) <{dimension = 0, operandSegmentSizes = array<i32: 1, 0>}> ({
  ^bb0(%slice: tensor<6xf32>):
    mhlo.return %slice : tensor<6xf32>
  }) : (tensor<6x4xf32>) -> tensor<6x4xf32>
  return
}
