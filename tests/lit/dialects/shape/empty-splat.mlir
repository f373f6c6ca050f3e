// RUN: infimum print %s | FileCheck %s

// A list of no extents would lose the value.
// CHECK: "shape.const_shape"() <{shape = dense<4> : tensor<0xindex>}>
%0 = "shape.const_shape"() <{shape = dense<4> : tensor<0xindex>}> : () -> tensor<0xindex>
