// Each op is printed as it is written here, and means the same in generic form.
// RUN: infimum print --generic %s | infimum print - > %t
// RUN: grep -v "^//" %s | diff - %t
module {
  func.func @ops(%arg0: tensor<?x6xf32>, %arg1: index, %arg2: f32, %arg3: tensor<5x1xi32>) {
    %0 = tensor.cast %arg0 : tensor<?x6xf32> to tensor<*xf32>
    %1 = tensor.bitcast %arg0 : tensor<?x6xf32> to tensor<4x?xi32>
    %2 = tensor.dim %0, %arg1 : tensor<*xf32>
    %3 = tensor.rank %0 : tensor<*xf32>
    %4 = tensor.extract %arg0[%arg1, %arg1] : tensor<?x6xf32>
    %5 = tensor.insert %arg2 into %arg0[%arg1, %arg1] : tensor<?x6xf32>
    %6 = tensor.empty(%arg1) : tensor<?xf32>
    %7 = tensor.splat %arg2[%arg1] : tensor<?xf32>
    %8 = tensor.from_elements %arg1, %arg1 : tensor<2xindex>
    %9 = tensor.concat dim(0) %6, %7 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %10 = tensor.extract_slice %arg0[%arg1, 0] [%arg1, 1] [1, 1] : tensor<?x6xf32> to tensor<?xf32>
    %11 = tensor.insert_slice %6 into %arg0[0, 5] [%arg1, 1] [2, %arg1] : tensor<?xf32> into tensor<?x6xf32>
    %12 = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
    %13 = tensor.expand_shape %6 [[0, 1]] output_shape [2, %arg1] : tensor<?xf32> into tensor<2x?xf32>
    %14 = tensor.reshape %arg0(%8) : (tensor<?x6xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    %15 = tensor.generate %arg1 {
    ^bb0(%arg4: index):
      tensor.yield %arg4 : index
    } : tensor<?xindex>
    %16 = tensor.pad %6 nofold low[1] high[%arg1] {
    ^bb0(%arg4: index):
      tensor.yield %arg2 : f32
    } : tensor<?xf32> to tensor<?xf32>
    %17 = tensor.gather %arg0[%arg3] gather_dims([0]) : (tensor<?x6xf32>, tensor<5x1xi32>) -> tensor<5x6xf32>
    %18 = tensor.scatter %17 into %arg0[%arg3] scatter_dims([0]) unique : (tensor<5x6xf32>, tensor<?x6xf32>, tensor<5x1xi32>) -> tensor<?x6xf32>
    return
  }
}

