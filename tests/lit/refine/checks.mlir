// What is learned after an assertion does not reach what comes before it.
// RUN: infimum refine %s -o %t && FileCheck %s < %t && infimum refine %t | diff - %t

// CHECK-LABEL: @in_a_branch
// CHECK: tensor.empty(%{{.*}}) : tensor<?xf32>
// CHECK: cf.assert
func.func @in_a_branch(%n: index, %p: i1) -> tensor<4xf32> {
  %c4 = arith.constant 4 : index
  %x = tensor.empty(%n) : tensor<?xf32>
  %is_four = arith.cmpi eq, %n, %c4 : index
  scf.if %p {
    cf.assert %is_four, "not four"
  }
  %y = tensor.cast %x : tensor<?xf32> to tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: @in_a_block_that_fails
// CHECK: tensor.dim
// CHECK: arith.cmpi
func.func @in_a_block_that_fails(%x: tensor<?xf32>) -> tensor<?xf32> {
  %false = arith.constant false
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %is_four = arith.cmpi eq, %n, %c4 : index
  cf.cond_br %is_four, ^done, ^fail
^fail:
  cf.assert %false, "not four"
  cf.br ^done
^done:
  return %x : tensor<?xf32>
}

// The second call shares what was solved for the first.
// CHECK-LABEL: @in_a_callee
// CHECK: tensor.empty(%{{.*}}) : tensor<?xf32>
func.func @in_a_callee(%n: index) -> tensor<4xf32> {
  call @may_stop() : () -> ()
  %x = tensor.empty(%n) : tensor<?xf32>
  call @may_stop() : () -> ()
  %y = tensor.cast %x : tensor<?xf32> to tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func private @may_stop() {
  %flag = "test.flag"() : () -> i1
  cf.assert %flag, "stopped"
  return
}

// CHECK-LABEL: @proved_by_an_earlier_one
// CHECK: cf.assert {{.*}}"first"
// CHECK-NOT: cf.assert
func.func @proved_by_an_earlier_one(%n: index) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %over_four = arith.cmpi sgt, %n, %c4 : index
  cf.assert %over_four, "first"
  %over_two = arith.cmpi sgt, %n, %c2 : index
  cf.assert %over_two, "second"
  return
}

// CHECK-LABEL: @in_what_is_opaque
// CHECK: %[[N:.*]] = tensor.dim
// CHECK-NEXT: "test.require"(%[[N]])
// CHECK: %[[M:.*]] = tensor.dim
// CHECK-NEXT: call @require(%[[M]])
func.func @in_what_is_opaque(%x: tensor<?xf32>, %y: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  "test.require"(%n) : (index) -> ()
  %0 = tensor.cast %x : tensor<?xf32> to tensor<4xf32>
  %m = tensor.dim %y, %c0 : tensor<?xf32>
  call @require(%m) : (index) -> ()
  %1 = tensor.cast %y : tensor<?xf32> to tensor<4xf32>
  return
}

func.func private @require(index)
