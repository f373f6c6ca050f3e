// What only a run would show.
// RUN: infimum check --split-input-file --verify-diagnostics %s
// RUN: infimum check --local --split-input-file %s

func.func @by_zero(%n: index) -> index {
  // expected-note @below {{the constant 0}}
  %zero = arith.constant 0 : index
  // expected-error @below {{divides by zero}}
  %0 = arith.remui %n, %zero : index
  return %0 : index
}

// -----

func.func @one_lane(%x: vector<2xi32>) {
  %d = arith.constant dense<[3, 0]> : vector<2xi32>
  // expected-error @+1 {{divides by zero}}
  %0 = arith.divui %x, %d : vector<2xi32>
  return
}

// -----

func.func @large_splat(%x: tensor<1000xi32>) {
  %one = arith.constant dense<1> : tensor<1000xi32>
  %zero = arith.constant dense<0> : tensor<1000xi32>
  %0 = arith.remsi %x, %one : tensor<1000xi32>
  // expected-error @+1 {{divides by zero}}
  %1 = arith.remsi %x, %zero : tensor<1000xi32>
  return
}

// -----

func.func @broadcast(%x: vector<4xi32>) {
  %zero = arith.constant 0 : i32
  %d = vector.broadcast %zero : i32 to vector<4xi32>
  // expected-error @+1 {{divides by zero}}
  %0 = arith.divsi %x, %d : vector<4xi32>
  return
}

// -----

func.func @overflow(%x: i8) {
  %lowest = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %0 = arith.divsi %x, %minus : i8
  %1 = arith.divui %lowest, %minus : i8
  // expected-error @+1 {{divides the lowest integer by -1}}
  %2 = arith.divsi %lowest, %minus : i8
  return
}
