// RUN: infimum print %s | infimum print --generic - | infimum print - | FileCheck %s
// RUN: infimum print --generic %s | FileCheck %s --check-prefix TYPES

#swap = affine_map<(a, b) -> (b, a)>
#matvec = {
  indexing_maps = [affine_map<(a, b) -> (a, b)>, affine_map<(a, b) -> (b)>, affine_map<(a, b) -> (a)>],
  iterator_types = ["parallel", "reduction"]
}

func.func @products(%f: f32, %u: vector<2xf32>, %v: vector<4xf32>, %s: vector<[4]xf32>, %w: vector<2x4xf32>) {
  // CHECK: iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg4, %arg2, %arg1 {note} : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  %0 = vector.contract #matvec %w, %v, %u {note} : vector<2x4xf32>, vector<4xf32>, vector<2xf32> into vector<2xf32>
  // CHECK: vector.outerproduct %arg1, %arg3 {kind = #vector.kind<mul>} : vector<2xf32>, vector<[4]xf32>
  // TYPES: "vector.outerproduct"{{.*}} -> vector<2x[4]xf32>
  %1 = vector.outerproduct %u, %s {kind = #vector.kind<mul>} : vector<2xf32>, vector<[4]xf32>
  // CHECK: vector.outerproduct %arg1, %arg0, %arg1 : vector<2xf32>, f32
  %2 = vector.outerproduct %u, %f, %u : vector<2xf32>, f32
  // Custom syntax would not give this result.
  // CHECK: "vector.outerproduct"
  %3 = "vector.outerproduct"(%v, %f) : (vector<4xf32>, f32) -> vector<[4]xf32>
  // TYPES: "vector.to_elements"{{.*}} -> (f32, f32)
  %4:2 = vector.to_elements %u : vector<2xf32>
  // TYPES: "vector.shuffle"{{.*}} -> vector<3xf32>
  %5 = vector.shuffle %u, %v [5, -1, 0] : vector<2xf32>, vector<4xf32>
  // CHECK: vector.print %arg0 : f32 punctuation <comma>
  vector.print %f : f32 punctuation <comma>
  return
}

func.func @transfers(%i: index, %f: f32, %m: memref<?x8xf32>, %t: tensor<?x8xf32>, %k: vector<[4]x2xi1>, %row: vector<4xi1>) {
  // CHECK: vector.transfer_read %arg2[%arg0, %arg0], %arg1, %arg4 {permutation_map = #{{.+}}} : memref<?x8xf32>, vector<2x[4]xf32>
  %0 = vector.transfer_read %m[%i, %i], %f, %k {permutation_map = #swap} : memref<?x8xf32>, vector<2x[4]xf32>
  // CHECK: vector.transfer_write %0, %arg3[%arg0, %arg0] {in_bounds = [true, false]} : vector<2x[4]xf32>, tensor<?x8xf32>
  // TYPES: "vector.transfer_write"{{.*}} -> tensor<?x8xf32>
  %1 = vector.transfer_write %0, %t[%i, %i] {in_bounds = [true, false]} : vector<2x[4]xf32>, tensor<?x8xf32>
  %all = vector.broadcast %f : f32 to vector<4xf32>
  // CHECK: vector.mask %arg5, %2 { vector.transfer_read %arg2[%arg0, %arg0], %arg1 : memref<?x8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  // TYPES: "vector.yield"(%{{.+}}) : (vector<4xf32>) -> ()
  %2 = vector.mask %row, %all { vector.transfer_read %m[%i, %i], %f : memref<?x8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  // CHECK: vector.mask %arg5 { vector.yield } : vector<4xi1>
  vector.mask %row { } : vector<4xi1>
  return
}
