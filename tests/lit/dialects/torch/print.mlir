// Each op is printed as it is written here, and means the same in generic form.
// RUN: infimum print --generic %s | infimum print - > %t
// RUN: grep -v "^//" %s | diff -bB - %t
module {
  torch.class_type @counter {
    torch.attr private "count" : !torch.optional<int>
    torch.method "step", @step
  }
  func.func private @step(%arg0: !torch.nn.Module<"counter">) -> !torch.int {
    %2 = torch.prim.GetAttr %arg0["count"] : !torch.nn.Module<"counter"> -> !torch.optional<int>
    %3 = torch.prim.unchecked_cast %2 : !torch.optional<int> -> !torch.int
    torch.prim.SetAttr %arg0["count"] = %2 : !torch.nn.Module<"counter">, !torch.optional<int>
    %4 = torch.prim.CallMethod %arg0["step"] () : !torch.nn.Module<"counter">, () -> !torch.int
    return %4 : !torch.int
  }
  %0 = torch.constant.none
  %1 = torch.nn_module {
    torch.slot "count", %0 : !torch.none
  } : !torch.nn.Module<"counter">
  torch.global_slot "private" @bias : !torch.tensor
  torch.global_slot @rate : !torch.float
  torch.global_slot.module_initializer {
    %2 = torch.tensor.literal(dense<0.000000e+00> : tensor<2xf32>) : !torch.tensor<[2],f32>
    %3 = torch.constant.float 5.000000e-01
    torch.initialize.global_slots [
      @bias(%2 : !torch.tensor<[2],f32>)
      @rate(%3 : !torch.float)
    ]
  }
  func.func private @types(!torch.vtensor, !torch.vtensor<*,bf16>, !torch.vtensor<[],unk>, !torch.tensor<[?,3],!torch.qint8>, !torch.list<optional<vtensor<[2],si64>>>, !torch.tuple<>, !torch.tuple<int, str>, !torch.dict<str, tensor>, !torch.union<float, none>, !torch.number, !torch.any, !torch.Device, !torch.Generator)
  func.func @values(%arg0: !torch.vtensor<[?,4],f32>, %arg1: !torch.bool) {
    %2 = torch.symbolic_int "s0" {min_val = 2, max_val = 9223372036854775807} : !torch.int
    torch.bind_symbolic_shape %arg0, [%2], affine_map<()[s0] -> (s0 * 2, 4)> : !torch.vtensor<[?,4],f32>
    %3 = torch.constant.int -1
    %4 = torch.constant.str "text"
    %5 = "torch.constant.number"() <{value = 3 : i64}> : () -> !torch.number
    %6 = torch.prim.ListConstruct %3, %3 : (!torch.int, !torch.int) -> !torch.list<int>
    %7:2 = torch.prim.ListUnpack %6 : !torch.list<int> -> !torch.int, !torch.int
    %8 = torch.prim.TupleConstruct %3, %4 : !torch.int, !torch.str -> !torch.tuple<int, str>
    %9 = torch.prim.DictConstruct keys(%4 : !torch.str) values(%3 : !torch.int) -> !torch.dict<str, int>
    %10 = torch.derefine %3 : !torch.int to !torch.optional<int>
    %11 = torch.copy.to_tensor %arg0 : !torch.tensor<[?,4],f32>
    torch.overwrite.tensor.contents %arg0 overwrites %11 : !torch.vtensor<[?,4],f32>, !torch.tensor<[?,4],f32>
    %12 = torch.aten.relu %arg0 {note} : !torch.vtensor<[?,4],f32> -> !torch.vtensor
    %13 = torch.aten.no_such_op %12, %3 : !torch.vtensor, !torch.int -> !torch.vtensor
    %14 = torch.operator "my.op"(%13) : (!torch.vtensor) -> !torch.vtensor
    torch.aten._assert_scalar %3, %4 : !torch.int, !torch.str
    torch.runtime.assert %arg1, "must hold"
    %15 = torch.prim.If %arg1 -> (!torch.int) {
      torch.prim.If.yield %3 : !torch.int
    } else {
      torch.prim.If.yield %7#0 : !torch.int
    }
    %16 = torch.prim.Loop %15, %arg1, init(%14) {
    ^bb0(%arg2: !torch.int, %arg3: !torch.vtensor):
      torch.prim.Loop.condition %arg1, iter(%arg3 : !torch.vtensor)
    } : (!torch.int, !torch.bool, !torch.vtensor) -> !torch.vtensor
    %17 = torch_c.to_builtin_tensor %arg0 : !torch.vtensor<[?,4],f32> -> tensor<?x4xf32>
    %18 = torch_c.to_i64 %3
    %19 = torch_c.get_next_seed : () -> i64
    return
  }
}
