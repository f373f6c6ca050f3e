// RUN: infimum shapes %s | FileCheck %s

// A transfer that is marked in_bounds needs room, and a write keeps the tensor's sizes.
// CHECK-LABEL: @write
// CHECK-SAME: -> tensor<{n}xf32>
// CHECK-NEXT: n >= 6
func.func @write(%t: tensor<{n}xf32>, %v: vector<4xf32>) -> tensor<?xf32> {
  %two = arith.constant 2 : index
  %loose = tensor.cast %t : tensor<{n}xf32> to tensor<?xf32>
  %0 = vector.transfer_write %v, %loose[%two] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  return %0 : tensor<?xf32>
}

// Under a mask it needs none.
// CHECK-LABEL: @masked
// CHECK-SAME: -> tensor<2xf32>
func.func @masked(%t: tensor<2xf32>, %v: vector<4xf32>, %k: vector<4xi1>) -> tensor<?xf32> {
  %zero = arith.constant 0 : index
  %loose = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  %0 = vector.mask %k {
    vector.transfer_write %v, %loose[%zero] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  } : vector<4xi1> -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @scatter
// CHECK-SAME: -> tensor<{n}xf32>
func.func @scatter(%t: tensor<{n}xf32>, %i: index, %at: vector<4xi32>, %k: vector<4xi1>,
                   %v: vector<4xf32>) -> tensor<?xf32> {
  %loose = tensor.cast %t : tensor<{n}xf32> to tensor<?xf32>
  %0 = vector.scatter %loose[%i][%at], %k, %v
    : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @sizes
// CHECK-SAME: -> tensor<{n}xf32>
func.func @sizes(%t: tensor<{n}xf32>, %i: index) -> tensor<?xf32> {
  %zero = arith.constant 0 : index
  %n = tensor.dim %t, %zero : tensor<{n}xf32>
  %both = vector.from_elements %i, %n : vector<2xindex>
  %size = vector.extract %both[1] : index from vector<2xindex>
  %0 = tensor.empty(%size) : tensor<?xf32>
  return %0 : tensor<?xf32>
}
