func.func @main(%x: tensor<2xf32> loc("model.py":3:10)) -> tensor<3xf32> {
  %loose = tensor.cast %x : tensor<2xf32> to tensor<?xf32> loc("model.py":4:9)
  %tight = tensor.cast %loose : tensor<?xf32> to tensor<3xf32> loc("jit"("model.py":5:12))
  return %tight : tensor<3xf32> loc(unknown)
}
