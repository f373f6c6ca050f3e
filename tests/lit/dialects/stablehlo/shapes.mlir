// RUN: infimum shapes %s | FileCheck %s

!i = tensor<i32>
!n = tensor<{n}xf32>
!v = tensor<?xf32>
!m = tensor<?x?xf32>

// CHECK-LABEL: @pad_and_join
// CHECK-SAME: -> (tensor<{n + 3}xf32>, tensor<{2*n + 3}xf32>)
func.func @pad_and_join(%x: !n, %z: tensor<f32>) -> (!v, !v) {
  %0 = stablehlo.pad %x, %z, low = [1], high = [2], interior = [0] : (!n, tensor<f32>) -> !v
  %1 = stablehlo.concatenate %x, %0, dim = 0 : (!n, !v) -> !v
  return %0, %1 : !v, !v
}

// CHECK-LABEL: @backward(tensor<5x2xf32>, tensor<5x3xf32>)
func.func @backward(%a: !m, %b: !m) -> tensor<2x3xf32> {
  %0 = stablehlo.transpose %a, dims = [1, 0] : (!m) -> tensor<?x5xf32>
  %1 = stablehlo.dot %0, %b : (tensor<?x5xf32>, !m) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// A shape is built as a matrix, turned, cut and multiplied out.
// CHECK-LABEL: @integers
// CHECK-SAME: -> (tensor<{3*n}xf32>, tensor<?xf32>)
func.func @integers(%x: !n) -> (!v, !v) {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (!n) -> !i
  %c = stablehlo.constant dense<[[9], [3]]> : tensor<2x1xi32>
  %one = stablehlo.constant dense<1> : !i
  %0 = stablehlo.broadcast_in_dim %n, dims = [] : (!i) -> tensor<2x1xi32>
  %1 = stablehlo.concatenate %0, %c, dim = 1 : (tensor<2x1xi32>, tensor<2x1xi32>) -> tensor<2x2xi32>
  %2 = stablehlo.transpose %1, dims = [1, 0] : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %3 = stablehlo.slice %2 [0:2, 1:2] : (tensor<2x2xi32>) -> tensor<2x1xi32>
  %4 = stablehlo.reduce(%3 init: %one) applies stablehlo.multiply across dimensions = [0, 1]
      : (tensor<2x1xi32>, !i) -> !i
  %5 = stablehlo.reshape %4 : (!i) -> tensor<1xi32>
  %6 = stablehlo.dynamic_iota %5, dim = 0 : (tensor<1xi32>) -> !v
  // This initial value could be added any number of times.
  %7 = stablehlo.reduce(%3 init: %one) applies stablehlo.add across dimensions = [0, 1]
      : (tensor<2x1xi32>, !i) -> !i
  %8 = stablehlo.reshape %7 : (!i) -> tensor<1xi32>
  %9 = stablehlo.dynamic_iota %8, dim = 0 : (tensor<1xi32>) -> !v
  return %6, %9 : !v, !v
}

// Booleans add as `or`, division rounds toward zero, and an unsigned 255 is not below 1.
// CHECK-LABEL: @arithmetic
// CHECK-SAME: -> tensor<1x3x0x20xf32>
func.func @arithmetic() -> tensor<?x?x?x?xf32> {
  %true = stablehlo.constant dense<true> : tensor<1xi1>
  %seven = stablehlo.constant dense<-7> : tensor<1xi32>
  %two = stablehlo.constant dense<2> : tensor<1xi32>
  %five = stablehlo.constant dense<5> : tensor<1xi32>
  %high = stablehlo.constant dense<255> : tensor<1xui8>
  %low = stablehlo.constant dense<1> : tensor<1xui8>
  %or = stablehlo.add %true, %true : tensor<1xi1>
  %a = stablehlo.convert %or : (tensor<1xi1>) -> tensor<1xi32>
  %quotient = stablehlo.divide %seven, %two : tensor<1xi32>
  %b = stablehlo.abs %quotient : tensor<1xi32>
  %less = stablehlo.compare LT, %high, %low, UNSIGNED : (tensor<1xui8>, tensor<1xui8>) -> tensor<1xi1>
  %c = stablehlo.convert %less : (tensor<1xi1>) -> tensor<1xi32>
  %d = stablehlo.shift_left %five, %two : tensor<1xi32>
  %0 = stablehlo.concatenate %a, %b, %c, %d, dim = 0
      : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
  %1 = stablehlo.dynamic_iota %0, dim = 0 : (tensor<4xi32>) -> tensor<?x?x?x?xf32>
  return %1 : tensor<?x?x?x?xf32>
}

// CHECK-LABEL: @bounds
// CHECK-SAME: -> tensor<{{.*}}xf32, #stablehlo.bounds<11>>
func.func @bounds(%x: tensor<?xf32, #stablehlo.bounds<8>>, %y: tensor<3xf32>) -> !v {
  %0 = stablehlo.concatenate %x, %y, dim = 0
      : (tensor<?xf32, #stablehlo.bounds<8>>, tensor<3xf32>) -> !v
  return %0 : !v
}

// CHECK-LABEL: @last_branch
// CHECK-SAME: -> tensor<3xf32>
func.func @last_branch(%a: tensor<2xf32>, %b: tensor<3xf32>) -> !v {
  %index = stablehlo.constant dense<-1> : !i
  %x = stablehlo.convert %a : (tensor<2xf32>) -> !v
  %y = stablehlo.convert %b : (tensor<3xf32>) -> !v
  %0 = "stablehlo.case"(%index) ({ stablehlo.return %x : !v }, { stablehlo.return %y : !v })
      : (!i) -> !v
  return %0 : !v
}

// One value keeps its size round the loop, and the other grows.
// CHECK-LABEL: @loop
// CHECK-SAME: -> (tensor<{n}xf32>, tensor<?xf32>)
func.func @loop(%x: !n, %going: tensor<i1>) -> (!v, !v) {
  %y = stablehlo.convert %x : (!n) -> !v
  %0:2 = stablehlo.while(%kept = %y, %grown = %y) : !v, !v
  cond {
    stablehlo.return %going : tensor<i1>
  } do {
    %1 = stablehlo.concatenate %grown, %kept, dim = 0 : (!v, !v) -> !v
    stablehlo.return %kept, %1 : !v, !v
  }
  return %0#0, %0#1 : !v, !v
}

// CHECK-LABEL: @passed_on
// CHECK-SAME: -> tensor<{n}xf32>
func.func @passed_on(%x: !n) -> !v {
  %y = stablehlo.convert %x : (!n) -> !v
  %0 = stablehlo.tuple %y : tuple<!v>
  %1 = stablehlo.get_tuple_element %0[0] : (tuple<!v>) -> !v
  %2 = stablehlo.optimization_barrier %1 : !v
  %3 = stablehlo.custom_call @Sharding(%2) : (!v) -> !v
  %4 = stablehlo.composite "my.square" %3 {decomposition = @square} : (!v) -> !v
  %5 = stablehlo.custom_call @in_place(%4) {output_operand_aliases = [#stablehlo.output_operand_alias<
      output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (!v) -> !v
  return %5 : !v
}

func.func private @square(%x: !v) -> !v {
  %0 = stablehlo.multiply %x, %x : !v
  return %0 : !v
}

// CHECK-LABEL: @einsum
// CHECK-SAME: -> (tensor<{p}x{m}xf32>, tensor<?x?xf32>)
func.func @einsum(%a: tensor<{m}x4xf32>, %b: tensor<4x{p}xf32>) -> (!m, !m) {
  %0 = stablehlo.einsum %a, %b, config = "ij,jk->ki" : (tensor<{m}x4xf32>, tensor<4x{p}xf32>) -> !m
  %1 = stablehlo.unary_einsum %0, config = "...i->i..." : (!m) -> !m
  return %0, %1 : !m, !m
}

// CHECK-LABEL: @collectives
// CHECK-SAME: -> tensor<{2*n}xf32>
func.func @collectives(%x: !n) -> !v {
  %0 = "stablehlo.all_gather"(%x)
      <{all_gather_dim = 0, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>}> : (!n) -> !v
  return %0 : !v
}

// The body reads -1 as the largest number, so the least is not the least as written.
// CHECK-LABEL: @reduced_unsigned
// CHECK-SAME: -> tensor<?xf32>
func.func @reduced_unsigned() -> tensor<?xf32> {
  %list = stablehlo.constant dense<[-1, 3]> : tensor<2xi32>
  %seed = stablehlo.constant dense<9> : tensor<ui32>
  %least = stablehlo.reduce(%list init: %seed) across dimensions = [0]
      : (tensor<2xi32>, tensor<ui32>) -> tensor<ui32>
    reducer(%x: tensor<ui32>, %y: tensor<ui32>) {
      %z = stablehlo.minimum %x, %y : tensor<ui32>
      stablehlo.return %z : tensor<ui32>
    }
  %shape = stablehlo.reshape %least : (tensor<ui32>) -> tensor<1xui32>
  %0 = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xui32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
