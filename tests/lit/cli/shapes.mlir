// RUN: infimum shapes %s --arg 'tensor<{b}x4xf32>' --values | FileCheck %s
// RUN: infimum shapes %s --arg '0=tensor<{b}x4xf32>' --entry @main --json > %t.json
// RUN: python3 -m json.tool %t.json > /dev/null && FileCheck %s --check-prefix=JSON < %t.json
// RUN: printf '\357\273\277[\r\n"tensor<{b}x4xf32>"\r\n]' > %t.args
// RUN: infimum shapes %s --args-file %t.args --json | diff - %t.json
// RUN: infimum shapes %s --args-file %t.args --arg '0=tensor<2x4xf32>' | grep -F -- '-> tensor<2x4xf32>'
// RUN: infimum shapes %s --args-file %t.args --dot | FileCheck %s --check-prefix=DOT

// Arguments that can be read but do not fit are errors of the input.
// RUN: exits 1 infimum shapes %s --arg 'tensor<2x5xf32>' 2>&1 | grep -F 'error['
// RUN: exits 1 infimum shapes %s --arg 'tensor<2x4xf32>' --arg i8 2>&1 | grep -F 'error[argument]'
// RUN: exits 1 infimum shapes %s --entry absent 2>&1 | grep -F 'error[argument]'

// CHECK: @main(tensor<{b}x4xf32>) -> tensor<{b}x4xf32>
// JSON: {"name": "main", "line": [[#MAIN:]], "arguments": ["tensor<{b}x4xf32>"], "results": ["tensor<{b}x4xf32>"], "requires": []}
// DOT: label="@main";
func.func @main(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  // CHECK-NEXT: [[#@LINE-1]] %x : tensor<{b}x4xf32>
  // CHECK-NEXT: [[#@LINE+4]] %y : tensor<{b}x4xf32>
  // JSON: {"function": "main", "name": "%x", "line": [[#MAIN]], "argument": 0, "type": "tensor<{b}x4xf32>"}
  // JSON-NEXT: {"function": "main", "name": "%y", "line": [[#@LINE+2]], "result": 0, "type": "tensor<{b}x4xf32>"}
  // DOT: n2 [label="[[#@LINE+1]]: stablehlo.abs\l%y : tensor<{b}x4xf32>\l"];
  %y = stablehlo.abs %x : tensor<?x4xf32>
  // JSON-NEXT: "name": "%pair#0", "line": [[#@LINE+2]], "result": 0, "type": "f32"
  // JSON-NEXT: "name": "%pair#1", "line": [[#@LINE+1]], "result": 1, "type": "tensor<f32>"
  %pair:2 = "a.b"() : () -> (f32, tensor<f32>)
  // JSON-NEXT: "name": "%sum"
  // JSON-NOT: "function": "main"
  %sum = stablehlo.reduce(%y init: %pair#1) applies stablehlo.add across dimensions = [1]
      : (tensor<?x4xf32>, tensor<f32>) -> tensor<?xf32>
  return %y : tensor<?x4xf32>
}

// JSON: {"function": "a\"\\&\\xFF", "name": "%z"
// DOT: label="@a\"\\&amp;\\xFF";
func.func private @"a\22\5C&\FF"(%z: i8) {
  return
}

// DOT: n1 -> n2;
