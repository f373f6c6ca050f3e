// An op is printed in generic form just where its format would be read another way.

// RUN: infimum print --dialect %S/Inputs/ambiguous.inf %s | FileCheck %s

// CHECK: t.cases {
// CHECK-NEXT: } {u.note}
"t.cases"() ({}) {u.note} : () -> ()
// CHECK-NEXT: "t.cases"() {u.note}
"t.cases"() {u.note} : () -> ()

// CHECK-NEXT: t.pair 1
"t.pair"() {first = 1} : () -> ()
// CHECK-NEXT: "t.pair"() <{second = 1 : i64}>
"t.pair"() {second = 1} : () -> ()

// CHECK-NEXT: "t.last"()
"t.last"() : () -> ()
%0 = "u.define"() : () -> i1
// CHECK: t.last %0
"t.last"(%0) : (i1) -> ()
// CHECK-NEXT: t.last
"t.last"() : () -> ()
