// RUN: infimum shapes %s | FileCheck %s

// CHECK: @one_size_grows({{.*}}) -> tensor<?x{m}xf32>
func.func @one_size_grows(%x: tensor<{n}x{m}xf32>, %trips: index) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = tensor.cast %x : tensor<{n}x{m}xf32> to tensor<?x?xf32>
  %last = scf.for %i = %c0 to %trips step %c1 iter_args(%a = %first) -> tensor<?x?xf32> {
    %b = tensor.concat dim(0) %a, %a : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
    scf.yield %b : tensor<?x?xf32>
  }
  return %last : tensor<?x?xf32>
}

// What the body needs is no requirement, and what it gives is not the result.
// CHECK-NEXT: @may_not_run({{.*}}) -> tensor<?xf32>
func.func @may_not_run(%x: tensor<?xf32>, %trips: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %trips step %c1 iter_args(%a = %x) -> tensor<?xf32> {
    %four = tensor.cast %x : tensor<?xf32> to tensor<4xf32>
    %b = tensor.empty(%c1) : tensor<?xf32>
    scf.yield %b : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}

// CHECK-NEXT: @runs_at_least_once({{.*}}) -> tensor<1xf32>
func.func @runs_at_least_once(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %last = scf.for %i = %c0 to %c5 step %c1 iter_args(%a = %x) -> tensor<?xf32> {
    %b = tensor.empty(%c1) : tensor<?xf32>
    scf.yield %b : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}

// The change takes three trips to come round.
// CHECK-NEXT: @rotates({{.*}}) -> tensor<?xf32>
func.func @rotates(%go: i1) -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  cf.br ^loop(%c2, %c2, %c2 : index, index, index)
^loop(%a: index, %b: index, %c: index):
  cf.cond_br %go, ^loop(%b, %c, %c3 : index, index, index), ^done
^done:
  %result = tensor.empty(%a) : tensor<?xf32>
  return %result : tensor<?xf32>
}

// CHECK-NEXT: @two_ways_in({{.*}}) -> (tensor<?xf32>, tensor<2xf32>)
func.func @two_ways_in(%p: i1, %q: i1) -> (tensor<?xf32>, tensor<?xf32>) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  cf.cond_br %p, ^left(%c2 : index), ^right(%c3 : index)
^left(%a: index):
  cf.cond_br %q, ^right(%a : index), ^done
^right(%b: index):
  cf.br ^left(%b : index)
^done:
  %carried = tensor.empty(%a) : tensor<?xf32>
  %outer = tensor.empty(%c2) : tensor<?xf32>
  return %carried, %outer : tensor<?xf32>, tensor<?xf32>
}
