// RUN: infimum shapes %s --values --split-input-file --verify-diagnostics=only-expected | FileCheck %s

// A result absorbs what has gone into it, and one pair has one result.
// CHECK-LABEL: @absorbed
!t = tensor<?xf32>
func.func @absorbed(%x: !t, %y: !t) {
  %sum = chlo.broadcast_add %x, %y : (!t, !t) -> !t
  %again = chlo.broadcast_add %sum, %x : (!t, !t) -> !t
  %twin = chlo.broadcast_add %y, %x : (!t, !t) -> !t
  %known = tensor.cast %again : !t to tensor<7xf32>
  // CHECK: %sum : tensor<7xf32>
  // CHECK: %twin : tensor<7xf32>
  return
}

// -----

// The fact is kept as a pair until one of the two is known, and still finds the conflict.
!t = tensor<?xf32>
func.func @later(%x: !t, %y: !t) {
  %sum = chlo.broadcast_add %x, %y : (!t, !t) -> !t
  %three = tensor.cast %x : !t to tensor<3xf32>
  // expected-error @+1 {{dim-conflict}}
  %four = tensor.cast %y : !t to tensor<4xf32>
  return
}

// -----

// What a branch has broadcast says nothing after it.
// CHECK-LABEL: @scoped
!t = tensor<?xf32>
func.func @scoped(%x: !t, %y: !t, %c: i1) {
  scf.if %c {
    %sum = chlo.broadcast_add %x, %y : (!t, !t) -> !t
  }
  %three = tensor.cast %x : !t to tensor<3xf32>
  // CHECK: %four : tensor<4xf32>
  %four = tensor.cast %y : !t to tensor<4xf32>
  return
}

// -----

// An absorbed size that is not 1 is the result.
// CHECK-LABEL: @stretched
!t = tensor<?xf32>
func.func @stretched(%x: !t, %y: !t, %c: i1) {
  %sum = chlo.broadcast_add %x, %y : (!t, !t) -> !t
  scf.if %c {
    %three = tensor.cast %x : !t to tensor<3xf32>
    // CHECK: %again : tensor<3xf32>
    %again = chlo.broadcast_add %sum, %x : (!t, !t) -> !t
  }
  return
}

// -----

// A result still absorbs its sizes after a branch in which it was equal to another.
// CHECK-LABEL: @equated
!t = tensor<?xf32>
func.func @equated(%x: !t, %y: !t, %z: !t, %c: i1) {
  %first = chlo.broadcast_add %x, %y : (!t, !t) -> !t
  %second = chlo.broadcast_add %y, %z : (!t, !t) -> !t
  scf.if %c {
    %both = arith.addf %first, %second : !t
  }
  %again = chlo.broadcast_add %first, %x : (!t, !t) -> !t
  %known = tensor.cast %again : !t to tensor<7xf32>
  // CHECK: %first : tensor<7xf32>
  return
}
