// RUN: not infimum refine %s
// RUN: infimum refine --strip-debuginfo --insert-casts %s | FileCheck %s

// CHECK-LABEL: func.func @main(%arg0: tensor<3xf32>)
// CHECK-NEXT: %0 = tensor.cast %arg0 : tensor<3xf32> to tensor<?xf32>
// CHECK-NEXT: call @sink(%0) : (tensor<?xf32>) -> ()
func.func @main(%x: tensor<3xf32>) {
  call @sink(%x) : (tensor<3xf32>) -> ()
  return
}

func.func private @sink(tensor<?xf32>)
