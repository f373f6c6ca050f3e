// What only a run would show.
// RUN: not infimum check --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error[
// RUN: infimum check --local --split-input-file %s

func.func @masked(%m: memref<6xf32>, %v: vector<4xf32>, %any: vector<4xi1>) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %two = vector.constant_mask [2] : vector<4xi1>
  %three = vector.create_mask %c3 : vector<4xi1>
  vector.maskedstore %m[%c4], %any, %v : memref<6xf32>, vector<4xi1>, vector<4xf32>
  vector.maskedstore %m[%c4], %two, %v : memref<6xf32>, vector<4xi1>, vector<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}out of bounds in a lane that its mask selects
  vector.maskedstore %m[%c4], %three, %v : memref<6xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

func.func @compressed(%m: memref<2xf32>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %odd = arith.constant dense<[false, true, false, true]> : vector<4xi1>
  vector.compressstore %m[%c0], %odd, %v : memref<2xf32>, vector<4xi1>, vector<4xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}out of bounds in a lane that its mask selects
  vector.compressstore %m[%c1], %odd, %v : memref<2xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

func.func @gather(%m: memref<6xf32>, %v: vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<[5, 6]> : vector<2xi32>
  %first = vector.constant_mask [1] : vector<2xi1>
  %both = vector.constant_mask [2] : vector<2xi1>
  %0 = vector.gather %m[%c0][%at], %first, %v
    : memref<6xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}out of bounds in a lane that its mask selects
  %1 = vector.gather %m[%c0][%at], %both, %v
    : memref<6xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return
}

// -----

func.func @masked_again(%t: tensor<6xf32>, %v: vector<2xf32>, %outer: vector<2xi1>) {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<[5, 6]> : vector<2xi32>
  %both = vector.constant_mask [2] : vector<2xi1>
  %0 = vector.mask %outer {
    vector.gather %t[%c0][%at], %both, %v
      : tensor<6xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  } : vector<2xi1> -> vector<2xf32>
  return
}

// -----

func.func @scatter(%m: memref<6xf32>, %v: vector<3xf32>) {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<[1, 2, 1]> : vector<3xi32>
  %two = vector.constant_mask [2] : vector<3xi1>
  %all = vector.constant_mask [3] : vector<3xi1>
  vector.scatter %m[%c0][%at], %two, %v : memref<6xf32>, vector<3xi32>, vector<3xi1>, vector<3xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}writes one element from two lanes
  vector.scatter %m[%c0][%at], %all, %v : memref<6xf32>, vector<3xi32>, vector<3xi1>, vector<3xf32>
  return
}
