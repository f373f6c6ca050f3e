// torch-mlir's importer writes rank 0 for a value whose rank ONNX has not inferred.
// RUN: infimum shapes --values %s | FileCheck %s

// CHECK: %0 : !torch.vtensor<[3,2],f32>
// CHECK: %1 : !torch.vtensor<[],f32>
func.func @main(%x: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[3,2],f32> {
  %0 = torch.operator "onnx.Transpose"(%x) : (!torch.vtensor<[2,3],f32>) -> !torch.vtensor<[],f32>
  %1 = torch.operator "onnx.ReduceSum"(%0) {torch.onnx.keepdims = 0 : si64}
      : (!torch.vtensor<[],f32>) -> !torch.vtensor<[],f32>
  %2 = torch.operator "onnx.Mul"(%0, %1)
      : (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) -> !torch.vtensor<[3,2],f32>
  return %2 : !torch.vtensor<[3,2],f32>
}
