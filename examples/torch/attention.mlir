// Self-attention with four heads, in torch-mlir's `torch` dialect. Only the arguments have shapes.

// RUN: infimum shapes %s | FileCheck %s
// CHECK: -> !torch.vtensor<[{batch},{length},64],f32>

// RUN: infimum refine %s --size batch=8,length=128 | FileCheck %s --check-prefix=STATIC
// STATIC: %mixed = {{.*}} -> !torch.vtensor<[8,4,128,16],f32>

// The fault: keys that are not transposed for the product, in a model exported for 32 tokens or more.
// RUN: sed 's/matmul %heads, %keys/matmul %heads, %heads/' %s | not infimum check - 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAULT
// FAULT: error[dim-conflict]: 'torch.aten.matmul' contracts sizes that differ

!t = !torch.vtensor

func.func @main(%x: !torch.vtensor<[?,?,64],f32>, %weight: !torch.vtensor<[64,64],f32>) -> !t {
  %batch = torch.symbolic_int "batch" {min_val = 1, max_val = 256} : !torch.int
  %length = torch.symbolic_int "length" {min_val = 32, max_val = 4096} : !torch.int
  torch.bind_symbolic_shape %x, [%batch, %length], affine_map<()[s0, s1] -> (s0, s1, 64)>
    : !torch.vtensor<[?,?,64],f32>

  %none = torch.constant.none
  %int-1 = torch.constant.int -1
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int4 = torch.constant.int 4
  %by_head = torch.prim.ListConstruct %int4, %int-1 : (!torch.int, !torch.int) -> !torch.list<int>

  %projected = torch.aten.linear %x, %weight, %none
    : !torch.vtensor<[?,?,64],f32>, !torch.vtensor<[64,64],f32>, !torch.none -> !t
  %split = torch.aten.unflatten.int %projected, %int2, %by_head : !t, !torch.int, !torch.list<int> -> !t
  %heads = torch.aten.transpose.int %split, %int1, %int2 : !t, !torch.int, !torch.int -> !t
  %keys = torch.aten.transpose.int %heads, %int2, %int-1 : !t, !torch.int, !torch.int -> !t
  %scores = torch.aten.matmul %heads, %keys : !t, !t -> !t
  %weights = torch.aten.softmax.int %scores, %int-1, %none : !t, !torch.int, !torch.none -> !t
  %mixed = torch.aten.matmul %weights, %heads : !t, !t -> !t
  %gathered = torch.aten.transpose.int %mixed, %int1, %int2 : !t, !torch.int, !torch.int -> !t
  %out = torch.aten.flatten.using_ints %gathered, %int2, %int-1 : !t, !torch.int, !torch.int -> !t
  return %out : !t
}
