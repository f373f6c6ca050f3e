// Each op is printed as it is written here, and means the same in generic form.
// RUN: infimum print --generic %s | infimum print - > %t
// RUN: grep -v "^//" %s | diff - %t
module attributes {shape.lib = @library} {
  shape.function_library @library {
    func @same(%arg0: !shape.value_shape) -> !shape.shape {
      %0 = shape_of %arg0 : !shape.value_shape -> !shape.shape
      return %0 : !shape.shape
    }
  } mapping {toy.relu = @same}
  func.func @ops(%arg0: tensor<?xf32>, %arg1: index, %arg2: i1) {
    %0 = shape.const_shape [2, 3] : tensor<2xindex>
    %1 = shape.const_shape [] : !shape.shape
    %2 = shape.const_size 4
    %3 = shape.from_extents %2, %arg1 : !shape.size, index
    %4 = shape.broadcast %0, %3 : tensor<2xindex>, !shape.shape -> !shape.shape
    %5 = shape.meet %3, %4, error = "differ" : !shape.shape, !shape.shape -> !shape.shape
    %6 = shape.with_shape %arg0, %5 : tensor<?xf32>, !shape.shape
    %7 = shape.value_of %6 : tensor<?xf32>
    %8 = shape.cstr_require %arg2, "must hold"
    %9 = shape.assuming %8 -> (index) {
      shape.assuming_yield %arg1 : index
    }
    shape.assuming %8 {
    }
    %10 = shape.reduce(%0, %arg1) : tensor<2xindex> -> index {
    ^bb0(%arg3: index, %arg4: index, %arg5: index):
      %11 = shape.mul %arg5, %arg4 : index, index -> index
      shape.yield %11 : index
    }
    return
  }
}

