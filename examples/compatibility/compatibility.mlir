// "Same" means identical. "Compatible" means that one meet of all the types exists.

// RUN: infimum shapes --dialect %S/compatibility.inf --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s
// RUN: sed 's/traits SameTypes/traits CompatibleTypes/' %S/compatibility.inf > %t.inf
// RUN: not infimum check --dialect %t.inf %s 2>&1 | FileCheck --check-prefix=LOSSY %s
// LOSSY: error[definition]: the format writes the type of 'out' and not that of 'lhs'

// CHECK: @meet{{.*}} -> tensor<2x3xf32>
func.func @meet(%a: tensor<2x?xf32>, %b: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = alike.compatible %a, %b : (tensor<2x?xf32>, tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK: @parts{{.*}} -> (tensor<2x3xi1>, tensor<2x3xf32>, tensor<7xf32>)
func.func @parts(%a: tensor<2x3xf32>, %b: tensor<2x3xi8>, %row: tensor<1x3xf32>)
    -> (tensor<*xi1>, tensor<*xf32>, tensor<7xf32>) {
  %0 = alike.shape %a, %b : (tensor<2x3xf32>, tensor<2x3xi8>) -> tensor<*xi1>
  %1 = alike.broadcast %row, %a : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  %2 = alike.element %a, %row : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<7xf32>
  return %0, %1, %2 : tensor<*xi1>, tensor<*xf32>, tensor<7xf32>
}

// The shape is inferred; the encoding and the element type are choices, and are kept.
// CHECK: @choices{{.*}} -> tensor<4xf32, #alike.sparse>
func.func @choices(%a: tensor<4xf32>, %b: tensor<4x!alike.fixed<f32>>)
    -> tensor<?xf32, #alike.sparse> {
  %0 = alike.loosely %a, %b
      : (tensor<4xf32>, tensor<4x!alike.fixed<f32>>) -> tensor<?xf32, #alike.sparse>
  return %0 : tensor<?xf32, #alike.sparse>
}

// -----

func.func @not_the_same(%a: tensor<2xf32>, %b: tensor<?xf32>) {
  // expected-error @below {{needs identical types}}
  %0 = "alike.same"(%a, %b) : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @no_meet(%one: tensor<1xf32>, %two: tensor<2xf32>, %any: tensor<?xf32>) {
  // expected-error @below {{needs compatible types}}
  %0 = alike.compatible %one, %two : (tensor<1xf32>, tensor<2xf32>) -> tensor<?xf32>
  // Each of these fits the first, but no type fits all three.
  // expected-error @below {{needs compatible types}}
  %1 = alike.compatible %any, %one : (tensor<?xf32>, tensor<1xf32>) -> tensor<2xf32>
  // expected-error @below {{needs compatible types}}
  %2 = alike.compatible %one, %one : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32, #alike.sparse>
  return
}
