// What torch-mlir's verifiers refuse.
// RUN: not infimum check --local --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error[

// Any dtype is read, and an op objects.
func.func @signless(%x: !torch.vtensor<[2],i64>, %y: !torch.tensor<*,tuple<>>) {
  // CHECK: :[[@LINE+1]]:{{.*}}needs 'input' to be a tensor with one of PyTorch's dtypes
  %0 = torch.aten.relu %x : !torch.vtensor<[2],i64> -> !torch.vtensor
  return
}

// -----

func.func @operand(%n: !torch.int) {
  // CHECK: :[[@LINE+1]]:{{.*}}needs 'input' to be a tensor {{.*}}, but it is !torch.int
  %0 = torch.aten.relu %n : !torch.int -> !torch.vtensor
  // CHECK: :[[@LINE+1]]:{{.*}}makes a list of !torch.float with a !torch.int in it
  %1 = torch.prim.ListConstruct %n : (!torch.int) -> !torch.list<float>
  // CHECK: :[[@LINE+1]]:{{.*}}needs a result type that includes its operand's
  %2 = torch.derefine %n : !torch.int to !torch.optional<float>
  // CHECK: :[[@LINE+1]]:{{.*}}needs an operand for each item of its tuple
  %3 = torch.prim.TupleConstruct %n : !torch.int -> !torch.tuple<int, int>
  return
}

// -----

func.func @tensors(%x: !torch.vtensor<[?,4],f32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}needs one shape
  %0 = torch.tensor_static_info_cast %x : !torch.vtensor<[?,4],f32> to !torch.vtensor<[2,5],f32>
  // CHECK: :[[@LINE+1]]:{{.*}}needs the dtype of its value
  %1 = torch.vtensor.literal(dense<1> : tensor<2xi32>) : !torch.vtensor<[2],si64>
  // CHECK: :[[@LINE+1]]:{{.*}}needs a value for each symbol of its map
  torch.bind_symbolic_shape %x, [], affine_map<()[s0] -> (s0, 4)> : !torch.vtensor<[?,4],f32>
  // CHECK: :[[@LINE+1]]:{{.*}}needs one written shape
  %2 = torch_c.to_builtin_tensor %x : !torch.vtensor<[?,4],f32> -> tensor<2x4xf32>
  return
}

// -----

torch.global_slot @rate : !torch.float
torch.global_slot.module_initializer {
  %0 = torch.constant.int 1
  // CHECK: :[[@LINE+1]]:{{.*}}gives @rate a value outside its type
  torch.initialize.global_slots [@rate(%0 : !torch.int)]
}

// -----

torch.class_type @counter {
  torch.attr "count" : !torch.int
}
%0 = torch.constant.none
%1 = torch.nn_module {
  // CHECK: :[[@LINE+1]]:{{.*}}needs a slot here that fits the attribute 'count'
  torch.slot "count", %0 : !torch.none
} : !torch.nn.Module<"counter">
