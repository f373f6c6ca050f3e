// RUN: infimum shapes --values %s | FileCheck %s

func.func @round_trip() {
  %c5 = arith.constant 5 : index
  %0 = bufferization.alloc_tensor(%c5) : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%0) : tensor<?xf32>
  %2 = bufferization.to_buffer %1 : tensor<?xf32> to memref<?xf32>
  %3 = bufferization.clone %2 : memref<?xf32> to memref<?xf32>
  // CHECK: %result : tensor<5xf32>
  %result = bufferization.to_tensor %3 : memref<?xf32> to tensor<?xf32>
  return
}
