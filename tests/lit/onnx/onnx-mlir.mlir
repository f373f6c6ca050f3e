// The same rules, on the ops that onnx-mlir and torch-mlir make of a model.
// RUN: infimum shapes --strict --split-input-file --verify-diagnostics %s | FileCheck %s
// RUN: infimum print --split-input-file %s | infimum print --split-input-file - \
// RUN:   | FileCheck %s --check-prefix=PRINT
// RUN: infimum refine --split-input-file --verify-diagnostics %s | FileCheck %s --check-prefix=REFINE

// CHECK: @main_graph({{.*}}) -> tensor<{b}x2x4xf16>
// PRINT: onnx.Constant dense<[2, 4]> : tensor<2xi64>
// PRINT: onnx.Constant {value_float = 6.000000e+00 : f32} : tensor<f32>
// PRINT: onnx.Add %{{.*}} : tensor<*xf32>
// PRINT: onnx.Mul %{{.*}} : (tensor<*xf32>, tensor<f32>) -> tensor<*xf32>
// REFINE: onnx.Return %{{.*}} : tensor<?x2x4xf16>
// REFINE: "onnx.EntryPoint"
func.func @main_graph(%x: tensor<{b}x1x8xf32>) -> tensor<*xf16> {
  %none = "onnx.NoValue"() {value} : () -> none
  %heads = onnx.Constant dense<[2, 4]> : tensor<2xi64>
  %six = onnx.Constant {value_float = 6.0 : f32} : tensor<f32>
  %b = "onnx.Dim"(%x) {axis = 0 : si64} : (tensor<{b}x1x8xf32>) -> tensor<1xi64>
  %shape = "onnx.Concat"(%b, %heads) {axis = 0 : si64} : (tensor<1xi64>, tensor<2xi64>) -> tensor<3xi64>
  %0 = "onnx.SqueezeV11"(%x) {axes = [1]} : (tensor<{b}x1x8xf32>) -> tensor<*xf32>
  %1 = onnx.Add %0, %0 : tensor<*xf32>
  %2 = onnx.Mul %1, %six : (tensor<*xf32>, tensor<f32>) -> tensor<*xf32>
  %3 = "onnx.Clip"(%2, %none, %six) : (tensor<*xf32>, none, tensor<f32>) -> tensor<*xf32>
  %4 = "onnx.Reshape"(%3, %shape) : (tensor<*xf32>, tensor<3xi64>) -> tensor<*xf32>
  %5 = "onnx.Cast"(%4) {to = f16} : (tensor<*xf32>) -> tensor<*xf16>
  onnx.Return %5 : tensor<*xf16>
}
"onnx.EntryPoint"() {func = @main_graph} : () -> ()

// -----

// CHECK: @imported({{.*}}) -> (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3],si64>)
func.func @imported(%x: !torch.vtensor<[1,6],f32>) -> (!torch.vtensor, !torch.vtensor)
    attributes {torch.onnx_meta.opset_version = 11 : si64} {
  %none = torch.constant.none
  %s = torch.operator "onnx.Constant"() {torch.onnx.value = dense_resource<s> : tensor<2xsi64>}
      : () -> !torch.vtensor<[2],si64>
  %0 = torch.operator "onnx.Clip"(%x, %none) : (!torch.vtensor<[1,6],f32>, !torch.none) -> !torch.vtensor
  %1 = torch.operator "onnx.Reshape"(%0, %s) : (!torch.vtensor, !torch.vtensor<[2],si64>) -> !torch.vtensor
  %2 = torch.operator "onnx.ArgMax"(%1) {torch.onnx.keepdims = 0 : si64} : (!torch.vtensor) -> !torch.vtensor
  return %1, %2 : !torch.vtensor, !torch.vtensor
}

{-#
  dialect_resources: {builtin: {s: "0x080000000200000000000000FFFFFFFFFFFFFFFF"}}
#-}

// -----

// The importer puts the `else` branch first. No run takes it here.
// CHECK: @branch({{.*}}) -> !torch.vtensor<[4],f32>
func.func @branch(%x: !torch.vtensor<[4],f32>) -> !torch.vtensor {
  %c = torch.operator "onnx.Constant"() {torch.onnx.value = dense<true> : tensor<1xi1>}
      : () -> !torch.vtensor<[1],i1>
  %y = torch.operator "onnx.If"(%c) : (!torch.vtensor<[1],i1>) -> !torch.vtensor {
    %0 = torch.operator "onnx.Det"(%x) : (!torch.vtensor<[4],f32>) -> !torch.vtensor
    torch.operator_terminator %0 : !torch.vtensor
  }, {
    torch.operator_terminator %x : !torch.vtensor<[4],f32>
  }
  return %y : !torch.vtensor
}
