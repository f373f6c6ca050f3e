// RUN: infimum shapes --values %s --arg 'tensor<{n}xf32>' | FileCheck %s

func.func @main(%x: tensor<?xf32>) {
  // CHECK: %same : tensor<{n}xf32>
  %same = complex.bitcast %x : tensor<?xf32> to tensor<?xf32>
  return
}
