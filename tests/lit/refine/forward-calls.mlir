// RUN: infimum refine %s | infimum check --local -

// The matmul never runs, and is written before the call whose result it cannot take once that is 4x5.
func.func private @same(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  return %x : tensor<?x?xf32>
}
func.func @main(%a: tensor<4x5xf32>, %out: tensor<?x?xf32>) {
  %never = arith.constant false
  %x = tensor.cast %a : tensor<4x5xf32> to tensor<?x?xf32>
  cf.br ^first
^second:
  %p = linalg.matmul ins(%y, %x : tensor<?x?xf32>, tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  cf.br ^last
^first:
  %y = func.call @same(%x) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  cf.cond_br %never, ^second, ^last
^last:
  return
}
