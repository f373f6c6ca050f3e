// What only a run would show.
// RUN: not infimum check --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error[
// RUN: infimum check --local --split-input-file %s

func.func @divisor(%i: index, %n: index) {
  %c0 = arith.constant 0 : index
  %0 = affine.apply affine_map<(i)[n] -> (1 + i mod n)>(%i)[%n]
  // CHECK: :[[@LINE+1]]:{{.*}}divides by zero
  %1 = affine.apply affine_map<(i)[n] -> (1 + i mod n)>(%i)[%c0]
  return
}

// -----

func.func @radix(%i: index) {
  %c0 = arith.constant 0 : index
  // CHECK: :[[@LINE+1]]:{{.*}}needs positive radices
  %0:2 = affine.delinearize_index %i into (4, %c0) : index, index
  return
}

// -----

func.func @step() {
  // CHECK: :[[@LINE+1]]:{{.*}}needs a positive step
  affine.for %i = 0 to 4 step 0 { }
  return
}
