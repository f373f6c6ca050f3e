// RUN: infimum shapes %s | FileCheck %s

// CHECK-LABEL: @backward
// CHECK-SAME: -> tensor<3x5xi8>
func.func @backward(%a: tensor<3x?xf32>, %b: tensor<?x5xf32>) -> tensor<?x?xi8> {
  %0 = tensor.cast %a : tensor<3x?xf32> to tensor<?x?xf32>
  %1 = tensor.cast %b : tensor<?x5xf32> to tensor<?x?xf32>
  %2 = arith.cmpf olt, %0, %1 : tensor<?x?xf32>
  %3 = arith.extui %2 : tensor<?x?xi1> to tensor<?x?xi8>
  return %3 : tensor<?x?xi8>
}

// CHECK-LABEL: @symbolic
// CHECK-SAME: -> tensor<{4*n}x{n}x32xf32>
func.func @symbolic(%x: tensor<{n}xf32>) -> tensor<?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c32 = arith.constant 32 : index
  %n = tensor.dim %x, %c0 : tensor<{n}xf32>
  %shifted = arith.shli %n, %c2 : index
  %half = arith.divui %shifted, %c2 : index
  %again = index.sub %half, %n
  %rest = arith.subi %c32, %n : index
  %whole = arith.addi %n, %rest : index
  %0 = tensor.empty(%shifted, %again, %whole) : tensor<?x?x?xf32>
  return %0 : tensor<?x?x?xf32>
}

// The same bits, read with and without a sign. A true i1 is -1.
// CHECK-LABEL: @signs
// CHECK-SAME: -> tensor<200x56x100x255x1x0xf32>
func.func @signs() -> tensor<?x?x?x?x?x?xf32> {
  %true = arith.constant true
  %false = arith.constant false
  %two = arith.constant 2 : i8
  %hundred = arith.constant 100 : i8
  %wrapped = arith.addi %hundred, %hundred : i8
  %magnitude = math.absi %wrapped : i8
  %half = arith.divui %wrapped, %two : i8
  %ones = arith.extsi %true : i1 to i8
  %above = arith.cmpi ugt, %wrapped, %hundred : i8
  %larger = arith.maxsi %true, %false : i1
  %0 = arith.index_castui %wrapped : i8 to index
  %1 = arith.index_cast %magnitude : i8 to index
  %2 = index.casts %half : i8 to index
  %3 = index.castu %ones : i8 to index
  %4 = arith.index_castui %above : i1 to index
  %5 = arith.index_castui %larger : i1 to index
  %6 = tensor.empty(%0, %1, %2, %3, %4, %5) : tensor<?x?x?x?x?x?xf32>
  return %6 : tensor<?x?x?x?x?x?xf32>
}

// A scalar condition does not make the two sizes equal.
// CHECK-LABEL: @select
// CHECK-SAME: -> (tensor<2x{{[?{].*}}xf32>, tensor<2x5xf32>)
func.func @select(%c: i1, %a: tensor<2x3xf32>, %b: tensor<2x5xf32>)
    -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %false = arith.constant false
  %0 = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
  %1 = tensor.cast %b : tensor<2x5xf32> to tensor<?x?xf32>
  %2 = arith.select %c, %0, %1 : tensor<?x?xf32>
  %3 = arith.select %false, %0, %1 : tensor<?x?xf32>
  return %2, %3 : tensor<?x?xf32>, tensor<?x?xf32>
}
