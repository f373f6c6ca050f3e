// A module's own attributes may name a function beside it, or one inside it.
// RUN: infimum refine --strip-debuginfo %s | FileCheck %s

// CHECK: @start(%arg0: tensor<?xf32>)
func.func private @start(%x: tensor<?xf32>) { return }

// CHECK: module @inner
// CHECK: @start(%arg0: tensor<?xi8>)
module @inner attributes {a.first = @start} {
  func.func private @start(%x: tensor<?xi8>) { return }
}

func.func @main(%x: tensor<4xf32>) {
  %y = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  call @start(%y) : (tensor<?xf32>) -> ()
  return
}
