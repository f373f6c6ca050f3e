// RUN: infimum print --dialect %S/omitted-types.inf --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s
// RUN: infimum print --dialect %S/omitted-types.inf --split-input-file --verify-diagnostics %s \
// RUN:   --generic | FileCheck --check-prefix=GENERIC %s

func.func @used_before_defined(%x: tensor<2x3xf32>) {
  cf.br ^define
^use:
  // CHECK:   = terse.transpose %{{[0-9]+$}}
  // GENERIC: "terse.transpose"(%{{.*}}) : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %back = terse.transpose %turned
  // GENERIC: "terse.print"(%{{.*}}) : (tensor<2x3xf32>) -> ()
  terse.print %back
  return
^define:
  // CHECK:   = terse.scope {
  // GENERIC: }) : () -> tensor<3x2xf32>
  %turned = terse.scope {
    %0 = terse.transpose %x
    terse.yield %0
  }
  cf.br ^use
}

// -----

// expected-error @below {{it depends on a cycle of values}}
%a = terse.transpose %b
%b = terse.transpose %a
