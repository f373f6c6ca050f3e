// An assumption may find a type, but decides no value.
// RUN: infimum refine %s --split-input-file > %t
// RUN: FileCheck %s < %t
// RUN: infimum refine %t --split-input-file | diff %t -

// The product wraps at 32 bits, so it need not be a multiple of 5.
// CHECK-LABEL: @hash
// CHECK: stablehlo.remainder
func.func @hash(%x: tensor<?xf32>) -> tensor<i32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %a = stablehlo.constant dense<1664525> : tensor<i32>
  %five = stablehlo.constant dense<5> : tensor<i32>
  %m = stablehlo.multiply %n, %a : tensor<i32>
  %r = stablehlo.remainder %m, %five : tensor<i32>
  return %r : tensor<i32>
}

// -----

// So does an index, at 64.
// CHECK-LABEL: @index_hash
// CHECK: arith.remsi
func.func @index_hash(%n: index, %x: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %big = arith.constant 3000000000000000000 : index
  %d = tensor.dim %x, %c0 : tensor<?xf32>
  %m = arith.muli %d, %big : index
  %r = arith.remsi %m, %c3 : index
  return %r : index
}

// -----

// XLA divides 0 by 0 and gives -1. The quotient is still good for a type.
// CHECK-LABEL: @quotient
// CHECK-SAME: -> (tensor<i32>, tensor<4xf32>)
// CHECK: stablehlo.divide
func.func @quotient(%x: tensor<?x4xf32>) -> (tensor<i32>, tensor<?xf32>) {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x4xf32>) -> tensor<i32>
  %four = stablehlo.constant dense<4> : tensor<i32>
  %all = stablehlo.multiply %n, %four : tensor<i32>
  %q = stablehlo.divide %all, %n : tensor<i32>
  %shape = stablehlo.reshape %q : (tensor<i32>) -> tensor<1xi32>
  %row = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  return %q, %row : tensor<i32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @by_itself
// CHECK: stablehlo.divide
func.func @by_itself(%x: tensor<?xf32>) -> tensor<i32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %q = stablehlo.divide %n, %n : tensor<i32>
  return %q : tensor<i32>
}

// -----

// The extract has been hoisted, and the guard after it still counts.
// CHECK-LABEL: @hoisted_extract
// CHECK: arith.cmpi
func.func @hoisted_extract(%x: tensor<?xi32>, %otherwise: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %first = tensor.extract %x[%c0] : tensor<?xi32>
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %empty = arith.cmpi eq, %n, %c0 : index
  %r = arith.select %empty, %otherwise, %first : i32
  return %r : i32
}

// -----

// Nor does a hoisted cast give its size to what the guard protects.
// CHECK-LABEL: @hoisted_cast
// CHECK-SAME: -> tensor<?xf32>
// CHECK: math.exp %x : tensor<?xf32>
// CHECK: arith.cmpi
func.func @hoisted_cast(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %y = math.exp %x : tensor<?xf32>
  %four = tensor.cast %y : tensor<?xf32> to tensor<4xf32>
  %n = tensor.dim %y, %c0 : tensor<?xf32>
  %fits = arith.cmpi eq, %n, %c4 : index
  %r = scf.if %fits -> tensor<?xf32> {
    %fast = math.sqrt %four : tensor<4xf32>
    %back = tensor.cast %fast : tensor<4xf32> to tensor<?xf32>
    scf.yield %back : tensor<?xf32>
  } else {
    scf.yield %y : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// -----

// What is exact is still folded: a sum equals itself however it wraps, and a size is not negative.
// CHECK-LABEL: @exact
// CHECK-NOT: cf.assert
// CHECK: return
func.func @exact(%x: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %both = tensor.concat dim(0) %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %m = tensor.dim %both, %c0 : tensor<?xf32>
  %twice = arith.muli %n, %c2 : index
  %same = arith.cmpi eq, %m, %twice : index
  cf.assert %same, "doubled"
  %half = arith.divsi %n, %c2 : index
  %natural = arith.cmpi sge, %half, %c0 : index
  cf.assert %natural, "not negative"
  return
}
