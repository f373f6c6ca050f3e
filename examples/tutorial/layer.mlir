func.func @main(%x: !toy.tensor<?x4xf32>, %w: !toy.tensor<3x4xf32>) -> !toy.tensor<*xf32> {
  %turned = toy.transpose %w by [1, 0]
  %y = toy.matmul %x, %turned
  %top, %bottom = toy.split %y
  %sum = toy.add %top, %bottom : (!toy.tensor<?x3xf32>, !toy.tensor<?x3xf32>) -> !toy.tensor<*xf32>
  return %sum : !toy.tensor<*xf32>
}

// RUN: infimum shapes --dialect %S/toy.inf %s --arg '0=!toy.tensor<{b}x4xf32>' | FileCheck %s
// CHECK: -> !toy.tensor<{floordiv(b, 2)}x3xf32>
// CHECK: mod(b, 2) == 0

// RUN: not infimum check --dialect %S/toy.inf %s --arg '0=!toy.tensor<5x4xf32>' 2>&1 \
// RUN:   | FileCheck --check-prefix=ODD %s
// ODD: layer.mlir:4:19: error[dim-conflict]: 'toy.split' needs an even number of rows

// RUN: infimum refine --dialect %S/toy.inf %s --arg '0=!toy.tensor<6x4xf32>' \
// RUN:   | FileCheck --check-prefix=STATIC %s
// STATIC: toy.add %top, %bottom : (!toy.tensor<3x3xf32>, !toy.tensor<3x3xf32>) -> !toy.tensor<3x3xf32>

// The tutorial shows every line of the dialect and of the program.
// RUN: grep -hv '^//' %S/toy.inf %s | not grep -vxFf %{root}/docs/tutorial.md
