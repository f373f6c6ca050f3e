// What PyTorch would raise, and torch-mlir's verifiers let pass.
// RUN: not infimum check %s 2>&1 | FileCheck %s --implicit-check-not=error[
// RUN: infimum check --local %s

!t = !torch.vtensor
!ts = !torch.list<vtensor>
!ints = !torch.list<int>

func.func @products(%x: !torch.vtensor<[?,4],f32>, %w: !torch.vtensor<[5,3],f32>,
                    %half: !torch.vtensor<[4,3],f16>) {
  // CHECK: :[[@LINE+1]]:{{.*}}contracts sizes that differ: dimension 1 of %x is 4, but dimension 0 of %w is 5
  %0 = torch.aten.matmul %x, %w : !torch.vtensor<[?,4],f32>, !torch.vtensor<[5,3],f32> -> !t
  // CHECK: :[[@LINE+1]]:{{.*}}needs operands of one dtype
  %1 = torch.aten.mm %x, %half : !torch.vtensor<[?,4],f32>, !torch.vtensor<[4,3],f16> -> !t
  %int1 = torch.constant.int 1
  // CHECK: :[[@LINE+1]]:{{.*}}cannot broadcast its operands
  %2 = torch.aten.add.Tensor %x, %w, %int1 : !torch.vtensor<[?,4],f32>, !torch.vtensor<[5,3],f32>, !torch.int -> !t
  %text1 = torch.constant.str "ij,jkl"
  %list0 = torch.prim.ListConstruct %x, %half : (!torch.vtensor<[?,4],f32>, !torch.vtensor<[4,3],f16>) -> !ts
  %none = torch.constant.none
  // CHECK: :[[@LINE+1]]:{{.*}}has the subscripts 'jkl' for a tensor of shape [4, 3]
  %3 = torch.aten.einsum %text1, %list0, %none : !torch.str, !ts, !torch.none -> !t
  return
}

func.func @views(%x: !torch.vtensor<[6,4],f32>, %y: !torch.vtensor<[6,5],f32>) {
  %int5 = torch.constant.int 5
  %int-1 = torch.constant.int -1
  %list0 = torch.prim.ListConstruct %int5, %int-1 : (!torch.int, !torch.int) -> !ints
  // CHECK: :[[@LINE+1]]:{{.*}}cannot fit 24 elements into [5, -1]
  %0 = torch.aten.view %x, %list0 : !torch.vtensor<[6,4],f32>, !ints -> !t
  %list1 = torch.prim.ListConstruct %int-1, %int-1 : (!torch.int, !torch.int) -> !ints
  // CHECK: :[[@LINE+1]]:{{.*}}but for one -1
  %1 = torch.aten.view %x, %list1 : !torch.vtensor<[6,4],f32>, !ints -> !t
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  // CHECK: :[[@LINE+1]]:{{.*}}has the dimension 2, which is out of range for rank 2
  %2 = torch.aten.transpose.int %x, %int0, %int2 : !torch.vtensor<[6,4],f32>, !torch.int, !torch.int -> !t
  %int-2 = torch.constant.int -2
  %list2 = torch.prim.ListConstruct %int0, %int-2 : (!torch.int, !torch.int) -> !ints
  // CHECK: :[[@LINE+1]]:{{.*}}has a dimension twice
  %3 = torch.operator "torch.aten.squeeze.dims"(%x, %list2) : (!torch.vtensor<[6,4],f32>, !ints) -> !t
  %list3 = torch.prim.ListConstruct %x, %y : (!torch.vtensor<[6,4],f32>, !torch.vtensor<[6,5],f32>) -> !ts
  // CHECK: :[[@LINE+1]]:{{.*}}needs equal sizes in all dimensions but 0
  %4 = torch.aten.cat %list3, %int0 : !ts, !torch.int -> !t
  %int1 = torch.constant.int 1
  %int4 = torch.constant.int 4
  // CHECK: :[[@LINE+1]]:{{.*}}has the index 4
  %5 = torch.aten.select.int %x, %int1, %int4 : !torch.vtensor<[6,4],f32>, !torch.int, !torch.int -> !t
  %parts = torch.aten.split.Tensor %x, %int4, %int0 : !torch.vtensor<[6,4],f32>, !torch.int, !torch.int -> !ts
  // CHECK: :[[@LINE+1]]:{{.*}}unpacks 2 items into 3 results
  %6, %7, %8 = torch.prim.ListUnpack %parts : !ts -> !t, !t, !t
  return
}

func.func @result(%x: !torch.vtensor<[6,4],f32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}gives the shape [6, 4]
  %0 = torch.aten.relu %x : !torch.vtensor<[6,4],f32> -> !torch.vtensor<[6,5],f32>
  return
}

func.func @layers(%x: !torch.vtensor<[?,3,2,9],f32>, %w: !torch.vtensor<[8,4,1,1],f32>,
                  %ids: !torch.vtensor<[2],f32>, %table: !torch.vtensor<[9,4],f32>) {
  %none = torch.constant.none
  %int1 = torch.constant.int 1
  %list0 = torch.prim.ListConstruct %int1 : (!torch.int) -> !ints
  %int0 = torch.constant.int 0
  %list1 = torch.prim.ListConstruct %int0 : (!torch.int) -> !ints
  // CHECK: :[[@LINE+1]]:{{.*}}needs as many channels as its weight takes
  %0 = torch.aten.conv2d %x, %w, %none, %list0, %list1, %list0, %int1 : !torch.vtensor<[?,3,2,9],f32>, !torch.vtensor<[8,4,1,1],f32>, !torch.none, !ints, !ints, !ints, !torch.int -> !t
  %int3 = torch.constant.int 3
  %list2 = torch.prim.ListConstruct %int3 : (!torch.int) -> !ints
  %false = torch.constant.bool false
  // CHECK: :[[@LINE+1]]:{{.*}}has a window of 3, which does not fit in 2
  %1 = torch.aten.max_pool2d %x, %list2, %list0, %list1, %list0, %false : !torch.vtensor<[?,3,2,9],f32>, !ints, !ints, !ints, !ints, !torch.bool -> !t
  %int8 = torch.constant.int 8
  %list3 = torch.prim.ListConstruct %int8 : (!torch.int) -> !ints
  %float0.5 = torch.constant.float 0.5
  // CHECK: :[[@LINE+1]]:{{.*}}needs an input that ends in [8]
  %2 = torch.aten.layer_norm %x, %list3, %none, %none, %float0.5, %false : !torch.vtensor<[?,3,2,9],f32>, !ints, !torch.none, !torch.none, !torch.float, !torch.bool -> !t
  %true = torch.constant.bool true
  %int-1 = torch.constant.int -1
  // CHECK: :[[@LINE+1]]:{{.*}}needs integers as indices, but has f32
  %4 = torch.aten.embedding %table, %ids, %int-1, %false, %false : !torch.vtensor<[9,4],f32>, !torch.vtensor<[2],f32>, !torch.int, !torch.bool, !torch.bool -> !t
  return
}

func.func @assertion(%x: !torch.vtensor<[3],f32>) {
  %int0 = torch.constant.int 0
  %n = torch.aten.size.int %x, %int0 : !torch.vtensor<[3],f32>, !torch.int -> !torch.int
  %int4 = torch.constant.int 4
  %is_four = torch.aten.eq.int %n, %int4 : !torch.int, !torch.int -> !torch.bool
  // CHECK: :[[@LINE+1]]:{{.*}}fails: needs four
  torch.runtime.assert %is_four, "needs four"
  return
}
