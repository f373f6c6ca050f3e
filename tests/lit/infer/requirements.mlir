// RUN: infimum shapes %s --arg 'tensor<{t}x{k}xf32>' --arg 'tensor<{m}x8xf32>' | FileCheck %s
// CHECK: @main({{.*}}) -> tensor<{floordiv(t, 4)}x4x8xf32>
// CHECK-DAG: requires k == m
// CHECK-DAG: requires mod(t, 4) == 0
// CHECK-DAG: requires t >= {{[34]}}

// What is assumed is not required again.
// RUN: infimum shapes %s --arg 'tensor<{t}x{k}xf32>' --arg 'tensor<{m}x8xf32>' \
// RUN:   --assume 'k == m' --assume 'mod(t, 4) == 0' --assume 't >= 4' \
// RUN:   | FileCheck %s --check-prefix=ASSUMED --implicit-check-not=requires
// ASSUMED: @main(

// RUN: exits 1 infimum check %s --arg 'tensor<{t}x{k}xf32>' --arg 'tensor<{m}x8xf32>' \
// RUN:   --assume 't <= 2' 2>&1 | FileCheck %s --check-prefix=FAILS
// FAILS: error[{{.*}}too short

func.func @main(%x: tensor<?x?xf32>, %w: tensor<?x8xf32>) -> tensor<?x4x8xf32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %t = tensor.dim %x, %c0 : tensor<?x?xf32>
  %is_long = arith.cmpi sge, %t, %c3 : index
  cf.assert %is_long, "too short"
  %init = tensor.empty(%t) : tensor<?x8xf32>
  %y = linalg.matmul ins(%x, %w : tensor<?x?xf32>, tensor<?x8xf32>)
    outs(%init : tensor<?x8xf32>) -> tensor<?x8xf32>
  %groups = arith.divui %t, %c4 : index
  %z = tensor.expand_shape %y [[0, 1], [2]] output_shape [%groups, 4, 8]
    : tensor<?x8xf32> into tensor<?x4x8xf32>
  return %z : tensor<?x4x8xf32>
}
