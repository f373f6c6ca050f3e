// RUN: infimum check --local --split-input-file --verify-diagnostics %s

// expected-error @+1 {{'public', 'private' or 'nested'}}
ml_program.global @g(1) : i64

// -----

// expected-error @+1 {{needs an initial value}}
ml_program.global private @g : i64

// -----

func.func @f(%x: i64) {
  // expected-error @+1 {{not a global}}
  ml_program.global_store @g = %x : i64
  return
}

// -----

ml_program.global private @g(#ml_program.extern<i64>) : i64
func.func @f(%x: i64) {
  // expected-error @+1 {{not mutable}}
  ml_program.global_store @g = %x : i64
  return
}

// -----

ml_program.global private @g(1) : i64
func.func @f() {
  // expected-error @+1 {{the type of @g}}
  %0 = ml_program.global_load_const @g : i32
  return
}
