// What only a run would show.
// RUN: not infimum check --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error[
// RUN: infimum check --local --split-input-file %s

func.func @full(%buffer: memref<?xf32>, %item: f32) {
  %c0 = arith.constant 0 : index
  %used = memref.dim %buffer, %c0 : memref<?xf32>
  %0:2 = sparse_tensor.push_back %used, %buffer, %item : index, memref<?xf32>, f32
  // CHECK: :[[@LINE+1]]:{{.*}}its buffer has no room
  %1:2 = sparse_tensor.push_back inbounds %used, %buffer, %item : index, memref<?xf32>, f32
  return
}
