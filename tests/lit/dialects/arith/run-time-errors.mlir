// RUN: infimum check --split-input-file --verify-diagnostics %s

func.func @by_zero(%n: index) -> index {
  // expected-note @below {{the constant 0}}
  %zero = arith.constant 0 : index
  // expected-error @below {{divides by zero}}
  %0 = arith.remui %n, %zero : index
  return %0 : index
}
