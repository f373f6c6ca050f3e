// RUN: infimum shapes --split-input-file %s | FileCheck %s

// CHECK: @twice(tensor<?xf32>) -> tensor<?xf32>
func.func private @twice(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = tensor.concat dim(0) %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK: @contexts({{.*}}) -> tensor<{4*x_dim0}xf32>
func.func @contexts(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = call @twice(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = call @twice(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

func.func private @template(tensor<{n}xf32>) -> tensor<{n + 1}xf32>
func.func private @opaque() -> tensor<?xf32>

// Two calls of a declaration need not give one size.
// CHECK: @declarations({{.*}}) -> (tensor<8xf32>, tensor<?xf32>)
func.func @declarations(%x: tensor<7xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = call @template(%x) : (tensor<7xf32>) -> tensor<?xf32>
  %1 = call @opaque() : () -> tensor<?xf32>
  %2 = call @opaque() : () -> tensor<?xf32>
  %3 = tensor.cast %1 : tensor<?xf32> to tensor<3xf32>
  return %0, %2 : tensor<?xf32>, tensor<?xf32>
}

// -----

// At each level `n` is another size, so the result is not n.
// CHECK: @recursive({{.*}}) -> tensor<?x4xf32>
func.func @recursive(%x: tensor<{n}x4xf32>, %go: i1) -> tensor<?x?xf32> {
  %result = scf.if %go -> tensor<?x?xf32> {
    %more = tensor.concat dim(0) %x, %x
      : (tensor<{n}x4xf32>, tensor<{n}x4xf32>) -> tensor<?x4xf32>
    %flag = "test.flag"() : () -> i1
    %deeper = func.call @recursive(%more, %flag) : (tensor<?x4xf32>, i1) -> tensor<?x?xf32>
    scf.yield %deeper : tensor<?x?xf32>
  } else {
    %same = tensor.cast %x : tensor<{n}x4xf32> to tensor<?x?xf32>
    scf.yield %same : tensor<?x?xf32>
  }
  return %result : tensor<?x?xf32>
}

// -----

// Only a cycle that nothing else calls leads here, and it has just one context.
// CHECK: @leaf(tensor<2xf32>) -> tensor<2xf32>
func.func private @leaf(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}

func.func private @cycle(%x: tensor<2xf32>) {
  %open = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %0 = call @leaf(%open) : (tensor<?xf32>) -> tensor<?xf32>
  call @cycle(%x) : (tensor<2xf32>) -> ()
  return
}
