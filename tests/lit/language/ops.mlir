// RUN: infimum refine --allow-unregistered-dialect --dialect %S/ops.inf --split-input-file --verify-diagnostics %s | FileCheck %s
// RUN: infimum check --allow-unregistered-dialect --dialect %S/ops.inf --split-input-file --verify-diagnostics --target o.small --target o.large %s

// CHECK-LABEL: o.function @sizes
o.function @sizes(%x: tensor<3xf32>) -> tensor<?xf32> attributes {o.note = "a"} {
  %length = "o.length"(%x) : (tensor<3xf32>) -> index
  %one = "o.constant"() {value = 1 : index} : () -> index
  %less = "o.subtract"(%length, %one) {negate} : (index, index) -> index
  "o.check"(%less) : (index) -> ()
  // CHECK-NEXT: "o.filled"() <{length = 2 : i64}> : () -> tensor<2xf32>
  %out = "o.fill"(%less) : (index) -> tensor<?xf32>
  return %out : tensor<?xf32>
}

// CHECK-LABEL: func.func @shapes
func.func @shapes(%a: tensor<3x2xf32>, %b: tensor<1x2xf32>) {
  // CHECK: "o.stack"{{.*}} -> tensor<4x2xf32>
  %stack = "o.stack"(%a, %b) : (tensor<3x2xf32>, tensor<1x2xf32>) -> !infimum.unknown
  // CHECK: "o.sum"{{.*}} -> tensor<3x2xf32>
  %sum = "o.sum"(%a, %b) : (tensor<3x2xf32>, tensor<1x2xf32>) -> tensor<*xf32>
  // CHECK: "o.apply"{{.*}} -> tensor<3x2xf32>
  %kept = "o.apply"(%a) {kind = 0 : i32} : (tensor<3x2xf32>) -> tensor<*xf32>
  // CHECK: "o.apply"{{.*}} -> tensor<2xf32>
  %dropped = "o.apply"(%a) {kind = 1 : i32} : (tensor<3x2xf32>) -> tensor<*xf32>
  return
}

func.func @members(%a: vector<4xi1>, %b: tensor<2xf16>, %c: !o.other<1>, %d: memref<2xf32>,
                   %e: vector<i8>) {
  "o.types"(%a, %b, %c, %d, %e)
      : (vector<4xi1>, tensor<2xf16>, !o.other<1>, memref<2xf32>, vector<i8>) -> ()
  %y = "o.lists"(%e, %e, %e) {lengths = array<i32: 2, 0>, operandSegmentSizes = array<i32: 1, 0, 2>,
      resultSegmentSizes = array<i32: 0, 1>} : (vector<i8>, vector<i8>, vector<i8>) -> i1
  "o.halves"(%b, %b) : (tensor<2xf16>, tensor<2xf16>) -> ()
  "o.undeclared"() : () -> ()
  return
}
