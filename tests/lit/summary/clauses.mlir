// `costs` and `runs` in a user's dialect.

// RUN: infimum summary %s --dialect %S/clauses.inf --entry counted | FileCheck %s
// CHECK: Multiply-adds 3*n*n*n + 26*n{{$}}
// CHECK-NEXT: Peak bytes 8*n*n + 25*n + 104{{$}}
func.func @counted(%x: tensor<{n}x{n}xf32>, %a: tensor<2x3xf32>, %b: tensor<4x5xf32>, %c: tensor<{n}x100x!toy.trit>) {
  %three = arith.constant 3 : index
  "toy.repeat"(%three) ({
    %y = "toy.square"(%x) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  }) : (index) -> ()
  "toy.layers"(%x, %a, %b) : (tensor<?x?xf32>, tensor<2x3xf32>, tensor<4x5xf32>) -> ()
  return
}

// RUN: infimum summary %s --dialect %S/clauses.inf --entry undecided --json | FileCheck %s --check-prefix=OPEN
// OPEN: "multiply_adds": null, "multiply_adds_at_least": "0"
// OPEN: "reason": "the cost of 'toy.sparse' is not known"
// RUN: infimum summary %s --dialect %S/clauses.inf --entry undecided --size n=9 | grep -q 'Multiply-adds  9$'
func.func @undecided(%x: tensor<{n}xf32>) {
  "toy.sparse"(%x) : (tensor<?xf32>) -> ()
  return
}

// Only a summary evaluates a cost.
// RUN: infimum check %s --dialect %S/clauses.inf
// RUN: exits 1 infimum summary %s --dialect %S/clauses.inf --entry mistaken 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: clauses.inf:{{.*}} error[definition]: the rule of 'toy.wrong' cannot run: many is not an integer
func.func @mistaken(%x: tensor<4xf32>) {
  "toy.wrong"(%x) : (tensor<4xf32>) -> ()
  return
}

// RUN: exits 1 infimum summary %s --dialect %S/clauses.inf 2>&1 | grep -q 'there is no @main to sum up'
