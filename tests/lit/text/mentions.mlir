// What the text of a dialect that is not loaded names keeps its meaning.
// RUN: infimum print --split-input-file %s > %t
// RUN: FileCheck %s --implicit-check-not='unused:' < %t
// RUN: infimum print --split-input-file %t | diff - %t

// CHECK: first: "0x0400000001000000"
// CHECK: "the second": "0x0400000002000000"
"a.op"() {a = #a.weights<dense_resource<first> : tensor<1xi32>, "dense_resource<unused>">} : () -> ()
%0 = "a.op"() : () -> !a.table<dense_resource < "the second" >, my_dense_resource<unused>>
{-# dialect_resources: {builtin: {
  first: "0x0400000001000000", "the second": "0x0400000002000000", unused: "0x0400000003000000"
}} #-}

// -----

// CHECK: {a = distinct[1]<>, b = #a.id<distinct[0]<>, distinct[2]<>>, c = distinct[3]<>}
"a.op"() {a = distinct[7]<>, b = #a.id<distinct[0]<>, distinct[2]<>>, c = distinct[8]<>} : () -> ()

// -----

// CHECK: {a = distinct[5]<>, b = distinct[0]<>, c = !a.id<distinct[5]<>>}
"a.op"() {a = distinct[5]<>, b = distinct[6]<>, c = !a.id<distinct[5]<>>} : () -> ()

// -----

// Text that is not printed holds no number.
// CHECK: {a = distinct[0]<>, b = distinct[1]<>}
#unused = #a.id<distinct[0]<>>
"a.op"() {a = distinct[7]<>, b = distinct[8]<>} : () -> () loc(fused<#a.id<distinct[1]<>>>["x"])

// -----

// CHECK: #id = #a.id<distinct[0]<>>
// CHECK: {a = distinct[1]<>, b = #a.ids<#id>}
#id = #a.id<distinct[0]<>>
"a.op"() {a = distinct[7]<>, b = #a.ids<#id>} : () -> ()

// -----

// CHECK: #a.odd<@, @1, @f::, @f:g, distinct, distinct[x], dense_resource<>, #, !>
"a.op"() {a = #a.odd<@, @1, @f::, @f:g, distinct, distinct[x], dense_resource<>, #, !>} : () -> ()
