// What other tools could do with the input, they can do with the output.
// RUN: infimum refine %s --split-input-file > %t
// RUN: FileCheck %s < %t
// RUN: infimum check %t --split-input-file

// StableHLO specialises a branch that is not taken too, so this one must fit any length.
// CHECK-LABEL: @branch
// CHECK-NOT: tensor<1xf32>
func.func @branch(%x: tensor<?xf32>) -> tensor<?xf32> {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %single = stablehlo.compare EQ, %n, %one, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %r = "stablehlo.if"(%single) ({
    %y = stablehlo.negate %x : tensor<?xf32>
    stablehlo.return %y : tensor<?xf32>
  }, {
    stablehlo.return %x : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// To XLA the size is at most 8, however well it is known.
// CHECK-LABEL: @bounded
// CHECK-NOT: tensor<3x
// CHECK: stablehlo.negate %d : tensor<?x4xf32, #stablehlo.bounds<8, ?>>
!rows = tensor<?x4xf32, #stablehlo.bounds<8, ?>>
func.func @bounded(%x: tensor<8x4xf32>) -> !rows {
  %c = stablehlo.constant dense<3> : tensor<i32>
  %d = stablehlo.set_dimension_size %x, %c, dim = 0 : (tensor<8x4xf32>, tensor<i32>) -> !rows
  %e = stablehlo.negate %d : !rows
  return %e : !rows
}

// -----

// The loop has no trips, and its insert would not verify on two columns. No cast may come between.
// CHECK-LABEL: @shared_output
// CHECK: shared_outs(%o =
// CHECK: tensor.parallel_insert_slice %row into %o[
func.func @shared_output(%row: tensor<1x4xf32>, %given: tensor<0x2xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %y = tensor.cast %given : tensor<0x2xf32> to tensor<?x?xf32>
  %m = tensor.dim %y, %c0 : tensor<?x?xf32>
  %f = scf.forall (%i) in (%m) shared_outs(%o = %y) -> (tensor<?x?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %o[%i, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<?x?xf32>
    }
  }
  return %f : tensor<?x?xf32>
}

// -----

// MLIR cannot bufferize these with the sizes that only the branch knows.
// CHECK-LABEL: @empty_in_branch
// CHECK: } : tensor<?x3xf32> to tensor<?x?xf32>
// CHECK: tensor.concat {{.*}} -> tensor<?x?xf32>
func.func @empty_in_branch(%x: tensor<?x3xf32>, %row: tensor<1x3xf32>, %zero: f32)
    -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x3xf32>
  %is_empty = arith.cmpi eq, %n, %c0 : index
  %r:2 = scf.if %is_empty -> (tensor<?x?xf32>, tensor<?x?xf32>) {
    %padded = tensor.pad %x low[1, %c0] high[0, 2] {
    ^bb0(%i: index, %j: index):
      tensor.yield %zero : f32
    } : tensor<?x3xf32> to tensor<?x?xf32>
    %joined = tensor.concat dim(0) %row, %x : (tensor<1x3xf32>, tensor<?x3xf32>) -> tensor<?x?xf32>
    scf.yield %padded, %joined : tensor<?x?xf32>, tensor<?x?xf32>
  } else {
    %y = tensor.cast %x : tensor<?x3xf32> to tensor<?x?xf32>
    scf.yield %y, %y : tensor<?x?xf32>, tensor<?x?xf32>
  }
  return %r#0, %r#1 : tensor<?x?xf32>, tensor<?x?xf32>
}

// -----

// Beside an operand with bounds, the first one keeps an encoding.
// CHECK-LABEL: @joined
// CHECK: stablehlo.concatenate %head, %tail,
!head = tensor<2xf32, #stablehlo.bounds<?>>
!tail = tensor<?xf32, #stablehlo.bounds<4>>
func.func @joined(%head: !head, %tail: !tail) -> tensor<?xf32> {
  %all = stablehlo.concatenate %head, %tail, dim = 0 : (!head, !tail) -> tensor<?xf32>
  return %all : tensor<?xf32>
}

// -----

// A tool without the dialect can read only the generic form.
// CHECK-LABEL: @all_generic
// CHECK: "torch.aten.relu"(%x) : (!torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32>
// CHECK-NOT: = torch.
func.func @all_generic(%x: !torch.vtensor<[4],f32>) -> !torch.vtensor {
  %y = "torch.aten.relu"(%x) : (!torch.vtensor<[4],f32>) -> !torch.vtensor
  return %y : !torch.vtensor
}

// -----

// CHECK-LABEL: @partly_custom
// CHECK: torch.aten.relu %x
func.func @partly_custom(%x: !torch.vtensor<[4],f32>) -> !torch.vtensor {
  %y = "torch.aten.relu"(%x) : (!torch.vtensor<[4],f32>) -> !torch.vtensor
  %z = torch.aten.tanh %y : !torch.vtensor -> !torch.vtensor
  return %z : !torch.vtensor
}
