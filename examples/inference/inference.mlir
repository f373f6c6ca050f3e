// examples/embedding asks the same of a rule from C.

// RUN: infimum refine --dialect %S/inference.inf --generic --split-input-file \
// RUN:   --allow-unregistered-dialect --verify-diagnostics %s | FileCheck %s

func.func @infer(%a: tensor<2x?xf32>, %b: tensor<3x4xf32>) {
  // CHECK: "rows.stack"{{.*}} -> tensor<5x4xf32>
  %inferred = rows.stack %a, %b
  // CHECK: "rows.stack"{{.*}} -> tensor<6x4xf32>
  %refined = "rows.stack"(%b, %b) : (tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<?x4xf32>
  // CHECK: "rows.count"{{.*}} -> index
  %chosen = rows.count %a
  // CHECK: "rows.count"{{.*}} -> i64
  %accepted = "rows.count"(%a) : (tensor<2x?xf32>) -> i64
  "other.use"(%inferred, %refined, %chosen, %accepted)
      : (tensor<5x4xf32>, tensor<?x4xf32>, index, i64) -> ()
  return
}

// -----

func.func @verify(%b: tensor<3x4xf32>) {
  // expected-error @below {{dimension 0 of the result is 7}}
  %0 = "rows.stack"(%b, %b) : (tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<7x4xf32>
  // expected-error @below {{counts in an index or an i64}}
  %1 = "rows.count"(%b) : (tensor<3x4xf32>) -> i8
  return
}
