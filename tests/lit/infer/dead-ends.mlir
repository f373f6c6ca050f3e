// `explain` says where knowledge ran out, and the options say what does not fit.
// RUN: infimum explain %s '@main:%%doubled' 2>&1 | FileCheck %s --check-prefix=RANK
// RUN: infimum explain %s '@main:%%outside' 2>&1 | FileCheck %s --check-prefix=CALL
// RUN: not infimum check %s --assume 'k >= 1' 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: not infimum check %s --assume 'n >= 4' --assume 'n <= 3' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NEVER
// RUN: not infimum check %s --arg 2=i8 2>&1 | FileCheck %s --check-prefix=POSITION
// RUN: infimum shapes %s --entry @main --arg '0=tensor<2xf32>' | FileCheck %s --check-prefix=GIVEN

// RANK: %doubled is tensor<*xf32>
// RANK: the type of %any is whatever the caller passes
// CALL: dimension 0 of %outside comes from a function of which only the signature is known
// NAME: @main has no size named 'k'; it has n
// NEVER: assumption 2 cannot hold
// POSITION: @main has no argument 2; it takes 2
// GIVEN: @main(tensor<2xf32>, tensor<{n}xf32>) -> tensor<2xf32>

func.func private @elsewhere() -> tensor<?xf32>

func.func @main(%any: tensor<*xf32>, %x: tensor<{n}xf32>) -> tensor<*xf32> {
  %absolute = math.absf %any : tensor<*xf32>
  %doubled = arith.addf %absolute, %absolute : tensor<*xf32>
  %outside = call @elsewhere() : () -> tensor<?xf32>
  return %doubled : tensor<*xf32>
}
