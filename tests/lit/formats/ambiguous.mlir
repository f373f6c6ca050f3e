// An op is printed in generic form just where its format would be read another way.

// RUN: infimum print --dialect %S/Inputs/ambiguous.inf %s | FileCheck %s

// CHECK: t.cases {
// CHECK-NEXT: } {u.note}
"t.cases"() ({}) {u.note} : () -> ()
// CHECK-NEXT: "t.cases"() {u.note}
"t.cases"() {u.note} : () -> ()

// A title would be taken from the name of an op in generic form.
// CHECK-NEXT: t.titled{{$}}
// CHECK-NEXT: t.pair 2
// CHECK-NEXT: "t.titled"()
// CHECK-NEXT: "t.pair"()
"t.titled"() : () -> ()
"t.pair"() {first = 2} : () -> ()
"t.titled"() : () -> ()
"t.pair"() {second = 2} : () -> ()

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
