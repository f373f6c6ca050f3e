// RUN: infimum refine --dialect %S/refinement.inf %s -o %t
// RUN: FileCheck %s < %t
// RUN: infimum refine --dialect %S/refinement.inf %t | diff %t -

// CHECK-LABEL: @main(%x: tensor<4xf32>) -> tensor<4xf32>
func.func @main(%x: tensor<4xf32>) -> tensor<*xf32> {
  // CHECK: %[[FINE:.*]] = pipe.filter %x : tensor<4xf32> -> tensor<4xf32>
  %0 = pipe.filter %x : tensor<4xf32> -> tensor<?xf32>
  // CHECK-DAG: pipe.filter %[[FINE]] : tensor<4xf32> -> tensor<4xf32>
  %1 = pipe.filter %0 : tensor<?xf32> -> tensor<*xf32>
  // CHECK-DAG: %[[OLD:.*]] = pipe.cast %[[FINE]] : tensor<4xf32> to tensor<?xf32>
  // CHECK:     pipe.send %[[OLD]] : tensor<?xf32>
  pipe.send %0 : tensor<?xf32>
  return %1 : tensor<*xf32>
}
