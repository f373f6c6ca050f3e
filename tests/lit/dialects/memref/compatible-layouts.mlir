// One type fits a strided memref and one with the identity layout only if their strides agree.
// RUN: printf 'dialect t\nop t.both(a: MemRef, b: MemRef)\n  traits CompatibleTypes\n' > %t.inf
// RUN: not infimum check --local --dialect %t.inf %s 2>&1 | FileCheck %s --implicit-check-not=error[

func.func @rows(%open: memref<?x?xf32>, %whole: memref<2x4xf32, strided<[4, 1]>>,
                %part: memref<2x2xf32, strided<[4, 1]>>) {
  "t.both"(%open, %whole) : (memref<?x?xf32>, memref<2x4xf32, strided<[4, 1]>>) -> ()
  // CHECK: :[[@LINE+1]]:{{.*}}error[dim-conflict]
  "t.both"(%open, %part) : (memref<?x?xf32>, memref<2x2xf32, strided<[4, 1]>>) -> ()
  return
}
