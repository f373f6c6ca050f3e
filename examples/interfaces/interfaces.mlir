// RUN: infimum shapes --dialect %S/interfaces.inf --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s

// CHECK: @any_container{{.*}} -> (!buffer.array<{n}x6x!buffer.nibble>, memref<3xi8>)
func.func @any_container(%a: !buffer.array<{n}x6x!buffer.nibble>, %b: memref<3xi8>)
    -> (!buffer.array<*x!buffer.nibble>, memref<?xi8>) {
  %0 = buffer.count_ones %a
      : (!buffer.array<{n}x6x!buffer.nibble>) -> !buffer.array<*x!buffer.nibble>
  %1 = buffer.count_ones %b : (memref<3xi8>) -> memref<?xi8>
  return %0, %1 : !buffer.array<*x!buffer.nibble>, memref<?xi8>
}

// CHECK: @methods{{.*}} -> (!buffer.array<{3*n}xi8>, !buffer.array<20xi8>)
func.func @methods(%a: !buffer.array<{n}x6x!buffer.nibble>, %b: tensor<5xf32>)
    -> (!buffer.array<?xi8>, !buffer.array<?xi8>) {
  %0 = buffer.pack %a : (!buffer.array<{n}x6x!buffer.nibble>) -> !buffer.array<?xi8>
  %1 = buffer.pack %b : (tensor<5xf32>) -> !buffer.array<?xi8>
  return %0, %1 : !buffer.array<?xi8>, !buffer.array<?xi8>
}

// -----

func.func @errors(%floats: tensor<5xf32>, %vector: vector<4xi8>, %nibbles: tensor<2x!buffer.nibble>) {
  // expected-error @below {{needs 'input' to be `Shaped of IntegerLike`, but it is tensor<5xf32>}}
  %0 = buffer.count_ones %floats : (tensor<5xf32>) -> tensor<5xf32>
  // expected-error @below {{but it is vector<4xi8>}}
  %1 = buffer.pack %vector : (vector<4xi8>) -> !buffer.array<4xi8>
  %2 = buffer.clamp %floats {low = 0.5 : f32, high = 1.5 : f32} : tensor<5xf32>
  // expected-error @below {{has a lower limit above its upper one}}
  %3 = buffer.clamp %nibbles {low = 3 : !buffer.nibble, high = 2 : !buffer.nibble}
      : tensor<2x!buffer.nibble>
  // expected-error @below {{has a negative limit}}
  %4 = buffer.clamp %floats {low = -0.5 : f32, high = 1.5 : f32} : tensor<5xf32>
  return
}
