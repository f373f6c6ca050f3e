// RUN: exits 1 infimum refine %s 2> /dev/null
// RUN: infimum refine --insert-casts %s | infimum print - | FileCheck %s

// CHECK: tensor.cast %{{.*}} : tensor<2xf32> to tensor<?xf32>
// CHECK: cf.cond_br {{.*}}tensor<?xf32>), {{.*}}tensor<?xf32>)
func.func @main(%x: tensor<2xf32>, %y: tensor<?xf32>, %p: i1) -> tensor<?xf32> {
  cf.cond_br %p, ^done(%x : tensor<2xf32>), ^done(%y : tensor<?xf32>)
^done(%result: tensor<?xf32>):
  return %result : tensor<?xf32>
}
