// RUN: infimum print %s | infimum print --generic - | infimum print - | FileCheck %s

func.func @syntax(%b: i1, %n: index, %i: i16, %t: tensor<?xf32>) {
  // CHECK: scf.for unsigned %{{.+}} = %{{.+}} to %{{.+}} step %{{.+}} iter_args(%{{.+}} = %{{.+}}) -> (tensor<?xf32>) : i16 {
  %0 = scf.for unsigned %k = %i to %i step %i iter_args(%c = %t) -> (tensor<?xf32>) : i16 {
    scf.yield %c : tensor<?xf32>
  // CHECK: } {note}
  } {note}
  // CHECK: scf.if %{{.+}} -> (i16) {
  %1 = scf.if %b -> (i16) {
    scf.yield %i : i16
  // CHECK: } else {
  } else {
    scf.yield %i : i16
  }
  // CHECK: scf.execute_region -> i16 no_inline {
  %2 = scf.execute_region -> i16 no_inline {
    ub.unreachable
  }
  // CHECK: scf.index_switch %{{.+}}
  scf.index_switch %n
  // CHECK: case -2 {
  case -2 {
    // CHECK-NEXT: scf.yield
  }
  // CHECK: default {
  default {
  }
  // CHECK: scf.while (%{{.+}} = %{{.+}}) : (i16) -> index {
  %3 = scf.while (%c = %i) : (i16) -> index {
    // CHECK: scf.condition(%{{.+}}) %{{.+}} : index
    scf.condition(%b) %n : index
  // CHECK: } do {
  } do {
^bb0(%c: index):
    scf.yield %i : i16
  // CHECK: } attributes {note}
  } attributes {note}
  // CHECK: scf.parallel (%{{.+}}, %{{.+}}) = (%{{.+}}, %{{.+}}) to (%{{.+}}, %{{.+}}) step (%{{.+}}, %{{.+}}) init (%{{.+}}) -> i16 {
  %4 = scf.parallel (%j, %k) = (%n, %n) to (%n, %n) step (%n, %n) init (%i) -> i16 {
    // CHECK: scf.reduce(%{{.+}} : i16) {
    scf.reduce(%i : i16) {
  ^bb0(%x: i16, %y: i16):
      // CHECK: scf.reduce.return %{{.+}} : i16
      scf.reduce.return %x : i16
    }
  }
  // CHECK: scf.forall (%{{.+}}, %{{.+}}) in (4, %{{.+}}) shared_outs(%{{.+}} = %{{.+}}) -> (tensor<?xf32>) {
  %5 = scf.forall (%j, %k) in (4, %n) shared_outs(%out = %t) -> (tensor<?xf32>) {
  }
  // CHECK: scf.forall (%{{.+}}) = (1) to (%{{.+}}) step (2) {
  scf.forall (%j) = (1) to (%n) step (2) {
  // CHECK-NEXT: }
  }
  // CHECK: scf.forall () in () {
  scf.forall () in () {}
  // CHECK: "scf.parallel"
  "scf.parallel"(%n, %n, %n, %n) <{operandSegmentSizes = array<i32: 2, 1, 1, 0>}> ({
  ^bb0(%j: index):
    scf.reduce
  }) : (index, index, index, index) -> ()
  return
}
