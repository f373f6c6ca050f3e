// RUN: infimum print %s | FileCheck %s

// A block's zero point is printed with a sign, however the storage type is spelled.
// CHECK: a = {{.*}}1.000000e+00:-2{{.*}} b = {{.*}}1.000000e+00:-2{{.*}} c = {{.*}}1.000000e+00:-1
"toy.types"() {
  a = !quant.uniform<u4:f16:{0:1}, {1.0:14}>,
  b = !quant.uniform<ui4:f16:{0:1}, {1.0:14}>,
  c = !quant.uniform<i1:f16:{0:1}, {1.0:1}>
} : () -> ()
