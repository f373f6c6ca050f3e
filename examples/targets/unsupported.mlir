// This program is valid, but not for the runtime.

// RUN: infimum check --dialect %S/targets.inf %s
// RUN: infimum check --dialect %S/targets.inf %s --target tiny --verify-diagnostics

// expected-error @below {{%deep is tensor<1x1x1x1x1xi8>, but target 'tiny' takes only}}
func.func @main(%x: tensor<4xi16>, %deep: tensor<1x1x1x1x1xi8>) {
  // expected-error @below {{on target 'tiny', 'net.add' needs elements of i8 or i32}}
  %0 = net.add %x, %x : (tensor<4xi16>, tensor<4xi16>) -> tensor<4xi16>
  return
}
