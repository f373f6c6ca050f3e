// Where edges meet, tuples and strided layouts are joined size by size.
// RUN: infimum shapes %s | FileCheck %s

// CHECK: @tuples({{.*}}) -> tuple<tensor<{n}xf32>, tensor<?xf32>>
!pair = tuple<tensor<?xf32>, tensor<?xf32>>
func.func @tuples(%p: i1, %x: tensor<{n}xf32>, %y: tensor<{m}xf32>) -> !pair {
  %same = stablehlo.tuple %x, %x : !pair
  %mixed = stablehlo.tuple %x, %y : !pair
  %0 = scf.if %p -> !pair { scf.yield %same : !pair } else { scf.yield %mixed : !pair }
  return %0 : !pair
}

// CHECK: @strides({{.*}}) -> memref<4xf32, strided<[2], offset: ?>>
!view = memref<?xf32, strided<[?], offset: ?>>
func.func @strides(%p: i1, %x: memref<4xf32, strided<[2], offset: 1>>,
                   %y: memref<4xf32, strided<[2], offset: 3>>) -> !view {
  %a = memref.cast %x : memref<4xf32, strided<[2], offset: 1>> to !view
  %b = memref.cast %y : memref<4xf32, strided<[2], offset: 3>> to !view
  %0 = scf.if %p -> !view { scf.yield %a : !view } else { scf.yield %b : !view }
  return %0 : !view
}

// An op of an unknown dialect that ends a block may hand on anything.
// CHECK: @unknown_exit({{.*}}) -> tensor<?xf32>
func.func @unknown_exit(%p: i1, %x: tensor<3xf32>) -> tensor<?xf32> {
  %y = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  cf.cond_br %p, ^known, ^unknown
^known:
  return %y : tensor<?xf32>
^unknown:
  "a.leave"(%y) : (tensor<?xf32>) -> ()
}

// CHECK: @unknown_yield({{.*}}) -> tensor<?xf32>
func.func @unknown_yield(%x: tensor<3xf32>) -> tensor<?xf32> {
  %y = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  %0 = scf.execute_region -> tensor<?xf32> { "a.leave"(%y) : (tensor<?xf32>) -> () }
  return %0 : tensor<?xf32>
}
