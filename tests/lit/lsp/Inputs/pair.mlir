func.func @main(%x: tensor<4xf32>) {
  %y = pair.join %x, %x
  return
}
