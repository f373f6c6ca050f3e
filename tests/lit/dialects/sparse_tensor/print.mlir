// Each op is printed as it is written here, and means the same in generic form.
// RUN: infimum print --generic %s | infimum print - > %t
// RUN: grep -v "^//" %s | diff - %t
#sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 floordiv 4 : dense, d1 mod 4 : structured[2, 4]) }>
#sparse1 = #sparse_tensor.encoding<{ map = [s0](d0) -> (d0 * s0 : batch) }>
#sparse2 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique, nonordered), d1 : singleton) }>
#sparse3 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed), posWidth = 8, crdWidth = 16, explicitVal = 1.000000e+00 : f32, implicitVal = 0.000000e+00 : f32 }>
#sparse4 = #sparse_tensor.encoding<{ map = (d0 : #sparse_tensor<slice(1, ?, 2)>, d1 : #sparse_tensor<slice(0, ?, 1)>) -> (d1 : loose_compressed, d0 : singleton(soa)) }>
#sparse5 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed, d1 : singleton) }>
module {
  func.func private @types(tensor<3x8xf32, #sparse>, tensor<?xf32, #sparse1>, !sparse_tensor.iterator<#sparse2, lvls = 1>)
  func.func @storage(%arg0: tensor<3x8xf32, #sparse3>, %arg1: tensor<3x8xf32, #sparse2>, %arg2: tensor<3x8xf32, #sparse4>, %arg3: index) {
    %0 = sparse_tensor.positions %arg0 {level = 1 : index} : tensor<3x8xf32, #sparse3> to memref<?xi8>
    %1 = sparse_tensor.coordinates %arg1 {level = 1 : index} : tensor<3x8xf32, #sparse2> to memref<?xindex, strided<[?], offset: ?>>
    %2 = sparse_tensor.slice.stride %arg2 at 0 : tensor<3x8xf32, #sparse4>
    %3 = sparse_tensor.storage_specifier.init : !sparse_tensor.storage_specifier<#sparse5>
    %4 = sparse_tensor.storage_specifier.set %3  lvl_sz at 0 with %arg3 : !sparse_tensor.storage_specifier<#sparse5>
    %5:2 = sparse_tensor.push_back inbounds %arg3, %1, %arg3 : index, memref<?xindex, strided<[?], offset: ?>>, index
    return
  }
  func.func @loops(%arg0: tensor<3x8xf32, #sparse2>, %arg1: index) {
    %0 = sparse_tensor.extract_iteration_space %arg0 lvls = 0 to 2 : tensor<3x8xf32, #sparse2> -> !sparse_tensor.iter_space<#sparse2, lvls = 0 to 2>
    %1 = sparse_tensor.iterate %arg4 in %0 at(_, %arg3) iter_args(%arg2 = %arg1) : !sparse_tensor.iter_space<#sparse2, lvls = 0 to 2> -> index {
      sparse_tensor.yield %arg3 : index
    } {a.note}
    sparse_tensor.iterate %arg2 in %0 : !sparse_tensor.iter_space<#sparse2, lvls = 0 to 2> {
    }
    %2 = sparse_tensor.coiterate (%0, %0) at(%arg3, _) iter_args(%arg2 = %arg1) : (!sparse_tensor.iter_space<#sparse2, lvls = 0 to 2>, !sparse_tensor.iter_space<#sparse2, lvls = 0 to 2>) -> index
    case %arg4, _ {
      sparse_tensor.yield %arg3 : index
    }
    case %arg4, %arg5 {
      sparse_tensor.yield %arg2 : index
    }
    "sparse_tensor.coiterate"(%0) <{cases = [], crdUsedLvls = 0 : i64, operandSegmentSizes = array<i32: 1, 0>}> : (!sparse_tensor.iter_space<#sparse2, lvls = 0 to 2>) -> ()
    return
  }
}

