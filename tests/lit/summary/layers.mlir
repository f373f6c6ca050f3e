// Layers: their names, their folding, and finding them.

// RUN: infimum summary %s --depth 2 | FileCheck %s --match-full-lines
// CHECK:      Layer Output Multiply-adds
// CHECK-NEXT: block0 (2 times) f32[n, 4] 16*n
// CHECK-NEXT:   dense f32[n, 4] 16*n
// CHECK-NEXT:   tanh f32[n, 4]
// CHECK-NEXT: 2 times, up to model.py:84:
// CHECK-NEXT: | model.py:81 f32[n, 4] 16*n
// CHECK-NEXT: | model.py:82 f32[n, 4]
// CHECK-NEXT: head/out f32[n, 4]
// CHECK-NEXT: %9 stablehlo.abs f32[n, 4]

// RUN: infimum summary %s --depth 1 --size n=1000 | FileCheck %s --check-prefix=SIZED
// SIZED:      block0 (2 times) f32[1000, 4] 16.0 k
// SIZED-NEXT: 2 times
// SIZED:      Multiply-adds 64.0 k (64000)

// RUN: infimum summary %s --json > %t.json
// RUN: python3 -m json.tool --compact %t.json | FileCheck %s --check-prefix=JSON
// JSON:      "sizes":["n"],"inputs":[{"name":"x","type":"tensor<{n}x4xf32>",
// JSON-SAME: "outputs":[{"name":"logits",
// JSON-SAME: "requires":[],"multiply_adds":"64*n","peak_bytes":"48*n + 64","uncounted":[],
// JSON-SAME: "layers":[{"name":"block0","outputs":[{"name":"%1",
// JSON-SAME: "multiply_adds":"16*n","layers":[{"name":"dense","op":"stablehlo.dot",
// JSON-SAME: {"name":"block1",

// RUN: infimum explain %s block1/dense | FileCheck %s --check-prefix=NAME
// NAME: note: %2 is tensor<{n}x4xf32>
// RUN: infimum explain %s block1.dense | FileCheck %s --check-prefix=NAME
// RUN: infimum explain %s block0 | grep -q '%1 is'
// RUN: infimum explain %s head | grep -q '%8 is'
// RUN: infimum explain %s head/out/exp | grep -q '%8 is'
// RUN: infimum explain %s model.py:83 | grep -q '%6 is'
// RUN: infimum explain %s main.py:7 | grep -q '%7 is'
// RUN: exits 1 infimum explain %s odel.py:83
// RUN: exits 1 infimum explain %s lock0 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: error[undefined]: 'lock0' names no layer, input or source line

func.func @main(%x: tensor<{n}x4xf32>, %w: tensor<4x4xf32>) -> (tensor<?x4xf32> {jax.result_info = "logits"}) {
  %0 = stablehlo.dot %x, %w : (tensor<?x4xf32>, tensor<4x4xf32>) -> tensor<?x4xf32> loc("jit(f)/block0/dense/dot")
  %1 = stablehlo.tanh %0 : tensor<?x4xf32> loc("jit(f)/jvp(block0)/tanh")
  %2 = stablehlo.dot %1, %w : (tensor<?x4xf32>, tensor<4x4xf32>) -> tensor<?x4xf32> loc("/block1/dense/dot;other/add")
  %3 = stablehlo.tanh %2 : tensor<?x4xf32> loc("tanh"("block1/"))
  %4 = stablehlo.dot %3, %w : (tensor<?x4xf32>, tensor<4x4xf32>) -> tensor<?x4xf32> loc("src/model.py":81:0)
  %5 = stablehlo.tanh %4 : tensor<?x4xf32> loc("src/model.py":82:0)
  %6 = stablehlo.dot %5, %w : (tensor<?x4xf32>, tensor<4x4xf32>) -> tensor<?x4xf32> loc("src/model.py":83:0)
  %7 = stablehlo.tanh %6 : tensor<?x4xf32> loc(callsite("src/model.py":84:0 at "main.py":7:0))
  %8 = stablehlo.exponential %7 : tensor<?x4xf32> loc("head/out/exp")
  %9 = stablehlo.abs %8 : tensor<?x4xf32>
  return %9 : tensor<?x4xf32>
}
