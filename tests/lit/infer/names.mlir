// Sizes and arguments go by the names that the file gives them. @main is laid out as JAX does it,
// for the shapes (2*b + 1, c) and (b + c,).
// RUN: infimum shapes %s | FileCheck %s --check-prefix=PLAIN
// PLAIN: @main(tensor<{2*b + 1}x{c}xf32>, tensor<{b + c}xf32>, tensor<{mask_dim0}xi1>) -> tensor<{b}xi32>
// PLAIN-DAG: requires b >= 1
// PLAIN-DAG: requires c >= 1

// RUN: infimum shapes %s --size b=3,c=2 --size arg2_dim0=9 | FileCheck %s --check-prefix=ALL
// RUN: infimum shapes %s --size b=1,x_dim0=7,b=3,mask_dim0=9 --arg "params['a=b']=tensor<5xf32>" \
// RUN:   | FileCheck %s --check-prefix=ALL
// RUN: infimum shapes %s --arg 'x=tensor<{n}x2xf32>' --arg '%%arg2=tensor<{m}xi1>' --size b=3,m=9 \
// RUN:   | FileCheck %s --check-prefix=ALL
// ALL: @main(tensor<7x2xf32>, tensor<5xf32>, tensor<9xi1>) -> tensor<3xi32>
// ALL-NOT: requires

// RUN: infimum shapes %s --size c=2 --assume 'b <= 8' --assume 'arg2_dim0 == b' \
// RUN:   | FileCheck %s --check-prefix=SOME
// SOME: @main(tensor<{2*b + 1}x2xf32>, tensor<{b + 2}xf32>, tensor<{mask_dim0}xi1>) -> tensor<{b}xi32>

// A name that is given takes the place of the file's.
// RUN: infimum shapes %s --arg 'x=tensor<{b}x2xf32>' --size b=7 | FileCheck %s --check-prefix=OWN
// OWN: @main(tensor<7x2xf32>, tensor<5xf32>, tensor<{mask_dim0}xi1>) -> tensor<3xi32>

// RUN: infimum refine %s --size b=3,c=2,mask_dim0=9 \
// RUN:   | FileCheck %s --check-prefix=REFINED --implicit-check-not='?' --implicit-check-not=assertion
// REFINED: @main({{.*}}tensor<7x2xf32>{{.*}}tensor<5xf32>{{.*}}tensor<9xi1>{{.*}}) -> tensor<3xi32>

// RUN: infimum explain %s @wrapped:%%iota --size b=3 | FileCheck %s --check-prefix=WHY
// WHY: %iota is tensor<3xi32>

// RUN: not infimum check %s --size b=0 2>&1 | FileCheck %s --check-prefix=ASSERTED
// RUN: not infimum refine %s --size b=0 2>&1 | FileCheck %s --check-prefix=ASSERTED
// ASSERTED: error[assertion]: {{.*}} b is 0
// RUN: not infimum check %s --size x_dim0=4 2>&1 | FileCheck %s --check-prefix=ODD
// ODD: the size 'x_dim0' cannot be 4, as the arguments and the other sizes make it 2*b + 1
// RUN: not infimum check %s --size arg1_dim0=1,b=3 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// NEGATIVE: the given sizes make dimension 1 of argument 0 of @main -2
// RUN: not infimum check %s --size t=1 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: not infimum refine %s --assume 't >= 1' 2>&1 | FileCheck %s --check-prefix=SIZE
// SIZE: error[argument]: @main has no size named 't'; it has b, c, x_dim0, x_dim1, arg1_dim0, mask_dim0
// RUN: not infimum check %s --arg y=i1 2>&1 | FileCheck %s --check-prefix=ARGUMENT
// ARGUMENT: error[argument]: @main has no argument named 'y'; it has x, params['a=b'], mask
// RUN: not infimum check %s --size b=-1 2>&1 | FileCheck %s --check-prefix=SPELLING
// RUN: not infimum check %s --size b=1, 2>&1 | FileCheck %s --check-prefix=SPELLING
// RUN: not infimum check %s --size b=99999999999999999999 2>&1 | FileCheck %s --check-prefix=SPELLING
// SPELLING: '--size' takes names and sizes, as in 'b=8,t=128'

// An argument of the entry may itself be the size.
// RUN: infimum shapes %s --entry wrapped --size b=4 | FileCheck %s --check-prefix=HELD
// HELD: @wrapped({{.*}}) -> tensor<4xi32>
// RUN: not infimum check %s --entry wrapped --size b=2147483648 2>&1 | FileCheck %s --check-prefix=WIDE
// WIDE: the size 'b' cannot be 2147483648, as it is passed as i32

func.func public @main(%arg0: tensor<?x?xf32>, %arg1: tensor<?xf32>, %arg2: tensor<?xi1>) -> tensor<?xi32> {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %rows = stablehlo.get_dimension_size %arg0, dim = 0 : (tensor<?x?xf32>) -> tensor<i32>
  %c = stablehlo.get_dimension_size %arg0, dim = 1 : (tensor<?x?xf32>) -> tensor<i32>
  %length = stablehlo.get_dimension_size %arg1, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %rest = stablehlo.remainder %rows, %two : tensor<i32>
  %is_odd = stablehlo.compare EQ, %rest, %one : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%is_odd) {error_message = "even", has_side_effect = true} : (tensor<i1>) -> ()
  %b = stablehlo.divide %rows, %two : tensor<i32>
  %has_b = stablehlo.compare GE, %b, %one : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%has_b, %b) {error_message = "b is {0}", has_side_effect = true} : (tensor<i1>, tensor<i32>) -> ()
  %has_c = stablehlo.compare GE, %c, %one : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%has_c) {error_message = "no c", has_side_effect = true} : (tensor<i1>) -> ()
  %sum = stablehlo.add %b, %c : tensor<i32>
  %fits = stablehlo.compare EQ, %length, %sum : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%fits) {error_message = "no sum", has_side_effect = true} : (tensor<i1>) -> ()
  %result = call @wrapped(%b, %c, %arg0, %arg1, %arg2) : (tensor<i32>, tensor<i32>, tensor<?x?xf32>, tensor<?xf32>, tensor<?xi1>) -> tensor<?xi32>
  return %result : tensor<?xi32>
}

func.func private @wrapped(%arg0: tensor<i32> {jax.global_constant = "b"},
                           %arg1: tensor<i32> {jax.global_constant = "c"},
                           %arg2: tensor<?x?xf32> loc("x"), %arg3: tensor<?xf32> loc("params['a=b']"),
                           %arg4: tensor<?xi1> loc("mask")) -> tensor<?xi32> {
  %shape = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
  %iota = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
  return %iota : tensor<?xi32>
}
