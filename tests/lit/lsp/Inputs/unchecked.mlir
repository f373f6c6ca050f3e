func.func @main(%x: f32) {
  "toy.use"(%x) : (f32) -> ()
  return
}
func.func @broken(%x: f32) {
  %y = arith.negf %x : ?
  return
}
