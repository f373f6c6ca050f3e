// What is added has the location of what it serves, and no location is made up.
// RUN: infimum refine %s | FileCheck %s --implicit-check-not kept-locations.mlir
// RUN: infimum refine %s --strip-debuginfo | not grep loc

// CHECK:      func.func @main(%x: tensor<4xf32> loc("x"))
// CHECK-NEXT:   %y = call @fill() : () -> tensor<4xf32> loc(#[[CALL:loc[0-9]*]])
// CHECK-NEXT:   %0 = tensor.cast %y : tensor<4xf32> to tensor<?xf32> loc(#[[USE:loc[0-9]*]])
// CHECK-NEXT:   "t.use"(%0) : (tensor<?xf32>) -> () loc(#[[USE]])
// CHECK-NEXT:   return{{$}}
func.func @main(%x: tensor<4xf32> loc("x")) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<4xf32> loc("model.py":1:1)
  %y = call @fill(%n) : (index) -> tensor<?xf32> loc("model.py":2:1)
  "t.use"(%y) : (tensor<?xf32>) -> () loc("model.py":3:1)
  return
}

// CHECK:      func.func private @fill()
// CHECK-NEXT:   %size = arith.constant 4 : index loc(#[[SIZE:loc[0-9]*]])
// CHECK-NEXT:   %empty = tensor.empty() : tensor<4xf32> loc(#[[EMPTY:loc[0-9]*]])
func.func private @fill(%size: index loc("size")) -> tensor<?xf32> {
  %empty = tensor.empty(%size) : tensor<?xf32> loc(callsite("layer.py":8:1 at "model.py":2:1))
  "t.use"(%size) : (index) -> ()
  return %empty : tensor<?xf32>
}

// CHECK-DAG: #[[CALL]] = loc("model.py":2:1)
// CHECK-DAG: #[[USE]] = loc("model.py":3:1)
// CHECK-DAG: #[[SIZE]] = loc("size")
// CHECK-DAG: #[[EMPTY]] = loc(callsite(#loc{{[0-9]*}} at #[[CALL]]))
