// What only a run would show.
// RUN: not infimum check --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error[
// RUN: infimum check --local --split-input-file %s

// A result that can hold an error does so, and the run goes on.
func.func @extent(%s: tensor<2xindex>) {
  %c2 = arith.constant 2 : index
  %0 = shape.get_extent %s, %c2 : tensor<2xindex>, index -> !shape.size
  // CHECK: :[[@LINE+1]]:{{.*}}an extent that its shape lacks
  %1 = shape.get_extent %s, %c2 : tensor<2xindex>, index -> index
  return
}

// -----

func.func @dim(%x: tensor<?x?xf32>) {
  %c2 = arith.constant 2 : index
  // CHECK: :[[@LINE+1]]:{{.*}}a dimension that its operand lacks
  %0 = shape.dim %x, %c2 : tensor<?x?xf32>, index -> index
  return
}

// -----

func.func @split(%s: tensor<2xindex>) {
  %at = arith.constant -3 : index
  // CHECK: :[[@LINE+1]]:{{.*}}splits outside its shape
  %0:2 = "shape.split_at"(%s, %at) : (tensor<2xindex>, index) -> (tensor<?xindex>, tensor<?xindex>)
  return
}

// -----

func.func @divide(%n: index) {
  %c0 = arith.constant 0 : index
  %0 = shape.div %n, %c0 : index, index -> !shape.size
  // CHECK: :[[@LINE+1]]:{{.*}}divides by zero
  %1 = shape.div %n, %c0 : index, index -> index
  return
}

// -----

func.func @negative() {
  %n = arith.constant -1 : index
  // CHECK: :[[@LINE+1]]:{{.*}}a negative index
  %0 = shape.index_to_size %n
  return
}
