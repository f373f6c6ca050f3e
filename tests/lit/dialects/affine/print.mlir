// RUN: infimum print --generic %s | infimum print - | FileCheck %s

// Maps that are written inline get no alias.
// CHECK: #map = affine_map<(d0)[s0] -> (d0 + s0, 8)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 floordiv 2)>
// CHECK-NEXT: #set =

#clipped = affine_map<(i)[n] -> (i + n, 8)>

// CHECK-LABEL: @control
func.func @control(%n: index, %x: f32) {
  // CHECK: affine.for %[[I:.+]] = -1 to %arg0 step 2 {
  affine.for %i = -1 to %n step 2 {
    // CHECK: affine.for %{{.+}} = 0 to min #map(%[[I]])[%arg0] iter_args(%{{.+}} = %arg1) -> (f32) {
    %0 = affine.for %j = 0 to min #clipped(%i)[%n] iter_args(%a = %x) -> f32 {
      affine.yield %a : f32
    // CHECK: } {note}
    } {note}
    // CHECK: %[[HALF:.+]] = affine.apply #map1(%[[I]])
    %1 = affine.apply affine_map<(i) -> (i floordiv 2)>(%i)
    // CHECK: affine.max #map(%[[I]])[%arg0]
    %2 = affine.max #clipped(%i, %n)
    // CHECK: affine.if #set(%[[HALF]]) -> f32 {
    %3 = affine.if affine_set<(i) : (i - 1 >= 0)>(%1) -> f32 {
      affine.yield %x : f32
    // CHECK: } else {
    } else {
      affine.yield %0 : f32
    }
    // CHECK: affine.parallel (%{{.+}}, %{{.+}}) = (max(%[[I]], 0), 0) to (symbol(%arg0), min(%[[I]] + 4, symbol(%arg0))) step (1, 2) reduce ("addf") -> (f32) {
    %4 = affine.parallel (%j, %k) = (max(%i, 0), 0) to (symbol(%n), min(%i + 4, symbol(%n)))
        step (1, 2) reduce ("addf") -> f32 {
      affine.yield %x : f32
    }
  }
  // CHECK: affine.parallel (%{{.+}}) = (0) to (4) {
  affine.parallel (%i) = (0) to (4) {}
  return
}

// CHECK-LABEL: @memory
func.func @memory(%m: memref<?x?xf32>, %tag: memref<1xi32>, %i: index, %n: index) {
  // CHECK: affine.load %arg0[%arg2 * 2, %arg2 + symbol(%arg3)] : memref<?x?xf32>
  %0 = affine.load %m[%i * 2, symbol(%n) + %i] : memref<?x?xf32>
  // CHECK: affine.store %0, %arg0[0, 1] : memref<?x?xf32>
  affine.store %0, %m[0, 1] : memref<?x?xf32>
  // CHECK: affine.vector_load %arg0[%arg2, 0] : memref<?x?xf32>, vector<4xf32>
  %1 = affine.vector_load %m[%i, 0] : memref<?x?xf32>, vector<4xf32>
  // CHECK: affine.vector_store %1, %arg0[%arg2, 4] : memref<?x?xf32>, vector<4xf32>
  affine.vector_store %1, %m[%i, 4] : memref<?x?xf32>, vector<4xf32>
  // CHECK: affine.prefetch %arg0[%arg2, 0], read, locality<2>, data : memref<?x?xf32>
  affine.prefetch %m[%i, 0], read, locality<2>, data : memref<?x?xf32>
  // CHECK: affine.dma_start %arg0[%arg2, 0], %arg0[0, %arg2], %arg1[0], %arg3 : memref<?x?xf32>, memref<?x?xf32>, memref<1xi32>
  affine.dma_start %m[%i, 0], %m[0, %i], %tag[0], %n : memref<?x?xf32>, memref<?x?xf32>, memref<1xi32>
  // CHECK: affine.dma_wait %arg1[0], %arg3 : memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

// Inline, these would be read back with other operands.
// CHECK-LABEL: @not_inline
func.func @not_inline(%m: memref<?x?xf32>, %i: index, %j: index) {
  // CHECK-COUNT-2: "affine.load"
  %0 = "affine.load"(%m, %i, %j) {map = affine_map<(a, b) -> (b, a)>}
    : (memref<?x?xf32>, index, index) -> f32
  %1 = "affine.load"(%m, %i, %i) {map = affine_map<(a, b) -> (a, b)>}
    : (memref<?x?xf32>, index, index) -> f32
  return
}

// CHECK-LABEL: @derived_operands
func.func @derived_operands(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %first = arith.constant 0 : index
    %buffer = memref.alloc(%n) : memref<?xf32>
    %size = memref.dim %buffer, %first : memref<?xf32>
    %twice = arith.addi %size, %n : index
    // CHECK: affine.delinearize_index %{{.+}} into (4, %arg1) : index, index
    %0:2 = affine.delinearize_index %i into (4, %n) : index, index
    // CHECK: affine.linearize_index disjoint [%{{.+}}, %{{.+}}] by (8) : index
    %1 = affine.linearize_index disjoint [%0#0, %0#1] by (8) : index
    // CHECK: affine.linearize_index [%{{.+}}] by (8) : index
    %2 = affine.linearize_index [%1] by (8) : index
    %3 = affine.load %m[%2 + symbol(%twice)] : memref<?xf32>
  }
  return
}
