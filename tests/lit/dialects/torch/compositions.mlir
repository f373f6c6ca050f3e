// Operators that `torch.export` keeps, though PyTorch composes them of others.
// RUN: infimum shapes --values %s | FileCheck %s

!t = !torch.vtensor
!x = !torch.vtensor<[{t},{b},6],f32>
!m = !torch.vtensor<[{b},6],f32>
!w = !torch.vtensor<[18,6],f32>
!ids = !torch.vtensor<[{b}],si64>

func.func @main(%x: !x, %m: !m, %w: !w, %ids: !ids) {
  %none = torch.constant.none
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %int4 = torch.constant.int 4
  %half = torch.constant.float 0.5
  %end = torch.constant.float 4.5
  %linear = torch.constant.str "linear"
  // CHECK: %cell : !torch.vtensor<[{b},6],f32>
  %cell = torch.aten.gru_cell %m, %m, %w, %w, %none, %none : !m, !m, !w, !w, !torch.none, !torch.none -> !t
  // CHECK: %inner : !torch.vtensor<[{t},{b},18],f32>
  %inner = torch.aten.inner %x, %w : !x, !w -> !t
  // CHECK: %kron : !torch.vtensor<[{t},{18*b},36],f32>
  %kron = torch.aten.kron %x, %w : !x, !w -> !t
  // CHECK: %loss : !torch.vtensor<[{b}],f32>
  %loss = torch.aten.ctc_loss.Tensor %x, %ids, %ids, %ids, %int0, %int0, %false : !x, !ids, !ids, !ids, !torch.int, !torch.int, !torch.bool -> !t
  // CHECK: %median : !torch.vtensor<[{t},{b}],f32>
  %median = torch.aten.quantile.scalar %x, %half, %int2, %false, %linear : !x, !torch.float, !torch.int, !torch.bool, !torch.str -> !t
  // CHECK: %right : !torch.vtensor<[{b},3],f32>
  %halves = torch.aten.hsplit.int %m, %int2 : !m, !torch.int -> !torch.list<vtensor>
  %left, %right = torch.prim.ListUnpack %halves : !torch.list<vtensor> -> !t, !t
  // CHECK: %counted : !torch.vtensor<[4],si64>
  %counted = torch.aten.arange %end, %int4, %none, %none, %none : !torch.float, !torch.int, !torch.none, !torch.none, !torch.none -> !t
  return
}
