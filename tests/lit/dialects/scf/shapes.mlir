// RUN: infimum shapes --values %s | FileCheck %s

// CHECK-LABEL: @no_trips
// CHECK-SAME: -> tensor<3xf32>
func.func @no_trips(%step: index) -> tensor<?xf32> {
  %three = arith.constant 3 : index
  %nine = arith.constant 9 : index
  %n = scf.for %i = %nine to %three step %step iter_args(%a = %three) -> (index) {
    scf.yield %nine : index
  }
  %0 = tensor.empty(%n) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// The step divides the extent, so the last tile is whole too.
// CHECK-LABEL: @tiles
// CHECK: %tile{{.*}}tensor<32xf32>
func.func @tiles() {
  %zero = arith.constant 0 : index
  %step = arith.constant 32 : index
  %end = arith.constant 128 : index
  scf.for %i = %zero to %end step %step {
    %left = arith.subi %end, %i : index
    %size = arith.minsi %left, %step : index
    %tile = tensor.empty(%size) : tensor<?xf32>
  }
  return
}

// CHECK-LABEL: @chosen
// CHECK-SAME: -> tensor<2x2x5xf32>
func.func @chosen() -> tensor<?x?x?xf32> {
  %false = arith.constant false
  %two = arith.constant 2 : index
  %five = arith.constant 5 : index
  %a = scf.index_switch %five -> index
  case 5 { scf.yield %two : index }
  default { scf.yield %five : index }
  %b = scf.while (%x = %two) : (index) -> index {
    scf.condition(%false) %x : index
  } do {
  ^bb0(%x: index):
    scf.yield %five : index
  }
  %c = scf.if %false -> (index) { scf.yield %two : index } else { scf.yield %five : index }
  %0 = tensor.empty(%a, %b, %c) : tensor<?x?x?xf32>
  return %0 : tensor<?x?x?xf32>
}

// A shared output keeps its shape, but its elements are written over.
// CHECK-LABEL: @shared
// CHECK-SAME: -> (tensor<2xindex>, tensor<{{[?{].*}}xf32>)
// CHECK: %out{{.*}}tensor<2xindex>
func.func @shared(%part: tensor<1xindex>) -> (tensor<?xindex>, tensor<?xf32>) {
  %zero = arith.constant 0 : index
  %fours = arith.constant dense<4> : tensor<2xindex>
  %init = tensor.cast %fours : tensor<2xindex> to tensor<?xindex>
  %0 = scf.forall (%i) in (2) shared_outs(%out = %init) -> (tensor<?xindex>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1]
        : tensor<1xindex> into tensor<?xindex>
    }
  }
  %n = tensor.extract %0[%zero] : tensor<?xindex>
  %1 = tensor.empty(%n) : tensor<?xf32>
  return %0, %1 : tensor<?xindex>, tensor<?xf32>
}

// CHECK-LABEL: @reduced
// CHECK-SAME: -> tensor<1x{{[?{].*}}xf32>
func.func @reduced() -> tensor<?x?xf32> {
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  %a = scf.parallel (%i) = (%four) to (%four) step (%one) init (%one) -> index {
    scf.reduce(%i : index) { ^bb0(%x: index, %y: index): scf.reduce.return %y : index }
  }
  %b = scf.parallel (%i) = (%one) to (%four) step (%one) init (%one) -> index {
    scf.reduce(%i : index) { ^bb0(%x: index, %y: index): scf.reduce.return %y : index }
  }
  %0 = tensor.empty(%a, %b) : tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// The variable may pass 2^31, and is then negative to a signed comparison.
// CHECK-LABEL: @unsigned_from_a_size
// CHECK: %signs{{.*}} tensor<?xf32>
func.func @unsigned_from_a_size(%x: tensor<?xf32>) {
  %first = arith.constant 0 : index
  %size = tensor.dim %x, %first : tensor<?xf32>
  %lower = arith.index_cast %size : index to i32
  %upper = arith.constant 2147483650 : i32
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  scf.for unsigned %i = %lower to %upper step %one : i32 {
    %negative = arith.cmpi slt, %i, %zero : i32
    %count = arith.index_castui %negative : i1 to index
    %signs = tensor.empty(%count) : tensor<?xf32>
  }
  return
}
