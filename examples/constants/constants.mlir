// RUN: infimum shapes --dialect %S/constants.inf --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s
// RUN: infimum print --dialect %S/constants.inf --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck --check-prefix=PRINT %s

// CHECK: @sizes() -> (tensor<242xf32>, tensor<144xf32>)
func.func @sizes() -> (tensor<?xf32>, tensor<?xf32>) {
  // PRINT: mything.constant 42 : !mything.size_t
  %a = mything.constant 42 : !mything.size_t
  %b = mything.constant 200 : !mything.size_t
  %sum = mything.add %a, %b
  %0 = mything.zeros %sum : tensor<?xf32>

  // PRINT: mything.constant 200 : !mything.byte
  %byte = mything.constant 200 : !mything.byte
  %wrapped = mything.add %byte, %byte
  %1 = mything.zeros %wrapped : tensor<?xf32>
  return %0, %1 : tensor<?xf32>, tensor<?xf32>
}

func.func @others() -> (!mything.bool, !mything.real) {
  // PRINT: mything.constant true : !mything.bool
  %yes = mything.constant true : !mything.bool
  // PRINT: mything.constant 2.500000e+00 : !mything.real
  %real = mything.constant 2.5 : !mything.real
  return %yes, %real : !mything.bool, !mything.real
}

// -----

// expected-error @below {{!mything.byte}}
%too_large = mything.constant 256 : !mything.byte

// -----

// expected-error @below {{!mything.size_t}}
%negative = mything.constant -1 : !mything.size_t
