!row = tensor<4xf32>
func.func @main(%x: !row, %w: tensor<4xf32>) -> tensor<?xf32> {
  %wide = tensor.cast %x : !row to tensor<?xf32>
  %pair:2 = call @twice(%wide) : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  %any = tensor.cast %w : tensor<4xf32> to tensor<?xf32>
  %sum = arith.addf %pair#1, %any : tensor<?xf32>
  return %sum : tensor<?xf32>
}
func.func private @twice(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  return %x, %x : tensor<?xf32>, tensor<?xf32>
}
