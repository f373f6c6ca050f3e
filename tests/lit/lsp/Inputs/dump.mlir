a line of a log
// -----// IR Dump After A (a) //----- //
!t = tensor<4xf32>
func.func @main(%x: !t) {
  %y = npu.copy %x
  %z = math.tanh %y : tensor<2xf32>
  return
}
// -----// IR Dump After B (b) //----- //
!t = tensor<5xf32>
func.func @main(%x: !t) {
  %y = tensor.cast %x : !t to tensor<?xf32>
  %z = tensor.cast %y : tensor<?xf32> to tensor<6xf32>
  return
}
