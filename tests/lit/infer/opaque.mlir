// RUN: infimum shapes %s --arg 'tensor<6xf32>' | FileCheck %s
// CHECK: @main({{.*}}) -> (tensor<12xf32>, tensor<?xf32>, tensor<6xf32>)

// RUN: infimum shapes %s --arg 'tensor<6xf32>' --dialect %S/Inputs/halve.inf \
// RUN:   | FileCheck %s --check-prefix=RULE
// RULE: @main({{.*}}) -> (tensor<12xf32>, tensor<3xf32>, tensor<6xf32>)

// RUN: infimum refine %s --arg 'tensor<6xf32>' --dialect %S/Inputs/halve.inf \
// RUN:   | FileCheck %s --check-prefix=REFINED --implicit-check-not='?'
// REFINED: stablehlo.composite {{.*}} (tensor<6xf32>) -> tensor<12xf32>
// REFINED: @twice(%{{.*}}: tensor<6xf32>) -> tensor<12xf32>

func.func @main(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %0 = stablehlo.composite "my.twice" %x {decomposition = @twice} : (tensor<?xf32>) -> tensor<?xf32>
  %1 = stablehlo.custom_call @halve(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = stablehlo.custom_call @Sharding(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

func.func private @twice(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = stablehlo.concatenate %x, %x, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
