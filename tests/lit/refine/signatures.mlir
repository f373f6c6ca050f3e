// RUN: infimum refine %s --arg 'tensor<3xf32>' | FileCheck %s --implicit-check-not='?'
// CHECK: @main(%{{.*}}: tensor<3xf32>) -> tensor<12xf32>
// CHECK: @twice(%{{.*}}: tensor<3xf32>) -> tensor<6xf32>
// CHECK: @twice_1(%{{.*}}: tensor<6xf32>) -> tensor<12xf32>

// RUN: infimum refine %s --arg 'tensor<3xf32>' --keep-signatures | FileCheck %s --check-prefix=KEEP
// KEEP: @main(%{{.*}}: tensor<3xf32>) -> tensor<?xf32>
// KEEP: tensor.cast %{{.*}} : tensor<12xf32> to tensor<?xf32>
// KEEP-NEXT: return

// RUN: infimum refine %s --arg 'tensor<3xf32>' --no-clone \
// RUN:   | FileCheck %s --check-prefix=ONE --implicit-check-not=twice_1
// ONE: @main(%{{.*}}: tensor<3xf32>) -> tensor<12xf32>
// ONE: tensor.cast %{{.*}} : tensor<3xf32> to tensor<?xf32>
// ONE: @twice(%{{.*}}: tensor<?xf32>) -> tensor<?xf32>

// RUN: infimum refine %s --arg 'tensor<{n}xf32>' | infimum shapes - \
// RUN:   | FileCheck %s --check-prefix=NAMES
// NAMES: @main(tensor<{n}xf32>) -> tensor<{4*n}xf32>

func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = call @twice(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = call @twice(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

func.func private @twice(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = tensor.concat dim(0) %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
