// The peak of live bytes, and what counts as a weight.

// RUN: infimum summary %s --split-input-file | FileCheck %s

// The input stays. %a dies at %b, so at most two others are live.
// CHECK: Peak bytes 12*n{{$}}
// CHECK-NEXT: an estimate
func.func @main(%x: tensor<{n}xf32>) -> tensor<?xf32> {
  %a = stablehlo.tanh %x : tensor<?xf32>
  %b = stablehlo.tanh %a : tensor<?xf32>
  %c = stablehlo.tanh %b : tensor<?xf32>
  return %c : tensor<?xf32>
}

// -----
// A use inside a region keeps %a alive, and a callee's values come on top of its caller's.
// CHECK: Peak bytes 16*n + 1{{$}}
func.func @main(%x: tensor<{n}xf32>, %which: tensor<i1>) -> tensor<?xf32> {
  %a = stablehlo.tanh %x : tensor<?xf32>
  %b = "stablehlo.if"(%which) ({
    %c = func.call @twice(%a) : (tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %c : tensor<?xf32>
  }, {
    stablehlo.return %x : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %b : tensor<?xf32>
}
func.func private @twice(%x: tensor<?xf32>) -> tensor<?xf32> {
  %a = stablehlo.tanh %x : tensor<?xf32>
  %b = stablehlo.tanh %a : tensor<?xf32>
  return %b : tensor<?xf32>
}

// -----
// Which moment is the peak depends on the sizes.
// CHECK: Peak bytes 8*m + 2*n{{$}}
// CHECK-NEXT: + the largest of
// CHECK-NEXT: 8*m{{$}}
// CHECK-NEXT: 2*n{{$}}
func.func @main(%x: tensor<{n}xbf16>, %y: tensor<{m}xcomplex<f32>>) {
  %a = stablehlo.tanh %x : tensor<?xbf16>
  %b = stablehlo.tanh %y : tensor<?xcomplex<f32>>
  return
}

// -----
// A list keeps its tensors alive.
// CHECK: Peak bytes 20*n{{$}}
func.func @main(%x: !torch.vtensor<[{n}],f32>) {
  %zero = torch.constant.int 0
  %a = torch.aten.tanh %x : !torch.vtensor<[?],f32> -> !torch.vtensor
  %b = torch.aten.relu %x : !torch.vtensor<[?],f32> -> !torch.vtensor
  %list = torch.prim.ListConstruct %a, %b : (!torch.vtensor, !torch.vtensor) -> !torch.list<vtensor>
  %c = torch.aten.cat %list, %zero : !torch.list<vtensor>, !torch.int -> !torch.vtensor
  return
}

// -----
// A view takes no room, and a global is a weight.
// CHECK: 1 weight: 100 elements in 400 B
// CHECK: Peak bytes 800 B
memref.global @table : memref<100xf32> = dense<1.0>
func.func @main() {
  %a = memref.alloc() : memref<100xf32>
  %b = memref.cast %a : memref<100xf32> to memref<?xf32>
  return
}

// -----
// Static arguments are weights beside an open one, but wide integers are not. Nibbles are packed.
// CHECK: Inputs
// CHECK-NEXT: x f32[n]
// CHECK-NEXT: positions i32[100]
// CHECK-NEXT: 2 weights: 300 elements in 200 B
func.func @main(%x: tensor<{n}xf32>, %positions: tensor<100xi32>, %w: tensor<200xi4>,
                %q: tensor<100x!quant.uniform<i8:f32, 0.5>>) {
  return
}

// -----
// A model that has its weights as constants takes only inputs.
// CHECK: state f32[8]
// CHECK-NEXT: 1 weight: 16 elements in 64 B
func.func @main(%x: tensor<{n}xf32>, %state: tensor<8xf32>) {
  %w = stablehlo.constant dense<1.0> : tensor<4x4xf32>
  %shape = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  return
}

// -----
// CHECK: Peak bytes at least 4*n
// CHECK: Not counted
// CHECK-NEXT: in the peak: the size of a result of 'onnx.NonZero' is not known
// CHECK-NOT: onnx.Neg
func.func @main(%x: tensor<{n}xf32>) {
  %a = "onnx.NonZero"(%x) : (tensor<?xf32>) -> tensor<1x?xi64>
  %b = "onnx.Neg"(%a) : (tensor<1x?xi64>) -> tensor<1x?xi64>
  return
}

// -----
// Two nibbles share a byte, whatever their number.
// CHECK: Peak bytes 16*m + n_1{{$}}
// CHECK: n_1 = floordiv(n + 1, 2)
func.func @main(%x: tensor<{n}xi4>, %lanes: memref<{m}xvector<4xf32>>) {
  return
}

// -----
// A copy of a memref is no view.
// CHECK: Peak bytes 12*n{{$}}
func.func @main(%x: memref<{n}xf32>) {
  %a = bufferization.clone %x : memref<?xf32> to memref<?xf32>
  %b = func.call @copy(%a) : (memref<?xf32>) -> memref<?xf32>
  memref.copy %a, %b : memref<?xf32> to memref<?xf32>
  return
}
func.func private @copy(%x: memref<?xf32>) -> memref<?xf32> {
  %y = bufferization.clone %x : memref<?xf32> to memref<?xf32>
  return %y : memref<?xf32>
}
