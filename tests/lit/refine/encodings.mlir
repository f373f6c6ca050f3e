// RUN: infimum refine %s -o %t && FileCheck %s < %t && infimum refine %t | diff - %t

// CHECK-LABEL: @kept({{.*}}) -> tensor<4xf32, "mine">
func.func @kept(%x: tensor<4xf32, "mine">) -> tensor<?xf32, "mine"> {
  %open = tensor.cast %x : tensor<4xf32, "mine"> to tensor<?xf32, "mine">
  %0 = math.absf %open : tensor<?xf32, "mine">
  return %0 : tensor<?xf32, "mine">
}

// CHECK-LABEL: @kept_on_edges({{.*}}) -> tensor<?x2xf32, "mine">
func.func @kept_on_edges(%n: index, %p: i1) -> tensor<?x?xf32, "mine"> {
  %c2 = arith.constant 2 : index
  %a = tensor.empty(%n, %c2) : tensor<?x?xf32, "mine">
  %b = tensor.empty(%c2, %c2) : tensor<?x?xf32, "mine">
  %0 = scf.if %p -> tensor<?x?xf32, "mine"> {
    scf.yield %a : tensor<?x?xf32, "mine">
  } else {
    scf.yield %b : tensor<?x?xf32, "mine">
  }
  return %0 : tensor<?x?xf32, "mine">
}

!bounded = tensor<?xf32, #stablehlo.bounds<4>>

// CHECK-LABEL: @bounds_add_up({{.*}}) -> tensor<?xf32, #stablehlo.bounds<8>>
func.func @bounds_add_up(%x: !bounded, %y: !bounded) -> tensor<?xf32> {
  %0 = stablehlo.concatenate %x, %y, dim = 0 : (!bounded, !bounded) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @bounds_join({{.*}}) -> tensor<?xf32, #stablehlo.bounds<8>>
func.func @bounds_join(%x: !bounded, %p: tensor<i1>) -> tensor<?xf32> {
  %0 = "stablehlo.if"(%p) ({
    stablehlo.return %x : !bounded
  }, {
    %1 = stablehlo.concatenate %x, %x, dim = 0 : (!bounded, !bounded) -> tensor<?xf32>
    stablehlo.return %1 : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
