// A tiled and peeled matmul, from bench/open_sizes.py. The release build trains on it.
func.func @main(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i_end = memref.dim %a, %c0 : memref<?x?xf32>
  %i_whole = affine.apply affine_map<()[s] -> (s floordiv 4 * 4)>()[%i_end]
  %j_end = memref.dim %b, %c1 : memref<?x?xf32>
  %j_whole = affine.apply affine_map<()[s] -> (s floordiv 4 * 4)>()[%j_end]
  %k_end = memref.dim %a, %c1 : memref<?x?xf32>
  %k_whole = affine.apply affine_map<()[s] -> (s floordiv 4 * 4)>()[%k_end]
  scf.for %i = %c0 to %i_whole step %c4 {
    scf.for %j = %c0 to %j_whole step %c4 {
      scf.for %k = %c0 to %k_whole step %c4 {
        %a_tile = memref.subview %a[%i, %k] [4, 4] [1, 1] : memref<?x?xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
        %b_tile = memref.subview %b[%k, %j] [4, 4] [1, 1] : memref<?x?xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
        %c_tile = memref.subview %c[%i, %j] [4, 4] [1, 1] : memref<?x?xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
        scf.for %ii = %c0 to %c4 step %c1 {
          scf.for %jj = %c0 to %c4 step %c1 {
            scf.for %kk = %c0 to %c4 step %c1 {
              %x = memref.load %a_tile[%ii, %kk] : memref<4x4xf32, strided<[?, 1], offset: ?>>
              %y = memref.load %b_tile[%kk, %jj] : memref<4x4xf32, strided<[?, 1], offset: ?>>
              %z = memref.load %c_tile[%ii, %jj] : memref<4x4xf32, strided<[?, 1], offset: ?>>
              %product = arith.mulf %x, %y : f32
              %sum = arith.addf %z, %product : f32
              memref.store %sum, %c_tile[%ii, %jj] : memref<4x4xf32, strided<[?, 1], offset: ?>>
            }
          }
        }
      }
      scf.for %k = %k_whole to %k_end step %c4 {
        %k_left = affine.apply affine_map<(d)[s] -> (s - d)>(%k)[%k_end]
        %a_tile = memref.subview %a[%i, %k] [4, %k_left] [1, 1] : memref<?x?xf32> to memref<4x?xf32, strided<[?, 1], offset: ?>>
        %b_tile = memref.subview %b[%k, %j] [%k_left, 4] [1, 1] : memref<?x?xf32> to memref<?x4xf32, strided<[?, 1], offset: ?>>
        %c_tile = memref.subview %c[%i, %j] [4, 4] [1, 1] : memref<?x?xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
        scf.for %ii = %c0 to %c4 step %c1 {
          scf.for %jj = %c0 to %c4 step %c1 {
            scf.for %kk = %c0 to %k_left step %c1 {
              %x = memref.load %a_tile[%ii, %kk] : memref<4x?xf32, strided<[?, 1], offset: ?>>
              %y = memref.load %b_tile[%kk, %jj] : memref<?x4xf32, strided<[?, 1], offset: ?>>
              %z = memref.load %c_tile[%ii, %jj] : memref<4x4xf32, strided<[?, 1], offset: ?>>
              %product = arith.mulf %x, %y : f32
              %sum = arith.addf %z, %product : f32
              memref.store %sum, %c_tile[%ii, %jj] : memref<4x4xf32, strided<[?, 1], offset: ?>>
            }
          }
        }
      }
    }
    scf.for %j = %j_whole to %j_end step %c4 {
      %j_left = affine.apply affine_map<(d)[s] -> (s - d)>(%j)[%j_end]
      scf.for %k = %c0 to %k_whole step %c4 {
        %a_tile = memref.subview %a[%i, %k] [4, 4] [1, 1] : memref<?x?xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
        %b_tile = memref.subview %b[%k, %j] [4, %j_left] [1, 1] : memref<?x?xf32> to memref<4x?xf32, strided<[?, 1], offset: ?>>
        %c_tile = memref.subview %c[%i, %j] [4, %j_left] [1, 1] : memref<?x?xf32> to memref<4x?xf32, strided<[?, 1], offset: ?>>
        scf.for %ii = %c0 to %c4 step %c1 {
          scf.for %jj = %c0 to %j_left step %c1 {
            scf.for %kk = %c0 to %c4 step %c1 {
              %x = memref.load %a_tile[%ii, %kk] : memref<4x4xf32, strided<[?, 1], offset: ?>>
              %y = memref.load %b_tile[%kk, %jj] : memref<4x?xf32, strided<[?, 1], offset: ?>>
              %z = memref.load %c_tile[%ii, %jj] : memref<4x?xf32, strided<[?, 1], offset: ?>>
              %product = arith.mulf %x, %y : f32
              %sum = arith.addf %z, %product : f32
              memref.store %sum, %c_tile[%ii, %jj] : memref<4x?xf32, strided<[?, 1], offset: ?>>
            }
          }
        }
      }
      scf.for %k = %k_whole to %k_end step %c4 {
        %k_left = affine.apply affine_map<(d)[s] -> (s - d)>(%k)[%k_end]
        %a_tile = memref.subview %a[%i, %k] [4, %k_left] [1, 1] : memref<?x?xf32> to memref<4x?xf32, strided<[?, 1], offset: ?>>
        %b_tile = memref.subview %b[%k, %j] [%k_left, %j_left] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %c_tile = memref.subview %c[%i, %j] [4, %j_left] [1, 1] : memref<?x?xf32> to memref<4x?xf32, strided<[?, 1], offset: ?>>
        scf.for %ii = %c0 to %c4 step %c1 {
          scf.for %jj = %c0 to %j_left step %c1 {
            scf.for %kk = %c0 to %k_left step %c1 {
              %x = memref.load %a_tile[%ii, %kk] : memref<4x?xf32, strided<[?, 1], offset: ?>>
              %y = memref.load %b_tile[%kk, %jj] : memref<?x?xf32, strided<[?, 1], offset: ?>>
              %z = memref.load %c_tile[%ii, %jj] : memref<4x?xf32, strided<[?, 1], offset: ?>>
              %product = arith.mulf %x, %y : f32
              %sum = arith.addf %z, %product : f32
              memref.store %sum, %c_tile[%ii, %jj] : memref<4x?xf32, strided<[?, 1], offset: ?>>
            }
          }
        }
      }
    }
  }
  scf.for %i = %i_whole to %i_end step %c4 {
    %i_left = affine.apply affine_map<(d)[s] -> (s - d)>(%i)[%i_end]
    scf.for %j = %c0 to %j_whole step %c4 {
      scf.for %k = %c0 to %k_whole step %c4 {
        %a_tile = memref.subview %a[%i, %k] [%i_left, 4] [1, 1] : memref<?x?xf32> to memref<?x4xf32, strided<[?, 1], offset: ?>>
        %b_tile = memref.subview %b[%k, %j] [4, 4] [1, 1] : memref<?x?xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
        %c_tile = memref.subview %c[%i, %j] [%i_left, 4] [1, 1] : memref<?x?xf32> to memref<?x4xf32, strided<[?, 1], offset: ?>>
        scf.for %ii = %c0 to %i_left step %c1 {
          scf.for %jj = %c0 to %c4 step %c1 {
            scf.for %kk = %c0 to %c4 step %c1 {
              %x = memref.load %a_tile[%ii, %kk] : memref<?x4xf32, strided<[?, 1], offset: ?>>
              %y = memref.load %b_tile[%kk, %jj] : memref<4x4xf32, strided<[?, 1], offset: ?>>
              %z = memref.load %c_tile[%ii, %jj] : memref<?x4xf32, strided<[?, 1], offset: ?>>
              %product = arith.mulf %x, %y : f32
              %sum = arith.addf %z, %product : f32
              memref.store %sum, %c_tile[%ii, %jj] : memref<?x4xf32, strided<[?, 1], offset: ?>>
            }
          }
        }
      }
      scf.for %k = %k_whole to %k_end step %c4 {
        %k_left = affine.apply affine_map<(d)[s] -> (s - d)>(%k)[%k_end]
        %a_tile = memref.subview %a[%i, %k] [%i_left, %k_left] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %b_tile = memref.subview %b[%k, %j] [%k_left, 4] [1, 1] : memref<?x?xf32> to memref<?x4xf32, strided<[?, 1], offset: ?>>
        %c_tile = memref.subview %c[%i, %j] [%i_left, 4] [1, 1] : memref<?x?xf32> to memref<?x4xf32, strided<[?, 1], offset: ?>>
        scf.for %ii = %c0 to %i_left step %c1 {
          scf.for %jj = %c0 to %c4 step %c1 {
            scf.for %kk = %c0 to %k_left step %c1 {
              %x = memref.load %a_tile[%ii, %kk] : memref<?x?xf32, strided<[?, 1], offset: ?>>
              %y = memref.load %b_tile[%kk, %jj] : memref<?x4xf32, strided<[?, 1], offset: ?>>
              %z = memref.load %c_tile[%ii, %jj] : memref<?x4xf32, strided<[?, 1], offset: ?>>
              %product = arith.mulf %x, %y : f32
              %sum = arith.addf %z, %product : f32
              memref.store %sum, %c_tile[%ii, %jj] : memref<?x4xf32, strided<[?, 1], offset: ?>>
            }
          }
        }
      }
    }
    scf.for %j = %j_whole to %j_end step %c4 {
      %j_left = affine.apply affine_map<(d)[s] -> (s - d)>(%j)[%j_end]
      scf.for %k = %c0 to %k_whole step %c4 {
        %a_tile = memref.subview %a[%i, %k] [%i_left, 4] [1, 1] : memref<?x?xf32> to memref<?x4xf32, strided<[?, 1], offset: ?>>
        %b_tile = memref.subview %b[%k, %j] [4, %j_left] [1, 1] : memref<?x?xf32> to memref<4x?xf32, strided<[?, 1], offset: ?>>
        %c_tile = memref.subview %c[%i, %j] [%i_left, %j_left] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.for %ii = %c0 to %i_left step %c1 {
          scf.for %jj = %c0 to %j_left step %c1 {
            scf.for %kk = %c0 to %c4 step %c1 {
              %x = memref.load %a_tile[%ii, %kk] : memref<?x4xf32, strided<[?, 1], offset: ?>>
              %y = memref.load %b_tile[%kk, %jj] : memref<4x?xf32, strided<[?, 1], offset: ?>>
              %z = memref.load %c_tile[%ii, %jj] : memref<?x?xf32, strided<[?, 1], offset: ?>>
              %product = arith.mulf %x, %y : f32
              %sum = arith.addf %z, %product : f32
              memref.store %sum, %c_tile[%ii, %jj] : memref<?x?xf32, strided<[?, 1], offset: ?>>
            }
          }
        }
      }
      scf.for %k = %k_whole to %k_end step %c4 {
        %k_left = affine.apply affine_map<(d)[s] -> (s - d)>(%k)[%k_end]
        %a_tile = memref.subview %a[%i, %k] [%i_left, %k_left] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %b_tile = memref.subview %b[%k, %j] [%k_left, %j_left] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        %c_tile = memref.subview %c[%i, %j] [%i_left, %j_left] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
        scf.for %ii = %c0 to %i_left step %c1 {
          scf.for %jj = %c0 to %j_left step %c1 {
            scf.for %kk = %c0 to %k_left step %c1 {
              %x = memref.load %a_tile[%ii, %kk] : memref<?x?xf32, strided<[?, 1], offset: ?>>
              %y = memref.load %b_tile[%kk, %jj] : memref<?x?xf32, strided<[?, 1], offset: ?>>
              %z = memref.load %c_tile[%ii, %jj] : memref<?x?xf32, strided<[?, 1], offset: ?>>
              %product = arith.mulf %x, %y : f32
              %sum = arith.addf %z, %product : f32
              memref.store %sum, %c_tile[%ii, %jj] : memref<?x?xf32, strided<[?, 1], offset: ?>>
            }
          }
        }
      }
    }
  }
  return
}
