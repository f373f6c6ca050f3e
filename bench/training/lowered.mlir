// A layer in TOSA, with parts lowered to linalg and to loops. The release build trains on it.
func.func @layer(%x: tensor<1x16x64xf32>, %w: tensor<64x64xf32>, %gain: tensor<64xf32>, %cache: memref<16x64xf32>) -> tensor<?x?x?xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %flat = tosa.const_shape {values = dense<[16, 64]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %whole = tosa.const_shape {values = dense<[1, 16, 64]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %row = tosa.const_shape {values = dense<[1, 1, 64]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %zero = arith.constant 0.000000e+00 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c64 = arith.constant 64 : index
  %0 = tosa.mul %x, %x, %shift : (tensor<1x16x64xf32>, tensor<1x16x64xf32>, tensor<1xi8>) -> tensor<?x?x?xf32>
  %1 = tosa.reduce_sum %0 {axis = 2 : i32} : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %2 = tosa.rsqrt %1 : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %3 = tosa.mul %x, %2, %shift : (tensor<1x16x64xf32>, tensor<?x?x?xf32>, tensor<1xi8>) -> tensor<?x?x?xf32>
  %4 = tosa.reshape %gain, %row : (tensor<64xf32>, !tosa.shape<3>) -> tensor<?x?x?xf32>
  %5 = tosa.add %3, %4 : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %6 = tosa.reshape %5, %flat : (tensor<?x?x?xf32>, !tosa.shape<2>) -> tensor<16x64xf32>
  %7 = tensor.empty() : tensor<16x64xf32>
  %8 = linalg.fill ins(%zero : f32) outs(%7 : tensor<16x64xf32>) -> tensor<16x64xf32>
  %9 = linalg.matmul ins(%6, %w : tensor<16x64xf32>, tensor<64x64xf32>) outs(%8 : tensor<16x64xf32>) -> tensor<16x64xf32>
  %10 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%9 : tensor<16x64xf32>) outs(%7 : tensor<16x64xf32>) {
  ^bb0(%in: f32, %out: f32):
    %20 = arith.maximumf %in, %zero : f32
    linalg.yield %20 : f32
  } -> tensor<16x64xf32>
  %half = tensor.extract_slice %10[0, 32] [16, 32] [1, 1] : tensor<16x64xf32> to tensor<16x32xf32>
  %turned = tensor.insert_slice %half into %10[0, 0] [16, 32] [1, 1] : tensor<16x32xf32> into tensor<16x64xf32>
  %11 = bufferization.to_buffer %turned : tensor<16x64xf32> to memref<16x64xf32>
  scf.for %arg4 = %c0 to %c16 step %c1 {
    scf.for %arg5 = %c0 to %c64 step %c1 {
      %20 = memref.load %11[%arg4, %arg5] : memref<16x64xf32>
      memref.store %20, %cache[%arg4, %arg5] : memref<16x64xf32>
    }
  }
  affine.for %arg4 = 0 to 16 {
    %20 = affine.for %arg5 = 0 to 64 iter_args(%arg6 = %zero) -> (f32) {
      %21 = affine.load %cache[%arg4, %arg5] : memref<16x64xf32>
      %22 = arith.addf %arg6, %21 : f32
      affine.yield %22 : f32
    }
    affine.store %20, %cache[%arg4, 0] : memref<16x64xf32>
  }
  %12 = tosa.reshape %turned, %whole : (tensor<16x64xf32>, !tosa.shape<3>) -> tensor<?x?x?xf32>
  %13 = tosa.add %x, %12 : (tensor<1x16x64xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %13 : tensor<?x?x?xf32>
}
