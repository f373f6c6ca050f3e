// RUN: not infimum check %s 2>&1 | FileCheck %s --implicit-check-not='error['

func.func @past_the_end(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    // CHECK: :[[@LINE+1]]:10: error[dim-conflict]: 'affine.load' is out of bounds in dimension 0
    %0 = affine.load %m[%i + 4] : memref<4xf32>
  }
  return
}

func.func @guarded(%m: memref<4xf32>) {
  affine.parallel (%i) = (0) to (4) {
    affine.if affine_set<(i) : (i - 8 >= 0)>(%i) {
      %0 = affine.load %m[%i] : memref<4xf32>
    }
  }
  return
}
