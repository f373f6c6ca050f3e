// Calls, loops and branches. Each product here is 8 multiply-adds.

// RUN: infimum summary %s --split-input-file --allow-unregistered-dialect | FileCheck %s
// RUN: infimum summary %s --split-input-file --allow-unregistered-dialect --json > %t
// RUN: grep -q '"name": "npu/kernel", "count": 1' %t

// Each call counts, though both share one call context.
// CHECK: Multiply-adds 16{{$}}
func.func @main(%x: tensor<2x2xf32>) {
  %0 = func.call @square(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = func.call @square(%0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}
func.func private @square(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %y = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----
// CHECK: scf.for (runs: n)
// CHECK: Multiply-adds 24*n{{$}}
func.func @main(%x: tensor<2x2xf32>, %tokens: tensor<{n}xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %tokens, %c0 : tensor<?xf32>
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%y = %x) -> tensor<2x2xf32> {
    affine.for %j = 0 to 5 step 2 {
      %z = stablehlo.dot %y, %y : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    }
    scf.yield %y : tensor<2x2xf32>
  }
  return
}

// -----
// A counter that goes up by two.
// CHECK: Multiply-adds 8*t_1{{$}}
// CHECK: t_1 = floordiv(t + 1, 2)
func.func @main(%x: tensor<2x2xf32>, %tokens: tensor<{t}xf32>) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %t = stablehlo.get_dimension_size %tokens, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %loop:2 = stablehlo.while(%i = %zero, %y = %x) : tensor<i32>, tensor<2x2xf32>
  cond {
    %go = stablehlo.compare LT, %i, %t : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %two : tensor<i32>
    %z = stablehlo.dot %y, %y : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    stablehlo.return %next, %z : tensor<i32>, tensor<2x2xf32>
  }
  return
}

// -----
// One that goes down, and includes its bound.
// CHECK: Multiply-adds 8*t_1{{$}}
// CHECK: t_1 = floordiv(t, 2) + 1
func.func @main(%x: tensor<2x2xf32>, %tokens: tensor<{t}xf32>) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %t = stablehlo.get_dimension_size %tokens, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %loop:2 = stablehlo.while(%i = %t, %y = %x) : tensor<i32>, tensor<2x2xf32>
  cond {
    %go = stablehlo.compare GE, %i, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.subtract %i, %two : tensor<i32>
    %z = stablehlo.dot %y, %y : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    stablehlo.return %next, %z : tensor<i32>, tensor<2x2xf32>
  }
  return
}

// -----
// CHECK: Multiply-adds at least 0
// CHECK: Not counted
// CHECK-NEXT: it is not known how often 'stablehlo.while' runs its body (on line [[@LINE+5]])
func.func @main(%x: tensor<2x2xf32>, %tokens: tensor<{t}xf32>) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %t = stablehlo.get_dimension_size %tokens, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %loop:2 = stablehlo.while(%i = %two, %y = %x) : tensor<i32>, tensor<2x2xf32>
  cond {
    %go = stablehlo.compare LT, %i, %t : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.multiply %i, %two : tensor<i32>
    %z = stablehlo.dot %y, %y : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    stablehlo.return %next, %z : tensor<i32>, tensor<2x2xf32>
  }
  return
}

