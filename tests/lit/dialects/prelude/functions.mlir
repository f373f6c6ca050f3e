// RUN: infimum check --local --dialect %S/Inputs/facts.inf --split-input-file --verify-diagnostics %s

func.func @main(%x: tensor<2x3xf32>, %y: tensor<2x5xf32>, %m: memref<4xf32, affine_map<(i) -> (2 * i + 1)>>) {
  "facts.hold"(%x, %y, %m) <{map = affine_map<() -> ()>}> ({
  ^bb0(%a: i32):
  }) : (tensor<2x3xf32>, tensor<2x5xf32>, memref<4xf32, affine_map<(i) -> (2 * i + 1)>>) -> ()
  return
}

// -----

// expected-error @+1 {{needs a number of tuple<>, which has none}}
"facts.misuse"() <{how = 0}> : () -> ()
// expected-error @+1 {{3 is not an affine map}}
"facts.misuse"() <{how = 1}> : () -> ()
// expected-error @+1 {{gives 2 arguments}}
"facts.misuse"() <{how = 2}> : () -> ()
// expected-error @+1 {{calls 'range' with 3 arguments}}
"facts.misuse"() <{how = 3}> : () -> ()
// expected-error @+1 {{asks for the trait 'Fast'}}
"facts.misuse"() <{how = 4}> : () -> ()
// expected-error @+1 {{a rank of 300 is more than 256}}
"facts.misuse"() <{how = 5}> : () -> ()

// -----

// expected-error @+1 {{are not strides and an offset for rank 1}}
"facts.misuse"() <{how = 6}> : () -> ()
// expected-error @+1 {{would need an integer of -1 bits}}
"facts.misuse"() <{how = 7}> : () -> ()
// expected-error @+1 {{needs i32 to be shaped}}
"facts.misuse"() <{how = 8}> : () -> ()
// expected-error @+1 {{ignores 'colour'}}
"facts.misuse"() <{how = 9}> : () -> ()
// expected-error @+1 {{needs storage of 1 to 32 bits}}
"facts.misuse"() <{how = 10}> : () -> ()
// expected-error @+1 {{needs one zero point for each scale}}
"facts.misuse"() <{how = 11}> : () -> ()

// -----

// expected-error @+1 {{has no 'arg_attrs' to hold the attributes in its signature}}
facts.function @f(i32 loc(unknown), i32 {a.b})
