// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%a: tensor<2xf32>, %b: tensor<?xf32>) {
  // expected-error @below {{needs identical types}}
  %0 = "arith.addf"(%a, %b) : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: si32) {
  // expected-error @below {{signless}}
  %0 = arith.addi %a, %a : si32
  return
}

// -----

func.func @f() {
  // expected-error @below {{without a sign}}
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @f() {
  // expected-error @below {{an integer, a float or an elements attribute}}
  %0 = arith.constant "one" : i8
  return
}

// -----

func.func @f() {
  // expected-error @below {{scalable vector}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f(%a: f16) {
  // expected-error @below {{wider}}
  %0 = arith.extf %a : f16 to bf16
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{narrower}}
  %0 = arith.trunci %a : i8 to i16
  return
}

// -----

func.func @f(%a: tensor<?xi8>) {
  // expected-error @below {{differ only in their elements}}
  %0 = arith.sitofp %a : tensor<?xi8> to tensor<3xf32>
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{from index or to index}}
  %0 = arith.index_cast %a : i8 to i16
  return
}

// -----

func.func @f(%a: memref<i8>) {
  // expected-error @below {{a memref for a memref}}
  %0 = arith.index_cast %a : memref<i8> to index
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{keep the width}}
  %0 = arith.bitcast %a : f32 to i16
  return
}

// -----

func.func @f(%c: vector<2xi1>, %a: f32) {
  // expected-error @below {{needs an i1 condition}}
  %0 = arith.select %c, %a, %a : vector<2xi1>, f32
  return
}

// -----

func.func @f(%a: tensor<*xi8>) {
  // expected-error @below {{ranked and unranked}}
  %0:2 = arith.addui_extended %a, %a : tensor<*xi8>, tensor<2xi1>
  return
}
