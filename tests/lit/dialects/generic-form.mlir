// Valid ops that their custom syntax cannot say. Each must read back as it was.
//
// RUN: infimum print %s | FileCheck %s
// RUN: infimum print --generic %s -o %t
// RUN: infimum print %s | infimum print --generic - | diff %t -

!any = !infimum.unknown

// CHECK: @empty_lists(i32) attributes {arg_attrs = [{}], res_attrs = []}
"func.func"() <{sym_name = "empty_lists", sym_visibility = "private", function_type = (i32) -> (), arg_attrs = [{}], res_attrs = []}> ({}) : () -> ()

// CHECK: "func.func"() <{function_type = () -> (), sym_name = "typed" : i8
"func.func"() <{sym_name = "typed" : i8, sym_visibility = "private", function_type = () -> ()}> ({}) : () -> ()

// CHECK: "ml_program.global"
"ml_program.global"() <{sym_name = "weights", sym_visibility = "private" : i8, type = i32, is_mutable}> : () -> ()

// CHECK: "memref.global"
"memref.global"() <{sym_name = "buffer", type = !any}> : () -> ()

// CHECK: "tosa.variable"
"tosa.variable"() <{sym_name = "state", var_shape = dense<2> : tensor<1xindex>, type = tuple<>}> : () -> ()

// CHECK-LABEL: @scalars
func.func @scalars(%u: !any, %c: i1, %x: f32, %i: index, %f: (f32) -> f32) {
  // CHECK: "arith.select"
  %0 = "arith.select"(%c, %u, %x) : (i1, !any, f32) -> f32
  // CHECK: "func.call_indirect"
  %1 = "func.call_indirect"(%u, %x) : (!any, f32) -> f32
  // CHECK: "func.call_indirect"
  %2 = "func.call_indirect"(%f, %u) : ((f32) -> f32, !any) -> f32
  // CHECK: "affine.linearize_index"
  %3 = "affine.linearize_index"(%i) <{disjoint = true, static_basis = array<i64: 4>, operandSegmentSizes = array<i32: 1, 0>}> : (index) -> index
  // CHECK: "cf.switch"
  "cf.switch"(%u)[^next] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!any) -> ()
^next:
  return
}

// CHECK-LABEL: @loops
func.func @loops(%u: !any, %c: i1, %i: index, %t: tensor<4xf32>, %s: !shape.shape, %m: memref<1xi32>) {
  // CHECK: "scf.for"
  "scf.for"(%i, %u, %i) ({
  ^bb0(%k: index):
    scf.yield
  }) : (index, !any, index) -> ()
  // CHECK: "scf.for"
  %0 = "scf.for"(%i, %i, %i, %u) ({
  ^bb0(%k: index, %a: i1):
    scf.yield %a : i1
  }) : (index, index, index, !any) -> i1
  // CHECK: "scf.while"
  "scf.while"(%u) ({
  ^bb0(%a: i1):
    scf.condition(%a)
  }, {
    scf.yield %c : i1
  }) : (!any) -> ()
  // CHECK: "scf.parallel"
  "scf.parallel"(%i, %i, %i) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^bb0(%k: !any):
    scf.reduce
  }) : (index, index, index) -> ()
  // CHECK: "scf.forall"
  %1 = "scf.forall"(%t) <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>, operandSegmentSizes = array<i32: 0, 0, 0, 1>}> ({
  ^bb0(%k: index, %a: !any):
    scf.forall.in_parallel {}
  }) : (tensor<4xf32>) -> tensor<4xf32>
  // CHECK: "scf.forall"
  "scf.forall"(%i) <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: -9223372036854775807>, staticStep = array<i64: 1>, operandSegmentSizes = array<i32: 0, 1, 0, 0>}> ({
  ^bb0(%k: index):
    scf.forall.in_parallel {}
  }) : (index) -> ()
  // CHECK: "affine.for"
  %2 = "affine.for"(%u) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^bb0(%k: index, %a: i1):
    affine.yield %a : i1
  }) : (!any) -> i1
  // CHECK: "affine.parallel"
  "affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<1> : vector<1xi32>, upperBoundsMap = affine_map<() -> (4)>, upperBoundsGroups = dense<1> : tensor<1xi32>, reductions = [], steps = [1]}> ({
  ^bb0(%k: index):
    affine.yield
  }) : () -> ()
  // CHECK: "affine.dma_wait"
  "affine.dma_wait"(%m, %u) {tag_map = affine_map<() -> (0)>} : (memref<1xi32>, !any) -> ()
  // CHECK: "shape.reduce"
  %3 = "shape.reduce"(%s, %u) ({
  ^bb0(%k: index, %e: !shape.size, %a: i1):
    shape.yield %a : i1
  }) : (!shape.shape, !any) -> i1
  // CHECK: "sparse_tensor.iterate"
  "sparse_tensor.iterate"(%u) <{crdUsedLvls = 1 : i64}> ({
    "sparse_tensor.yield"() : () -> ()
  }) : (!any) -> ()
  return
}

