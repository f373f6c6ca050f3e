// torch-mlir's importer writes rank 0 for a value whose rank ONNX has not inferred.
// RUN: infimum shapes --values %s | FileCheck %s
// RUN: infimum refine %s | FileCheck %s --check-prefix=REFINED

// REFINED: "onnx.Transpose"{{.*}} -> !torch.vtensor<[3,2],f32>
// REFINED: "onnx.ReduceSum"{{.*}} -> !torch.vtensor<[],f32>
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

// REFINED: "onnx.Neg"{{.*}} -> !torch.vtensor<*,f32>
func.func @open(%x: !torch.vtensor<*,f32>) {
  %0 = torch.operator "onnx.Neg"(%x) : (!torch.vtensor<*,f32>) -> !torch.vtensor<[],f32>
  return
}

// REFINED: "onnx.Abs"{{.*}} -> !torch.vtensor<[2],f32>
func.func @untaken(%x: !torch.vtensor<[2],f32>, %y: !torch.vtensor<[2,3],f32>) {
  %no = torch.vtensor.literal(dense<false> : tensor<i1>) : !torch.vtensor<[],i1>
  %0 = torch.operator "onnx.If"(%no) : (!torch.vtensor<[],i1>) -> !torch.vtensor<[2,3],f32> {
    torch.operator_terminator %y : !torch.vtensor<[2,3],f32>
  }, {
    %1 = torch.operator "onnx.Abs"(%x) : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[],f32>
    torch.operator_terminator %1 : !torch.vtensor<[],f32>
  }
  return
}
