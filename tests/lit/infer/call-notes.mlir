// An op of a public function fails only in the context of one call, which a note names.
// RUN: exits 1 infimum check %s 2>&1 | FileCheck %s

func.func @needs_three(%x: tensor<?xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error[dim-conflict]
  %0 = tensor.cast %x : tensor<?xf32> to tensor<3xf32>
  return
}

func.func @main(%x: tensor<2xf32>) {
  %open = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  // CHECK: :[[@LINE+1]]:{{.*}} note: in {{.*}}call
  call @needs_three(%open) : (tensor<?xf32>) -> ()
  return
}