// CHECK-LABEL: @structured
func.func @structured(%u: !any, %v: tensor<4xf32>, %s: tensor<f32>, %m: tensor<4x4xf32>) {
  // CHECK: "linalg.generic"
  "linalg.generic"() <{indexing_maps = [], iterator_types = [], operandSegmentSizes = array<i32: 0, 0>}> ({
    linalg.yield
  }) : () -> ()
  // The custom syntax would add the memoized maps.
  // CHECK: "linalg.dot"
  %0 = "linalg.dot"(%v, %v, %s) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %q = arith.addf %c, %p : f32
    linalg.yield %q : f32
  }) : (tensor<4xf32>, tensor<4xf32>, tensor<f32>) -> tensor<f32>
  // CHECK: "linalg.copy"
  %1 = "linalg.copy"(%u, %v) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }) : (!any, tensor<4xf32>) -> tensor<4xf32>
  // CHECK: "linalg.transpose"
  %2 = "linalg.transpose"(%m, %m) <{permutation = array<i64: 1, 0>}> ({
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }) : (tensor<4x4xf32>, tensor<4x4xf32>) -> !any
  return
}

// CHECK-LABEL: @vectors
func.func @vectors(%u: !any, %v: vector<2xf32>, %m: memref<8xf32>, %t: tensor<8xf32>, %i: index) {
  // CHECK: "vector.outerproduct"
  %0 = "vector.outerproduct"(%u, %v) : (!any, vector<2xf32>) -> vector<2x2xf32>
  // CHECK: "vector.to_elements"
  %1:2 = "vector.to_elements"(%v) : (vector<2xf32>) -> (f32, !any)
  // CHECK: "vector.transfer_read"
  %2 = "vector.transfer_read"(%m, %i, %u) <{permutation_map = affine_map<(d0) -> (d0)>, in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>}> : (memref<8xf32>, index, !any) -> vector<2xf32>
  // CHECK: "vector.transfer_write"
  %3 = "vector.transfer_write"(%v, %t, %i) <{permutation_map = affine_map<(d0) -> (d0)>, in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>}> : (vector<2xf32>, tensor<8xf32>, index) -> !any
  return
}

// CHECK-LABEL: @stablehlo
func.func @stablehlo(%u: !any, %x: tensor<1x4x1xf32>) {
  // CHECK: "stablehlo.optimization_barrier"
  %0 = "stablehlo.optimization_barrier"(%u) : (!any) -> tensor<f32>
  // CHECK: stablehlo.constant() <{value = #a.b : !infimum.unknown}> : () -> !infimum.unknown
  %1 = "stablehlo.constant"() <{value = #a.b : !any}> : () -> !any
  // CHECK: "stablehlo.convolution"
  %2 = "stablehlo.convolution"(%x, %x) <{dimension_numbers = #stablehlo.conv<[b, 0, f]x[i, 0, o]->[b, 0, f]>, feature_group_count = 1, batch_group_count = 1, padding = dense<0> : tensor<1x2xi64, "tiled">}> : (tensor<1x4x1xf32>, tensor<1x4x1xf32>) -> tensor<1x1x1xf32>
  return
}

// What follows an op must not be taken for a part that it lacks.
// CHECK-LABEL: @endings
func.func @endings(%i: index, %m: memref<index>) {
  // CHECK: vector.print punctuation <newline>
  "vector.print"() : () -> ()
  %0 = "shape.from_extents"() : () -> !shape.shape
  memref.store %i, %m[] : memref<index>
  scf.parallel (%k) = (%i) to (%i) step (%i) {
    // CHECK: "scf.reduce"() {a.b}
    "scf.reduce"() {a.b} : () -> ()
  }
  return
}

// A scale of a block is read as an f64, so it is written as one where less would be misread.
// CHECK: {{[{][{]}}5.9604644775390625E-8, 6.550400e+04, 5.000000e-01}}
func.func private @scales(tensor<1x3x!quant.uniform<i8:f16:{1:1}, {{5.9604644775390625e-8, 65504.0, 0.5}}>>)

// Storage and values both keep their signedness.
// CHECK-LABEL: @storage
func.func @storage() {
  // CHECK: tensor<ui8>}> : () -> tensor<!quant.uniform<ui8:f32
  %0 = stablehlo.constant() <{value = dense<3> : tensor<ui8>}> : () -> tensor<!quant.uniform<ui8:f32, 0.5>>
  // CHECK: tensor<si8>}> : () -> tensor<!quant.uniform<si8:f32
  %1 = "tosa.const"() <{values = dense<3> : tensor<si8>}> : () -> tensor<!quant.uniform<si8:f32, 0.5>>
  return
}
