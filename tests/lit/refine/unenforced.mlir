// The output takes any lengths, so no check goes for what was only given or assumed.
// RUN: infimum refine %s --arg 'tensor<{t}xf32>' --arg 'tensor<{t}xf32>' --assume 't <= 128' > %t
// RUN: FileCheck %s < %t
// RUN: infimum refine %t | diff %t -

// CHECK: infimum.signature = "(tensor<{t}xf32>, tensor<{t}xf32>) -> ()"
// CHECK: cf.assert %short
// CHECK: cf.assert %same

// An assumption that leaves one size goes into the signature, which enforces it.
// RUN: infimum refine %s --arg '0=tensor<{t}xf32>' --assume 't == 64' | FileCheck %s --check-prefix=FIXED

// FIXED: @main(%x: tensor<64xf32>, %y: tensor<64xf32>)
// FIXED-NOT: cf.assert

// Names in the program's own types leave it too.
// RUN: sed 's/\(%[xy]\): tensor<?/\1: tensor<{t}/g' %s | infimum refine - | FileCheck %s
func.func @main(%x: tensor<?xf32>, %y: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %most = arith.constant 512 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %m = tensor.dim %y, %c0 : tensor<?xf32>
  %short = arith.cmpi sle, %n, %most : index
  cf.assert %short, "too long"
  %same = arith.cmpi eq, %n, %m : index
  cf.assert %same, "unequal"
  return
}
