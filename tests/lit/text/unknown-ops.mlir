// Text that names no op that is known.
// RUN: infimum check --local --split-input-file --verify-diagnostics %s

// expected-error @+2 {{the dialect 'mine' is not loaded}}
// expected-note @+1 {{--dialect FILE}}
mine.op : i32

// -----

// expected-error @+2 {{did you mean 'stablehlo'}}
// expected-note @+1 {{--dialect FILE}}
stablhlo.add

// -----

// expected-error @+1 {{did you mean 'func.func'}}
func.fun @f()

// -----

// expected-error @+1 {{the dialect 'func' has no op 'func.nothing_like_it'}}
"func.nothing_like_it"() : () -> ()

// -----

func.func @f() {
  // expected-error @+1 {{did you mean 'return'}}
  retrun
}

// -----

// expected-error @+2 {{found 'WARNING'}}
// expected-note @+1 {{a line of a log}}
WARNING: no accelerator was found
module {}

// -----

// expected-error @+2 {{found 'HloModule'}}
// expected-note @+1 {{HLO text}}
HloModule step, entry_computation_layout={()->f32[]}
