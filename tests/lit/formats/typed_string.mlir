// A format writes only the text of a string, so one that has a type needs the generic form.
// RUN: infimum print %s | FileCheck %s

// CHECK: "stablehlo.custom_call"() <{call_target_name = "typed" : i32}>
"stablehlo.custom_call"() {call_target_name = "typed" : i32} : () -> ()
// CHECK: stablehlo.custom_call @plain()
"stablehlo.custom_call"() {call_target_name = "plain"} : () -> ()
