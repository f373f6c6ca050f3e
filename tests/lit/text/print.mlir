// Numbering, block comments, properties and resources, in both forms.
// RUN: infimum print --generic %s > %t.generic
// RUN: FileCheck --check-prefixes=GENERIC,BOTH --match-full-lines %s < %t.generic
// RUN: infimum print %s > %t.custom
// RUN: FileCheck --check-prefixes=CUSTOM,BOTH --match-full-lines %s < %t.custom
// RUN: infimum print --generic %t.custom | diff - %t.generic
// RUN: infimum print %t.generic | diff - %t.custom

// BOTH:    #map = affine_map<(d0) -> (d0 * 3)>
// GENERIC: "builtin.module"() ({
// CUSTOM:  module {

// GENERIC: "func.func"() <{function_type = (i1) -> (), sym_name = "blocks"}> ({
// GENERIC: ^bb0(%arg1: i1):
// CUSTOM:  func.func @blocks(%arg0: i1) {
// BOTH:    ^bb1(%{{[0-9]}}: i8):  // 3 preds: ^bb0, ^bb0, ^bb2
// BOTH:    ^bb2:  // no predecessors
func.func @blocks(%flag: i1) {
  "a.branch"(%flag)[^exit, ^exit] : (i1) -> ()
^exit(%code: i8):
  return
^dead:
  "a.jump"()[^exit] : () -> ()
}

// An attribute that the op declares is a property, wherever it was written.
// GENERIC: "func.func"() <{function_type = (i8) -> i8, sym_name = "groups"}> ({
// CUSTOM:  func.func @groups(%arg0: i8) -> i8 attributes {a.map = #map} {
// BOTH:    %0:3 = "a.make"(%arg0) <"opaque"> : (i8) -> (i8, i8, i8)
// CUSTOM:  return %0#2 : i8
// GENERIC: }) {a.map = #map} : () -> ()
"func.func"() ({
^entry(%x: i8):
  %first, %rest:2 = "a.make"(%x) <"opaque"> : (i8) -> (i8, i8, i8)
  "func.return"(%rest#1) : (i8) -> ()
}) {sym_name = "groups", function_type = (i8) -> i8, a.map = affine_map<(i) -> (i * 3)>} : () -> ()

"a.weights"() {a = dense_resource<later> : tensor<2xi8>, b = dense_resource<sooner> : tensor<1xi8>} : () -> ()

// BOTH:      builtin: {
// BOTH-NEXT:   later: "0x01000000ABCD",
// BOTH-NEXT:   sooner: "0x0400000007"
// BOTH-NEXT: }
{-#
  dialect_resources: {
    builtin: {sooner: "0x0400000007", unused: "0x0100000000", later: "0x01000000abCd"}
  }
#-}
