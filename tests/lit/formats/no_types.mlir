// The stock tools read no empty list of types, but for those of a function type.
// RUN: infimum print %s | FileCheck %s

// CHECK: = "shape.from_extents"() : () -> !shape.shape
%0 = "shape.from_extents"() : () -> !shape.shape
// CHECK: func.call @nothing() : () -> ()
"func.call"() {callee = @nothing} : () -> ()
func.func private @nothing()
