// RUN: infimum check --local --split-input-file --verify-diagnostics %s

// An unknown type may become any type, but no other attribute.
// expected-error @+1 {{needs 'mesh' to be}}
"sdy.mesh"() <{mesh = !infimum.unknown, sym_name = "a"}> : () -> ()

// -----

%0 = "toy.value"() : () -> tensor<2xf32>
// expected-error @+1 {{needs 'group_id' to be}}
"sdy.sharding_group"(%0) <{group_id = !infimum.unknown}> : (tensor<2xf32>) -> ()
