// RUN: not infimum check %s --target tosa.pro_int --target tosa.bf16 2>&1 \
// RUN:   | FileCheck %s --check-prefixes INT,BASE --implicit-check-not error
// RUN: not infimum check %s --target tosa.pro_int --target tosa.pro_fp --target tosa.bf16 2>&1 \
// RUN:   | FileCheck %s --check-prefix BASE --implicit-check-not error
// RUN: not infimum check %s --target tosa.level_8k 2>&1 \
// RUN:   | FileCheck %s --check-prefix LEVEL --implicit-check-not error
// RUN: infimum check %s --target tosa.pro_fp --target tosa.bf16 --target tosa.dynamic \
// RUN:   --target tosa.controlflow --target tosa.int64 --target tosa.level_none

func.func @f(%x: tensor<4xbf16>, %n: tensor<4xi64>, %shift: tensor<1xi8>, %c: tensor<i1>,
             %deep: tensor<1x1x1x1x1x1x1xi32>, %open: tensor<?xi32>, %huge: tensor<536870912xi32>) {
  // An extension needs its profile, and a level is checked on the inferred type.
  // INT: :[[@LINE+1]]:{{.*}} error[target]: {{.*}} bf16 is not in []
  %0 = tosa.exp %x : (tensor<4xbf16>) -> tensor<*xbf16>
  // BASE: :[[@LINE+1]]:{{.*}} error[target]: {{.*}} i64 is not in [i32]
  %1 = tosa.clz %n : (tensor<4xi64>) -> tensor<4xi64>
  // BASE: :[[@LINE+2]]:{{.*}} error[target]: {{.*}} 'tosa.dynamic'
  // LEVEL: :[[@LINE+1]]:{{.*}} error[target]: {{.*}} ranks of at most 6
  %2 = tosa.mul %deep, %deep, %shift : (tensor<1x1x1x1x1x1x1xi32>, tensor<1x1x1x1x1x1x1xi32>, tensor<1xi8>) -> tensor<*xi32>
  // LEVEL: :[[@LINE+1]]:{{.*}} error[target]: {{.*}} static shapes
  %3 = tosa.identity %open : (tensor<?xi32>) -> tensor<?xi32>
  // LEVEL: :[[@LINE+1]]:{{.*}} error[target]: {{.*}} in bytes
  %4 = tosa.identity %huge : (tensor<536870912xi32>) -> tensor<536870912xi32>
  // BASE: :[[@LINE+1]]:{{.*}} error[target]: {{.*}} 'tosa.controlflow'
  %5 = tosa.while_loop (%go = %c) : (tensor<i1>) -> tensor<i1> {
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%go: tensor<i1>):
    %6 = tosa.logical_not %go : (tensor<i1>) -> tensor<i1>
    tosa.yield %6 : tensor<i1>
  }
  return
}
