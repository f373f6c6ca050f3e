// Operators get finer types in place. Other ops keep theirs, by way of the dialect's casts.
// RUN: infimum refine %s --arg '0=!torch.vtensor<[2,3],f32>' > %t 2> %t.warnings
// RUN: FileCheck %s < %t
// RUN: FileCheck %s --check-prefix=UNCHECKED < %t.warnings
// RUN: infimum refine %t | diff %t -

// UNCHECKED: 'torch.aten.no_such_op' has no rule

!t = !torch.vtensor

func.func @main(%x: !t, %flag: !torch.bool, %ids: !torch.vtensor<[1],si64>)
    -> (!torch.tuple<vtensor, number>, !t, !t, !torch.vtensor<[],si64>) {
  // CHECK: %y = torch.aten.t %x : !torch.vtensor<[2,3],f32> -> !torch.vtensor<[3,2],f32>
  // CHECK: [[VAGUE:%.*]] = torch.tensor_static_info_cast %y : !torch.vtensor<[3,2],f32> to !torch.vtensor{{$}}
  %y = torch.aten.t %x : !t -> !t
  // CHECK: %n = torch.aten.item %ids : !torch.vtensor<[1],si64> -> !torch.int
  // CHECK: [[NUMBER:%.*]] = torch.derefine %n : !torch.int to !torch.number
  %n = torch.aten.item %ids : !torch.vtensor<[1],si64> -> !torch.number
  // CHECK: torch.prim.TupleConstruct [[VAGUE]], [[NUMBER]]
  %pair = torch.prim.TupleConstruct %y, %n : !t, !torch.number -> !torch.tuple<vtensor, number>
  // CHECK: torch.aten.no_such_op [[VAGUE]] : !torch.vtensor -> !torch.vtensor
  %other = torch.aten.no_such_op %y : !t -> !t

  // CHECK: %either = torch.prim.If %flag -> (!torch.vtensor<[?,?],f32>)
  %either = torch.prim.If %flag -> (!t) {
    torch.prim.If.yield %x : !t
  } else {
    torch.prim.If.yield %y : !t
  }

  // CHECK-NOT: torch.runtime.assert
  %rank = torch.aten.dim %x : !t -> !torch.int
  %count = torch.aten.numel %x : !t -> !torch.int
  %is_more = torch.aten.gt.int %count, %rank : !torch.int, !torch.int -> !torch.bool
  torch.runtime.assert %is_more, "needs more"
  // CHECK: %boxed = torch.vtensor.literal(dense<6> : tensor<si64>) : !torch.vtensor<[],si64>
  %boxed = torch.prim.NumToTensor.Scalar %count : !torch.int -> !torch.vtensor<[],si64>
  return %pair, %other, %either, %boxed
    : !torch.tuple<vtensor, number>, !t, !t, !torch.vtensor<[],si64>
}
