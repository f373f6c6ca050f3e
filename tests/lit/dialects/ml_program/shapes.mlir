// RUN: infimum shapes --values %s | FileCheck %s

ml_program.global private @fixed(dense<[3, 5]> : tensor<2xindex>) : tensor<?xindex>
ml_program.global private mutable @changing(dense<0> : tensor<2xi32>) : tensor<?xi32>

ml_program.func @f() {
  // CHECK: %fixed : tensor<2xindex>
  %fixed = ml_program.global_load_const @fixed : tensor<?xindex>
  // CHECK: %changing : tensor<?xi32>
  %changing = ml_program.global_load @changing : tensor<?xi32>
  ml_program.return
}
