// RUN: infimum print --mlir-print-debuginfo %s | FileCheck %s

// An empty fusion leaves nothing behind in one that takes it apart.
// CHECK: loc(fused<"m">[#loc{{[0-9]*}}])
"toy.op"() : () -> () loc(fused<"m">[fused<"m">[], "a"])
