// RUN: infimum refine --allow-unregistered-dialect --strip-debuginfo --dialect %S/flow.inf --split-input-file --verify-diagnostics %s | FileCheck %s

func.func private @same(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}

// CHECK-LABEL: func.func @main
func.func @main(%x: tensor<3xf32>, %y: tensor<5xf32>, %z: f32) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %first = "f.switch"(%zero, %x) ({
  ^entry(%given: tensor<?xf32>):
    "f.yield"(%given) : (tensor<?xf32>) -> ()
  }) : (index, tensor<3xf32>) -> tensor<?xf32>
  // CHECK: "f.call"{{.*}} -> tensor<3xf32>
  %called = "f.call"(%first) {callee = @same} : (tensor<?xf32>) -> tensor<?xf32>
  // CHECK: "f.count"
  // CHECK-NOT: "f.below"
  %last = "f.count"(%four, %z) ({
  ^entry(%i: index, %state: f32):
    "f.below"(%i) {limit = 4} : (index) -> ()
    "f.yield"(%state) : (f32) -> ()
  }) : (index, f32) -> f32
  // CHECK: [[TAGGED:%.*]] = "f.tag"(%arg2) <{level = 2 : i32}>
  // CHECK: "f.now"([[TAGGED]])
  // CHECK: "f.yield"
  %now = "f.later"(%z) {callee = @scalar} : (f32) -> f32
  "f.jump"(%y)[^next, ^never] : (tensor<5xf32>) -> ()
^next(%passed: tensor<5xf32>):
  return
^never:
  "f.stop"() : () -> ()
}

func.func private @scalar(%x: f32) -> f32 {
  return %x : f32
}

"f.scope"() ({
  "u.use"(%later) : (i1) -> ()
  %later = "u.define"() : () -> i1
}) {sym_name = "scope"} : () -> ()
