// RUN: infimum check --dialect %S/expressions.inf --split-input-file \
// RUN:   --allow-unregistered-dialect --verify-diagnostics %s

func.func @main(%x: !e.box<f32>, %y: i1) {
  "e.literals"() : () -> ()
  "e.operators"() : () -> ()
  "e.names"(%x, %y) {way = 200 : i8, bits = 0x80000001 : i32, options = {depth = 3}}
      : (!e.box<f32>, i1) -> ()
  return
}

// -----

// expected-error @below {{'e.message' has %x, of shape [2, 3]}}
%x = "u.source"() : () -> tensor<2x3xf32>
"e.message"(%x) : (tensor<2x3xf32>) -> ()
