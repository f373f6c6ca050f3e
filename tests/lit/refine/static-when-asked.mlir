// Giving one argument gives the other the size that follows.
// RUN: infimum refine %s --entry shared --arg '0=tensor<5x8xf32>' 2> %t.err | FileCheck %s
// CHECK: @shared(%x: tensor<5x8xf32>, %y: tensor<5x8xf32>) -> tensor<5x8xf32>

// RUN: FileCheck %s --check-prefix=LEFT < %t.err
// LEFT: warning[uninferred]: %z stays tensor<?xf32>, so the refined program is not static
// LEFT-NOT: warning

// `%z` can only have 4 elements, but `refine` would not write that.
// RUN: sed '/^func.func @shared/,/^}/d' %s > %t.mlir
// RUN: not infimum check %t.mlir --target static 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: error[target]: %z would stay tensor<?xf32> in the refined program
// TARGET: note: an argument keeps its type unless it, or a size, is given
// RUN: infimum check %t.mlir --target static --arg '1=tensor<4xf32>'
// RUN: infimum refine %t.mlir --arg '1=tensor<4xf32>' 2>&1 | not grep -e '?x' -e warning
func.func @shared(%x: tensor<?x8xf32>, %y: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %0 = stablehlo.add %x, %y : tensor<?x8xf32>
  return %0 : tensor<?x8xf32>
}

func.func @pinned(%z: tensor<?xf32>, %w: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.add %z, %w : (tensor<?xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