// -----
// The test runs once more than the body.
// CHECK: Multiply-adds 56{{$}}
func.func @main(%x: tensor<2x2xf32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %0 = scf.while (%i = %c0) : (i32) -> i32 {
    %y = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    %go = arith.cmpi slt, %i, %c3 : i32
    scf.condition(%go) %i : i32
  } do {
  ^bb0(%j: i32):
    %z = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  return
}

// -----
// A branch that is decided, two that cost the same, and one that depends on a size.
// CHECK: Multiply-adds 8*n_1 + 8{{$}}
// CHECK-NOT: Not counted
// CHECK: n_1 = min(max(n - 4, 0), 1)
func.func @main(%x: tensor<2x2xf32>, %which: i1, %tokens: tensor<{n}xf32>) {
  %never = arith.constant false
  scf.if %never {
    %y = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  }
  scf.if %which {
    %y = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  } else {
    %y = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  }
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %tokens, %c0 : tensor<?xf32>
  %long = arith.cmpi sgt, %n, %c4 : index
  scf.if %long {
    %y = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  }
  return
}

// -----
// Each of 4 devices has a piece.
// CHECK: Multiply-adds 32{{$}}
sdy.mesh @mesh = <["a"=4, "b"=2]>
func.func @main(%x: tensor<8x2xf32>) {
  %0 = sdy.manual_computation(%x) in_shardings=[<@mesh, [{"a"}, {}]>] out_shardings=[<@mesh, [{"a"}, {}]>]
       manual_axes={"a"} (%piece: tensor<2x2xf32>) {
    %y = stablehlo.dot %piece, %piece : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    sdy.return %y : tensor<2x2xf32>
  } : (tensor<8x2xf32>) -> tensor<8x2xf32>
  return
}

// -----
// CHECK: Multiply-adds at least 16
// CHECK: Not counted
// CHECK-NEXT: it is not known which branch 'scf.if' takes
// CHECK-NEXT: 'acme.kernel' has no rule (2 times, first on line
// CHECK-NEXT: 'func.call' calls a function without a body
// CHECK-NEXT: in the peak: 'func.call' is recursive
// CHECK-NEXT: in the multiply-adds: 'func.call' is recursive
// CHECK-NEXT: it is not known how often the block of 'stablehlo.dot' runs
func.func @main(%x: tensor<2x2xf32>, %which: i1) {
  %y = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  scf.if %which {
    %z = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  } else {
  }
  "acme.kernel"(%x) : (tensor<2x2xf32>) -> ()
  "acme.kernel"(%x) : (tensor<2x2xf32>) -> ()
  %0 = func.call @elsewhere(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  func.call @again(%x, %which) : (tensor<2x2xf32>, i1) -> ()
  cf.br ^loop
^loop:
  %w = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  cf.cond_br %which, ^loop, ^done
^done:
  return
}
func.func private @elsewhere(tensor<2x2xf32>) -> tensor<2x2xf32>
func.func private @again(%x: tensor<2x2xf32>, %which: i1) {
  %y = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  scf.if %which {
    func.call @again(%y, %which) : (tensor<2x2xf32>, i1) -> ()
  }
  return
}

// -----
// The regions of a branch are not repeats, and the cheapest is a lower bound.
// CHECK: stablehlo.case {{.*}} 8 + ?
// CHECK-NEXT: region 0 (runs: ?)
// CHECK: region 1 (runs: ?)
// CHECK: Multiply-adds at least 8{{$}}
func.func @main(%x: tensor<2x2xf32>, %which: tensor<i32>) {
  %0 = "stablehlo.case"(%which) ({
    %y = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    %z = stablehlo.dot %y, %y : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    stablehlo.return %z : tensor<2x2xf32>
  }, {
    %y = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    stablehlo.return %y : tensor<2x2xf32>
  }) : (tensor<i32>) -> tensor<2x2xf32>
  return
}

// -----
// Costs that are not known do not make layers alike.
// CHECK: scf.for (runs: ?)
// CHECK: scf.for (runs: ?)
// CHECK: %0 first
// CHECK-NEXT: %1 second
func.func @main(%x: tensor<2x2xf32>, %v: tensor<2xf32>, %n: index) {
  %k = "acme.count"() : () -> index
  scf.for %i = %n to %k step %n {
    %y = stablehlo.dot %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  }
  scf.for %i = %n to %k step %n {
    %y = stablehlo.dot %x, %v : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2xf32>
  }
  %0 = stablehlo.custom_call @first(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = stablehlo.custom_call @second(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----
// These have rules, but may do anything.
// CHECK: the cost of 'func.call_indirect' is not known
// CHECK-NEXT: the cost of 'tosa.custom' is not known (from 'npu/kernel')
func.func @main(%x: tensor<2x2xf32>, %f: (tensor<2x2xf32>) -> ()) {
  func.call_indirect %f(%x) : (tensor<2x2xf32>) -> ()
  %0 = tosa.custom %x {operator_name = "mm", domain_name = "acme", implementation_attrs = ""}
     : (tensor<2x2xf32>) -> tensor<2x2xf32> loc("npu/kernel")
  return
}
