// What only a run would show.
// RUN: not infimum check --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error[
// RUN: infimum check --local --split-input-file %s

func.func @zero(%n: index) {
  %c0 = arith.constant 0 : index
  scf.for %i = %c0 to %n step %n { }
  scf.for %i = %c0 to %c0 step %c0 { }
  // CHECK: :[[@LINE+1]]:{{.*}}needs a positive step, but has 0
  scf.for %i = %c0 to %n step %c0 { }
  return
}

// -----

func.func @negative(%n: i8) {
  %c0 = arith.constant 0 : i8
  %step = arith.constant -1 : i8
  scf.for unsigned %i = %c0 to %n step %step : i8 { }
  // CHECK: :[[@LINE+1]]:{{.*}}needs a positive step, but has -1
  scf.for %i = %c0 to %n step %step : i8 { }
  return
}

// -----

func.func @forall(%x: tensor<0xf32>) {
  %c0 = arith.constant 0 : index
  %step = tensor.dim %x, %c0 : tensor<0xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}needs a positive step, but has 0
  scf.forall (%i, %j) = (0, 0) to (4, 4) step (1, %step) { }
  return
}
