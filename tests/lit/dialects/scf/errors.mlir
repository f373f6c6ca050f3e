// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%c: i1) {
  // expected-error @below {{needs an else region}}
  %0 = scf.if %c -> (i1) { scf.yield %c : i1 }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected 1 type, found 2}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %n) -> (index, index) {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{a case value twice}}
  scf.index_switch %n case 1 {} case 1 {} default {}
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected a function type}}
  scf.while : i32 {} do {}
  return
}

// -----

func.func @f() {
  // expected-error @below {{first region in 'scf.condition'}}
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{one for each induction variable}}
  scf.parallel (%i) = (%n, %n) to (%n) step (%n) {}
  return
}

// -----

func.func @f(%n: index) {
  %zero = arith.constant 0 : index
  // expected-error @below {{positive steps}}
  scf.parallel (%i) = (%n) to (%n) step (%zero) {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{one reduction for each result}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {}
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%n : index) {
    ^bb0(%a: index, %b: index):
      // expected-error @below {{the type that it reduces}}
      scf.reduce.return %x : f32
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{for each dimension}}
  scf.forall (%i) in (2, 3) {}
  return
}

// -----

func.func @f() {
  scf.forall (%i) in (2) {
    // expected-error @below {{may hold only}}
    scf.forall.in_parallel { %0 = arith.constant 1 }
  }
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  %0 = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<2xf32> {
    scf.forall.in_parallel {
      // expected-error @below {{only into a shared output}}
      tensor.parallel_insert_slice %t into %t[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
    }
  }
  return
}
