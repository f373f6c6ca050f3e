// RUN: infimum print %s | infimum print --generic - | infimum print - | FileCheck %s

func.func @syntax(%b: i1, %i: i32) {
  // CHECK: cf.assert %{{.+}}, "must hold"
  cf.assert %b, "must hold"
  // CHECK: cf.cond_br %{{.+}} weights([3, 1]), ^{{.+}}(%{{.+}} : i32), ^{{.+}}
  cf.cond_br %b weights([3, 1]), ^first(%i : i32), ^second
^first(%a: i32):
  // CHECK: cf.switch %{{.+}} : i32, [
  cf.switch %a : i32, [
    // CHECK: default: ^{{.+}}(%{{.+}} : i32),
    default: ^first(%i : i32),
    // CHECK: -7: ^{{.+}},
    -7: ^second,
    // CHECK: 9: ^{{.+}}(%{{.+}} : i32)
    9: ^first(%a : i32)
  // CHECK: ] {note}
  ] {note}
^second:
  // Custom syntax would give the case values as a vector.
  // CHECK: "cf.switch"
  "cf.switch"(%i)[^last, ^last] <{case_values = dense<3> : tensor<1xi32>,
    case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^last:
  return
}
