// Integers that pass through a structured op, and those that it counts with.
// RUN: infimum shapes %s | FileCheck %s
// RUN: infimum refine %s | infimum check -

#scalar = affine_map<() -> ()>
#each = affine_map<(i) -> (i)>

// CHECK: @rank_0({{.*}}) -> tensor<{x_dim0 + 2}xf32>
func.func @rank_0(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %two = arith.constant dense<2> : tensor<i64>
  %d = tensor.dim %x, %c0 : tensor<?xf32>
  %i = arith.index_cast %d : index to i64
  %t = tensor.from_elements %i : tensor<i64>
  %e = tensor.empty() : tensor<i64>
  %sum = linalg.generic {indexing_maps = [#scalar, #scalar, #scalar], iterator_types = []}
      ins(%t, %two : tensor<i64>, tensor<i64>) outs(%e : tensor<i64>) {
  ^bb0(%a: i64, %b: i64, %out: i64):
    %s = arith.addi %a, %b : i64
    linalg.yield %s : i64
  } -> tensor<i64>
  %v = tensor.extract %sum[] : tensor<i64>
  %n = arith.index_cast %v : i64 to index
  %y = tensor.empty(%n) : tensor<?xf32>
  return %y : tensor<?xf32>
}

// Two ops that differ only inside their bodies.
// CHECK: @one_element() -> (tensor<36xf32>, tensor<12xf32>, tensor<48xf32>)
func.func @one_element() -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %six = arith.constant dense<6> : tensor<1xi32>
  %e = tensor.empty() : tensor<1xi32>
  %0 = linalg.map { arith.muli } ins(%six, %six : tensor<1xi32>, tensor<1xi32>) outs(%e : tensor<1xi32>)
  %1 = linalg.map { arith.addi } ins(%six, %six : tensor<1xi32>, tensor<1xi32>) outs(%e : tensor<1xi32>)
  %2 = linalg.add ins(%0, %1 : tensor<1xi32>, tensor<1xi32>) outs(%e : tensor<1xi32>) -> tensor<1xi32>
  %a = func.call @sized(%0) : (tensor<1xi32>) -> tensor<?xf32>
  %b = func.call @sized(%1) : (tensor<1xi32>) -> tensor<?xf32>
  %c = func.call @sized(%2) : (tensor<1xi32>) -> tensor<?xf32>
  return %a, %b, %c : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// A body that runs twice, or perhaps never, does not give what it yields once.
// CHECK: @more_trips({{.*}}) -> (tensor<?xf32>, tensor<?xf32>)
func.func @more_trips(%open: tensor<?xi32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c5 = arith.constant 5 : i32
  %pair = arith.constant dense<3> : tensor<2xi32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %0 = linalg.generic {indexing_maps = [#each, affine_map<(i) -> (0)>], iterator_types = ["reduction"]}
      ins(%pair : tensor<2xi32>) outs(%one : tensor<1xi32>) {
  ^bb0(%a: i32, %out: i32):
    %s = arith.addi %a, %out : i32
    linalg.yield %s : i32
  } -> tensor<1xi32>
  %1 = linalg.generic {indexing_maps = [#each, affine_map<(i) -> (0)>], iterator_types = ["reduction"]}
      ins(%open : tensor<?xi32>) outs(%one : tensor<1xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %c5 : i32
  } -> tensor<1xi32>
  %a = func.call @sized(%0) : (tensor<1xi32>) -> tensor<?xf32>
  %b = func.call @sized(%1) : (tensor<1xi32>) -> tensor<?xf32>
  return %a, %b : tensor<?xf32>, tensor<?xf32>
}

func.func private @sized(%count: tensor<1xi32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %v = tensor.extract %count[%c0] : tensor<1xi32>
  %n = arith.index_cast %v : i32 to index
  %y = tensor.empty(%n) : tensor<?xf32>
  return %y : tensor<?xf32>
}
