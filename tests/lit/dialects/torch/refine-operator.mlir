// A `torch.operator` is refined like the op that it names.
// RUN: infimum refine %s --arg '0=!torch.vtensor<[3,7],f32>' | FileCheck %s --implicit-check-not=sym_size

// CHECK: "torch.aten.t"(%x) : (!torch.vtensor<[3,7],f32>) -> !torch.vtensor<[7,3],f32>
// CHECK: "onnx.Neg"(%0) : (!torch.vtensor<[7,3],f32>) -> !torch.vtensor<[7,3],f32>
// CHECK: torch.constant.int 3
func.func @main(%x: !torch.vtensor<[?,?],f32>) -> (!torch.vtensor, !torch.int) {
  %0 = torch.operator "torch.aten.t"(%x) : (!torch.vtensor<[?,?],f32>) -> !torch.vtensor<[?,?],f32>
  %1 = torch.operator "onnx.Neg"(%0) : (!torch.vtensor<[?,?],f32>) -> !torch.vtensor
  %int0 = torch.constant.int 0
  %2 = torch.operator "torch.aten.sym_size.int"(%x, %int0) : (!torch.vtensor<[?,?],f32>, !torch.int) -> !torch.int
  return %1, %2 : !torch.vtensor, !torch.int
}
