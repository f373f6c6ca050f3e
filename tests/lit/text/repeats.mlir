// What is remembered of earlier ops does not hide a fault in one that is nearly the same.

// RUN: not infimum check --local %s 2>&1 | FileCheck %s --implicit-check-not=error

func.func @edges(%a: f32, %b: i32) {
  %0 = scf.execute_region -> f32 { scf.yield %a : f32 }
  %1 = scf.execute_region -> f32 { scf.yield %a : f32 }
  %2 = scf.execute_region -> f32 { scf.yield %a : f32 }
  // CHECK: :[[@LINE+1]]:8: error{{.*}}i32 where f32 is expected
  %3 = scf.execute_region -> f32 { scf.yield %b : i32 }
  return
}

func.func @counts(%a: f32) {
  %0 = "arith.negf"(%a) : (f32) -> f32
  %1 = "arith.negf"(%a) : (f32) -> f32
  // CHECK: :[[@LINE+1]]:8: error{{.*}}needs 1 operand, but has 2
  %2 = "arith.negf"(%a, %a) : (f32, f32) -> f32
  return
}
