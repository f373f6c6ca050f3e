// RUN: infimum refine --split-input-file --allow-unregistered-dialect --arg 0='tensor<4xf32>' %s > %t
// RUN: FileCheck %s < %t
// RUN: infimum check --split-input-file %t

// Operands are cast back to their written types, and results keep theirs.
// CHECK-LABEL: @main(%x: tensor<4xf32>) -> tensor<?xf32>
// CHECK-NEXT: %a = math.tanh %x : tensor<4xf32>
// CHECK-NEXT: %[[A:.*]] = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %b = npu.copy %[[A]] to "sram" : tensor<?xf32> loc(#loc)
// CHECK-NEXT: npu.outline(%[[A]]) = (%[[A]]: tensor<?xf32>) {
// CHECK-NEXT: math.exp %[[A]] : tensor<?xf32>
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %a = math.tanh %x : tensor<?xf32>
  %b = npu.copy %a to "sram" : tensor<?xf32> loc("copy")
  npu.outline(%a) = (%a: tensor<?xf32>) {
    %c = math.exp %a : tensor<?xf32>
  }
  return %b : tensor<?xf32>
}

// -----

// It may stop the run, so what follows it says nothing of the values before it.
// CHECK-LABEL: @main
// CHECK: %n = tensor.dim %y, %c0 : tensor<?xf32>
// CHECK-NEXT: %ok = npu.expect %n
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = npu.make
  %c0 = arith.constant 0 : index
  %n = tensor.dim %y, %c0 : tensor<?xf32>
  %ok = npu.expect %n
  %s = arith.addf %x, %y : tensor<?xf32>
  return %s : tensor<?xf32>
}

// -----

// A function that it mentions stays as it is written, wherever that stands.
// CHECK-LABEL: func.func private @helper(%x: tensor<?xf32>) -> tensor<?xf32>
// CHECK: func.func private @helper_1(%x: tensor<4xf32>) -> tensor<4xf32>
// CHECK: func.func private @inner
// CHECK: func.func @exported(%x: tensor<2xf32>) -> tensor<?xf32>
func.func private @helper(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
npu.library @lib {
  func.func private @inner() {
    return
  }
  builtin.module {
    func.func @exported(%x: tensor<2xf32>) -> tensor<?xf32> {
      %y = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
      return %y : tensor<?xf32>
    }
  }
}
func.func @main(%x: tensor<?xf32>) {
  %y = call @helper(%x) : (tensor<?xf32>) -> tensor<?xf32>
  npu.spawn @helper, @lib::@inner(%y)
  return
}

// -----

// Each copy of a function has the text. A new name is none that the text has.
// CHECK-LABEL: func.func private @f(%x: tensor<4xf32>)
// CHECK-NEXT: %1 = tensor.cast %x
// CHECK-NEXT: npu.each @body(%0) %1 -1
// CHECK: func.func private @f_1(%x: tensor<2xf32>)
// CHECK: npu.each @body(%0) %1 -1
// CHECK: weights: "0x040000000000803F"
func.func private @f(%x: tensor<?xf32>) {
  npu.each @body(%0) %x -1
  return
}
func.func @main(%x: tensor<?xf32>, %y: tensor<2xf32>) {
  %z = tensor.cast %y : tensor<2xf32> to tensor<?xf32>
  call @f(%x) : (tensor<?xf32>) -> ()
  call @f(%z) : (tensor<?xf32>) -> ()
  npu.load dense_resource<weights> : tensor<1xf32>
  return
}
{-# dialect_resources: {builtin: {weights: "0x040000000000803F"}} #-}
