// RUN: infimum refine %s | FileCheck %s

// A cast that only a callee needs starts from the value itself.
// CHECK:      func.func @main(%[[M:.*]]: memref<4x?xf32>) {
// CHECK-NEXT:   %[[U:.*]] = memref.cast %[[M]] : memref<4x?xf32> to memref<*xf32>
// CHECK-NEXT:   call @print(%[[U]])
func.func private @print(memref<*xf32>)
func.func @main(%m: memref<4x?xf32>) {
  %u = memref.cast %m : memref<4x?xf32> to memref<*xf32>
  call @print(%u) : (memref<*xf32>) -> ()
  return
}
