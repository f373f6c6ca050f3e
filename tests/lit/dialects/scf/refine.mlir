// RUN: infimum refine %s | FileCheck %s

// CHECK-NOT: tensor.cast
// CHECK: scf.forall {{.*}} -> (tensor<6xi8>)
// CHECK: tensor<3xi8> into tensor<6xi8>
// CHECK-NOT: tensor.cast
func.func @shared(%whole: tensor<6xi8>, %half: tensor<3xi8>) -> tensor<?xi8> {
  %init = tensor.cast %whole : tensor<6xi8> to tensor<?xi8>
  %0 = scf.forall (%i) = (0) to (6) step (3) shared_outs(%out = %init) -> (tensor<?xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %half into %out[%i] [3] [1] : tensor<3xi8> into tensor<?xi8>
    }
  }
  return %0 : tensor<?xi8>
}
