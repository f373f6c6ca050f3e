// A blob is kept if a property or a type refers to it, and dropped if nothing does.
// RUN: infimum print %s | FileCheck %s --implicit-check-not=unused

// CHECK-DAG: value: "0x0100000007"
// CHECK-DAG: encoding: "0x0100000009"
%0 = arith.constant dense_resource<value> : tensor<1xi8>
%1 = "a.b"() : () -> tuple<tensor<2xi8, dense_resource<encoding> : tensor<1xi8>>>

{-#
  dialect_resources: {
    builtin: { unused: "0x0100000005", value: "0x0100000007", encoding: "0x0100000009" }
  }
#-}
