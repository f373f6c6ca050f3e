// What one branch declares of an operand is not checked before the other.
// RUN: infimum refine --strip-debuginfo %s | infimum refine - | FileCheck %s

// CHECK: @main({{.*}}) -> tensor<?xf32>
// CHECK-NEXT: tosa.cond_if %arg1 (%{{.*}} = %arg0)
func.func @main(%x: tensor<?xf32>, %which: tensor<i1>) -> tensor<?xf32> {
  %chosen = "tosa.cond_if"(%which, %x) ({
  ^bb0(%any: tensor<?xf32>):
    tosa.yield %any : tensor<?xf32>
  }, {
  ^bb0(%five: tensor<5xf32>):
    tosa.yield %five : tensor<5xf32>
  }) : (tensor<i1>, tensor<?xf32>) -> tensor<?xf32>
  return %chosen : tensor<?xf32>
}
