// Integers that are data wrap. Sizes are assumed not to, but that removes no check.
// RUN: infimum shapes %s | FileCheck %s
// RUN: infimum refine %s | FileCheck %s --check-prefix KEPT

// KEPT-LABEL: @overflow_checks
// KEPT: cf.assert {{.*}} "overflows"
// KEPT: cf.assert {{.*}} "does not fit"
// KEPT: cf.assert {{.*}} "is not negative"
func.func @overflow_checks(%x: i32, %wide: i64) {
  %one = arith.constant 1 : i32
  %next = arith.addi %x, %one : i32
  %grows = arith.cmpi sgt, %next, %x : i32
  cf.assert %grows, "overflows"
  %narrow = arith.trunci %wide : i64 to i32
  %back = arith.extsi %narrow : i32 to i64
  %fits = arith.cmpi eq, %wide, %back : i64
  cf.assert %fits, "does not fit"
  %most = arith.constant 9223372036854775807 : i64
  %above = arith.cmpi ugt, %wide, %most : i64
  cf.assert %above, "is not negative"
  return
}

// KEPT-LABEL: @size_check
// KEPT: cf.assert {{.*}} "overflows"
func.func @size_check(%t: tensor<?xf32>) {
  %zero = arith.constant 0 : index
  %size = tensor.dim %t, %zero : tensor<?xf32>
  %x = arith.index_cast %size : index to i32
  %one = arith.constant 1 : i32
  %next = arith.addi %x, %one : i32
  %grows = arith.cmpi sgt, %next, %x : i32
  cf.assert %grows, "overflows"
  return
}

// The product is negative on the third trip.
// CHECK-LABEL: @generator
// CHECK-SAME: -> tensor<?xf32>
func.func @generator(%first: tensor<1xf32>) -> tensor<?xf32> {
  %zero = arith.constant 0 : i32
  %step = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %factor = arith.constant 1103515245 : i32
  %one = arith.constant 1 : index
  %five = arith.constant 5 : index
  %start = tensor.cast %first : tensor<1xf32> to tensor<?xf32>
  %last = scf.for %i = %zero to %three step %step iter_args(%t = %start) -> tensor<?xf32> : i32 {
    %random = arith.muli %i, %factor : i32
    %negative = arith.cmpi slt, %random, %zero : i32
    %size = arith.select %negative, %five, %one : index
    %next = tensor.empty(%size) : tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}

// KEPT-LABEL: @unsigned_counter
// KEPT: cf.assert
func.func @unsigned_counter() {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %lower = arith.constant 2147483647 : i32
  %upper = arith.constant 2147483649 : i32
  scf.for unsigned %i = %lower to %upper step %one : i32 {
    %positive = arith.cmpi sge, %i, %zero : i32
    cf.assert %positive, "has its top bit set"
  }
  return
}

// CHECK-LABEL: @past_the_end
// CHECK-SAME: -> tensor<?xf32>
func.func @past_the_end() -> tensor<?xf32> {
  %most = arith.constant 9223372036854775807 : i64
  %one = arith.constant 1 : i64
  %least = arith.addi %most, %one : i64
  %again = arith.subi %least, %one : i64
  %less = arith.cmpi slt, %again, %least : i64
  %three = arith.constant 3 : index
  %five = arith.constant 5 : index
  %size = arith.select %less, %three, %five : index
  %t = tensor.empty(%size) : tensor<?xf32>
  return %t : tensor<?xf32>
}

// A sum that may wrap still gives the length of a slice, through moves and after a clamp.
// CHECK-LABEL: @window
// CHECK-SAME: -> tensor<4x8xf32>
func.func @window(%x: tensor<?x8xf32>, %at: tensor<1xi32>) -> tensor<?x?xf32> {
  %zero = stablehlo.constant dense<0> : tensor<1xi32>
  %four = stablehlo.constant dense<4> : tensor<1xi32>
  %eight = stablehlo.constant dense<8> : tensor<1xi32>
  %rows = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x8xf32>) -> tensor<i32>
  %length = stablehlo.reshape %rows : (tensor<i32>) -> tensor<1xi32>
  %room = stablehlo.subtract %length, %four : tensor<1xi32>
  %start = stablehlo.clamp %zero, %at, %room : tensor<1xi32>
  %end = stablehlo.add %start, %four : tensor<1xi32>
  %starts = stablehlo.concatenate %start, %zero, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %ends = stablehlo.concatenate %end, %eight, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %steps = stablehlo.constant dense<1> : tensor<2xi32>
  %y = stablehlo.real_dynamic_slice %x, %starts, %ends, %steps
      : (tensor<?x8xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}
