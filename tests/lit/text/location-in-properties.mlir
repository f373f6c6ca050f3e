// An alias that is defined after the module may be used only as an op's own location.
// RUN: infimum print --mlir-print-debuginfo %s | FileCheck %s

// CHECK: "t.a"() <{p = loc("f":1:2)}> : () -> () loc(#[[OWN:.*]])
// CHECK: #[[OWN]] = loc("f":1:2)
"t.a"() <{p = loc("f":1:2)}> : () -> () loc("f":1:2)
