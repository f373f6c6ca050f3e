func.func @main(%x: tensor<?xf32>, %other: tensor<?xf32>) -> tensor<?xf32> {
  %a = stablehlo.abs %x : tensor<?xf32>
  %aside = stablehlo.negate %other : tensor<?xf32>
  return %a : tensor<?xf32>
}

// RUN: infimum explain %s 2 --arg '0=tensor<7xf32>' > %t && FileCheck %s < %t
// RUN: infimum explain %s @main:%%a --arg '0=tensor<7xf32>' | diff - %t
// CHECK: explain.mlir:2:{{[0-9]+}}: note: {{.*}}tensor<7xf32>
// CHECK: explain.mlir:1:{{[0-9]+}}: note:

// RUN: infimum explain %s 2 --diagnostics=json | python3 -m json.tool | grep '"severity": "note"'

// RUN: infimum explain %s 2 --arg '0=tensor<7xf32>' --dot \
// RUN:   | FileCheck %s --check-prefix=DOT --implicit-check-not=stablehlo.negate
// DOT: %x : tensor<7xf32>
// DOT: 2: stablehlo.abs
// DOT: n1 -> n2;

// A line's block arguments are explained only if it has no results.
// RUN: echo 'func.func @f(%%x: i8) { %%y = arith.addi %%x, %%x : i8 return }' \
// RUN:   | infimum explain - 1 | head -1 | grep -F %%y

// RUN: exits 2 infimum explain %s @main:a 2>&1 | grep -F 'is not a line number, @FUNCTION'
// RUN: exits 1 infimum explain %s 4 2>&1 | grep -F 'no value is defined on line 4'
// RUN: exits 1 infimum explain %s @main:%%b 2>&1 | grep -F '@main has no value %%b'
// RUN: exits 1 infimum explain %s @mian:%%a 2>&1 | grep -F 'there is no function @mian'
