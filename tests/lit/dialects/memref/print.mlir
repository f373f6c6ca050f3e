// Each op is printed as it is written here, and means the same in generic form.
// RUN: infimum print --generic %s | infimum print - > %t
// RUN: grep -v "^//" %s | diff - %t
module {
  memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 16 : i64}
  memref.global @scratch : memref<f32> = uninitialized
  memref.global @elsewhere : memref<f32>
  func.func @ops(%arg0: memref<?x6xf32>, %arg1: index, %arg2: f32) {
    %0 = memref.get_global @scratch : memref<f32>
    %1 = memref.alloc(%arg1)[%arg1] : memref<?xf32, strided<[?]>>
    %2 = memref.alloca(%arg1) : memref<?xi8>
    %3 = memref.realloc %2 : memref<?xi8> to memref<8xi8>
    %4 = memref.view %2[%arg1][%arg1] : memref<?xi8> to memref<?xf32>
    %5 = memref.load %arg0[%arg1, %arg1] {nontemporal = true} : memref<?x6xf32>
    memref.store %arg2, %0[] : memref<f32>
    memref.prefetch %1[%arg1], write, locality<3>, instr : memref<?xf32, strided<[?]>>
    memref.dma_start %arg0[%arg1, %arg1], %4[%arg1], %arg1, %0[], %arg1, %arg1 : memref<?x6xf32>, memref<?xf32>, memref<f32>
    memref.dma_wait %0[], %arg1 : memref<f32>
    %6 = memref.atomic_rmw addf %arg2, %0[] : (f32, memref<f32>) -> f32
    %7 = memref.generic_atomic_rmw %0[] : memref<f32> {
    ^bb0(%arg3: f32):
      memref.atomic_yield %arg3 : f32
    }
    %8 = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<?x6xf32> to memref<6x?xf32, strided<[1, 6]>>
    %9 = memref.subview %arg0[%arg1, 0] [1, 3] [1, 2] : memref<?x6xf32> to memref<3xf32, strided<[2], offset: ?>>
    %10:2 = memref.distinct_objects %0, %2 : memref<f32>, memref<?xi8>
    %11:4 = memref.extract_strided_metadata %4 : memref<?xf32> -> memref<f32>, index, index, index
    %12 = memref.reinterpret_cast %0 to offset: [0], sizes: [%arg1], strides: [1] : memref<f32> to memref<?xf32>
    memref.alloca_scope {
    }
    return
  }
}

