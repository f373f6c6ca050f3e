// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%s: vector<[4]xf32>) {
  // expected-error @below {{can only stretch}}
  vector.broadcast %s : vector<[4]xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{a value for each of 2}}
  vector.from_elements %f : vector<2xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{expected a vector}}
  vector.to_elements %f : f32
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{a result for each element}}
  vector.to_elements %v : vector<4000000000xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{together with a value}}
  vector.print %f : f32 str "x"
  return
}

// -----

func.func @f(%i: index, %w: vector<2x4xf32>) {
  // expected-error @below {{out of bounds in dimension 1}}
  vector.extract %w[%i, 4] : f32 from vector<2x4xf32>
  return
}

// -----

func.func @f(%f: f32, %w: vector<2x4xf32>) {
  // expected-error @below {{one index for each dimension}}
  vector.insert %f, %w[0] : f32 into vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %s: vector<[4]xf32>) {
  // expected-error @below {{multiple of 4}}
  vector.scalable.insert %v, %s[2] : vector<4xf32> into vector<[4]xf32>
  return
}

// -----

func.func @f(%s: vector<[4]xf32>) {
  // expected-error @below {{since it is scalable}}
  vector.extract_strided_slice %s {offsets = [0], sizes = [2], strides = [1]}
    : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{out of bounds in dimension 1}}
  vector.insert_strided_slice %v, %w {offsets = [1, 1], strides = [1]}
    : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{no row 8}}
  vector.shuffle %v, %v [0, 8] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%s: vector<[4]xf32>) {
  // expected-error @below {{scalable dimensions}}
  vector.shape_cast %s : vector<[4]xf32> to vector<2x2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{number of bits}}
  vector.bitcast %v : vector<4xf32> to vector<4xi16>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{by xor}}
  vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @f(%f: f32, %v: vector<4xf32>) {
  // expected-error @below {{expected a vector with one dimension}}
  vector.outerproduct %f, %v : f32, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{must give the shape}}
  vector.contract {iterator_types = ["parallel", "reduction"], indexing_maps = [
    affine_map<(a, b) -> (a, b)>, affine_map<(a, b) -> (b)>, affine_map<(a, b) -> (a)>]}
    %w, %v, %v : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %f: f32, %m: memref<?x8xf32>) {
  // expected-error @below {{expected two types}}
  vector.transfer_read %m[%i, %i], %f : memref<?x8xf32>
  return
}

// -----

func.func @f(%i: index, %f: f32, %v: vector<4xf32>) {
  // expected-error @below {{expected a ranked tensor or memref}}
  vector.transfer_read %v[%i], %f : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %f: f32, %m: memref<?x8xf32>) {
  // expected-error @below {{expected a vector}}
  vector.transfer_read %m[%i, %i], %f : memref<?x8xf32>, f32
  return
}

// -----

func.func @f(%i: index, %f: f32, %m: memref<?x8xf32>) {
  // expected-error @below {{needs a permutation_map}}
  vector.transfer_read %m[%i, %i], %f : memref<?x8xf32>, vector<1x1x1xf32>
  return
}

// -----

func.func @f(%i: index, %v: vector<4xf32>, %k: vector<4xi1>, %m: memref<?x8xf32>) {
  // expected-error @below {{elements that are vectors}}
  vector.transfer_read %m[%i], %v, %k : memref<4xvector<4xf32>>, vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %f: f32, %k: vector<4xi1>, %m: memref<?x8xf32>) {
  // expected-error @below {{a result for each dimension}}
  vector.transfer_read %m[%i, %i], %f, %k {permutation_map = 1} : memref<?x8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %v: vector<4xf32>, %m: memref<?x8xf32>) {
  // expected-error @below {{cannot broadcast}}
  vector.transfer_write %v, %m[%i, %i] {permutation_map = affine_map<(a, b) -> (0)>}
    : vector<4xf32>, memref<?x8xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{all or none}}
  vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

func.func @f(%s: vector<[4]xf32>, %k: vector<4xi1>) {
  // expected-error @below {{needs a mask of type}}
  vector.mask %k { vector.reduction <add>, %s : vector<[4]xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%k: vector<4xi1>) {
  // expected-error @below {{cannot mask}}
  vector.mask %k { vector.step : vector<4xindex> } : vector<4xi1> -> vector<4xindex>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %k: vector<4xi1>) {
  // expected-error @below {{needs a result}}
  vector.mask %k, %v { } : vector<4xi1>
  return
}
