// PyTorch skips some checks for an empty tensor, so they fail only where it cannot be empty.
// RUN: infimum shapes --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: @norm(!torch.vtensor<[0,3],f32>
func.func @norm(%x: !torch.vtensor<[?,3],f32>, %w: !torch.vtensor<[2],f32>) {
  %none = torch.constant.none
  // expected-warning @+1 {{the size 'x_dim0' is declared dynamic, but this 'torch.aten.batch_norm' lets it be only 0}}
  %0 = torch.aten.batch_norm %x, %w, %none, %none, %none : !torch.vtensor<[?,3],f32>, !torch.vtensor<[2],f32>, !torch.none, !torch.none, !torch.none -> !torch.vtensor
  return
}

// -----

// expected-note @+3 {{dimension 0 of %w is declared as 2}}
// expected-note @+2 {{dimension 0 of %x is declared as 1}}
// expected-note @+1 {{dimension 1 of %x is declared as 3}}
func.func @norm(%x: !torch.vtensor<[1,3],f32>, %w: !torch.vtensor<[2],f32>) {
  %none = torch.constant.none
  // expected-error @+1 {{an element for each of 3 channels}}
  %0 = torch.aten.batch_norm %x, %w, %none, %none, %none : !torch.vtensor<[1,3],f32>, !torch.vtensor<[2],f32>, !torch.none, !torch.none, !torch.none -> !torch.vtensor
  return
}

// -----

// CHECK: @product({{.*}}) -> !torch.vtensor<[0,2,4],f64>
func.func @product(%a: !torch.vtensor<[?,2,3],f32>, %b: !torch.vtensor<[?,3,4],f64>) -> !torch.vtensor {
  // expected-warning @+2 {{'a_dim0' is declared dynamic, but this 'torch.aten.bmm' lets it be only 0}}
  // expected-warning @+1 {{'b_dim0' is declared dynamic}}
  %0 = torch.operator "torch.aten.bmm"(%a, %b) : (!torch.vtensor<[?,2,3],f32>, !torch.vtensor<[?,3,4],f64>) -> !torch.vtensor
  return %0 : !torch.vtensor
}

// -----

// Nothing is learned of a dtype that need not match.
// CHECK: @open(!torch.vtensor<[{a_dim0},2],unk>, {{.*}}) -> !torch.vtensor<[{a_dim0}],f32>
func.func @open(%a: !torch.vtensor<[?,2],unk>, %b: !torch.vtensor<[2],f32>) -> !torch.vtensor {
  %0 = torch.aten.mv %a, %b : !torch.vtensor<[?,2],unk>, !torch.vtensor<[2],f32> -> !torch.vtensor
  return %0 : !torch.vtensor
}

// -----

func.func @matrices(%a: !torch.vtensor<[0,3],f32>, %b: !torch.vtensor<[3,4],f64>) {
  // expected-error @+1 {{needs operands of one dtype}}
  %0 = torch.aten.mm %a, %b : !torch.vtensor<[0,3],f32>, !torch.vtensor<[3,4],f64> -> !torch.vtensor
  return
}
