// What is checked around and inside ops of unknown syntax.
// RUN: infimum check --allow-unregistered-dialect --split-input-file --verify-diagnostics=only-expected %s
// RUN: not infimum check --allow-unregistered-dialect --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error[ --implicit-check-not=warning[

// A region sees the facts from outside.
func.func @main(%x: tensor<4x3xf32>, %w: tensor<5x7xf32>) {
  %a = tensor.cast %x : tensor<4x3xf32> to tensor<?x?xf32>
  %b = tensor.cast %w : tensor<5x7xf32> to tensor<?x?xf32>
  npu.launch(%a : tensor<?x?xf32>) {
    // CHECK: :[[@LINE+2]]:10: error[dim-conflict]
    // expected-error @+1 {{3}}
    %y = stablehlo.dot %a, %b : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  }
  return
}

// -----

// No fact flows through an op, or out of a region, or into a parameter that hides a name.
func.func @main(%x: tensor<4xf32>, %open: tensor<?xf32>) {
  %a = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %b = npu.copy %a : tensor<4xf32>
  %c = tensor.cast %b : tensor<?xf32> to tensor<5xf32>
  npu.maybe {
    %d = tensor.cast %open : tensor<?xf32> to tensor<6xf32>
  }
  %e = tensor.cast %open : tensor<?xf32> to tensor<7xf32>
  npu.outline(%a) = (%a: tensor<?xf32>) {
    %c = tensor.cast %a : tensor<?xf32> to tensor<8xf32>
  }
  %f = math.tanh %c : tensor<5xf32>
  return
}

// -----

func.func @main() {
  // expected-note @+1 {{defined here}}
  %a = npu.make
  %b = math.tanh %a : f32
  // CHECK: :[[@LINE+2]]:18: error[type-conflict]
  // expected-error @+1 {{has type f16 here}}
  %c = math.tanh %a : f16
  return
}

// -----

// It may define the symbol that it names first.
npu.extern @known(i32)
func.func @main() {
  call @known() : () -> ()
  // CHECK: :[[@LINE+2]]:3: error[undefined]
  // expected-error @+1 {{@unknown}}
  call @unknown() : () -> ()
  return
}

// -----

func.func @main() {
  // CHECK: :[[@LINE+1]]:3: error[dominance]: '%a' is used before it is defined
  npu.use %a
  %a = npu.make
  return
}

// -----

func.func @main(%m: memref<f32>, %v: f32) {
  // CHECK: :[[@LINE+1]]:12: warning[syntax]: cannot tell whether 'memref.store' starts another op
  npu.sync memref.store %v, %m[] : memref<f32>
  npu.sync
  // CHECK: :[[@LINE+1]]:3: warning[syntax]: cannot tell whether 'retrun' starts another op
  retrun
  // CHECK: :[[@LINE+1]]:11: warning[undefined]: '%nope' is not defined here
  npu.use %nope
}

// -----

// CHECK: :[[@LINE+1]]:8: error[syntax]: cannot tell where 'npu.op' ends, because this '(' is not closed
npu.op (1, [2]

// -----

// CHECK: :[[@LINE+1]]:8: error[syntax]: cannot tell where 'npu.op' ends, because this '[' is not closed
npu.op [1)

// -----

// CHECK: error[syntax]: this ']' closes nothing in 'npu.op'
npu.op 1]

// -----

// CHECK: error[syntax]: expected the rest of the op, found '}'
module { npu.op 1, }

// -----

// CHECK: error[syntax]: expected a token of MLIR, found ';'
npu.op 1;

// -----

// CHECK: error[unknown-op]: the dialect 'tensor' has no op 'tensor.copy'
tensor.copy

// -----

// CHECK: error[unknown-op]{{.*}}did you mean 'arith'
airth.addi

// -----

// These are dialects in their own right.
lmhlo.add
shard.broadcast
tf.assert

// -----

// CHECK: error[unknown-op]: expected an op such as 'dialect.name', found 'model.mlir'
// CHECK: a line of a log
model.mlir:4:8: failure
