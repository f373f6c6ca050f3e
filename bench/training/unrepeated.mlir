// Each copy of this has other sizes in place of 1000 and 1001. The release build trains on it.
func.func @shorter(%x: tensor<1001x64xf32>) -> tensor<?x?xf32> {
  %start = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[1000, 64]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %rows = tosa.slice %x, %start, %size : (tensor<1001x64xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?xf32>
  %sums = tosa.reduce_sum %rows {axis = 1 : i32} : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %rest = tosa.sub %rows, %sums : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %rest : tensor<?x?xf32>
}
