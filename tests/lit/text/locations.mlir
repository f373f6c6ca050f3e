// A location may use an alias that is defined later. Without one, an op has its place in the file.
// RUN: infimum print --mlir-print-debuginfo %s | FileCheck %s

// CHECK: func.func @f(%arg0: i8 loc("model.py":4:2), %arg1: i8 loc("{{.*}}locations.mlir":[[#@LINE+3]]:34)) {
// CHECK:   "a.op"() : () -> () loc(#[[WRITTEN:.*]])
// CHECK:   return loc(#[[OWN:.*]])
func.func @f(%x: i8 loc(#later), %y: i8) {
  "a.op"() : () -> () loc(#named)
  return
}
#later = loc("model.py":4:2)
#named = loc("layer")

// CHECK: #[[WRITTEN]] = loc("layer")
// CHECK: #[[OWN]] = loc("{{.*}}locations.mlir":9:3)
