// A target applies to the inferred types, so a `?` that the arguments determine is no fault.

// RUN: infimum check --dialect %S/targets.inf %s
// RUN: infimum check --dialect %S/targets.inf %s --target tiny --arg 'tensor<8x4xi8>'

// RUN: not infimum check --dialect %S/targets.inf %s --target static 2>&1 \
// RUN:   | FileCheck --check-prefix=DYNAMIC %s
// DYNAMIC: error[target]: {{.*}}'static'

// RUN: not infimum check --dialect %S/targets.inf %s --target tiny \
// RUN:   --arg 'tensor<512x4xi8>' 2>&1 | FileCheck --check-prefix=LARGE %s
// LARGE: error[target]: {{.*}}'net.max'{{.*}}at most 1024 elements
func.func @main(%x: tensor<?x4xi8>) -> tensor<*xi8> {
  %0 = net.add %x, %x : (tensor<?x4xi8>, tensor<?x4xi8>) -> tensor<?x?xi8>
  %1 = net.max %0, %x : (tensor<?x?xi8>, tensor<?x4xi8>) -> tensor<*xi8>
  return %1 : tensor<*xi8>
}
