// RUN: infimum shapes --strict --values %s | FileCheck %s

!t = !torch.vtensor
!ts = !torch.list<vtensor>
!ints = !torch.list<int>

func.func @promotion(%half: !torch.vtensor<[2,1],f16>, %long: !torch.vtensor<[3],si64>,
                     %byte: !torch.vtensor<[3],ui8>, %char: !torch.vtensor<[3],si8>,
                     %double: !torch.vtensor<[],f64>, %mask: !torch.vtensor<[3],i1>) {
  // CHECK: %wider : !torch.vtensor<[3],si16>
  %wider = torch.aten.mul.Tensor %byte, %char : !torch.vtensor<[3],ui8>, !torch.vtensor<[3],si8> -> !t
  // CHECK: %category : !torch.vtensor<[2,3],f16>
  %category = torch.aten.mul.Tensor %half, %long : !torch.vtensor<[2,1],f16>, !torch.vtensor<[3],si64> -> !t
  // CHECK: %outranked : !torch.vtensor<[2,1],f16>
  %outranked = torch.aten.mul.Tensor %half, %double : !torch.vtensor<[2,1],f16>, !torch.vtensor<[],f64> -> !t
  // CHECK: %raised : !torch.vtensor<[3],f64>
  %raised = torch.aten.mul.Tensor %long, %double : !torch.vtensor<[3],si64>, !torch.vtensor<[],f64> -> !t
  %float0.5 = torch.constant.float 0.5
  // CHECK: %number : !torch.vtensor<[3],f32>
  %number = torch.aten.mul.Scalar %long, %float0.5 : !torch.vtensor<[3],si64>, !torch.float -> !t
  %none = torch.constant.none
  // CHECK: %counted : !torch.vtensor<[],si64>
  %counted = torch.aten.sum %mask, %none : !torch.vtensor<[3],i1>, !torch.none -> !t
  // CHECK: %sine : !torch.vtensor<[3],f32>
  %sine = torch.aten.sin %long : !torch.vtensor<[3],si64> -> !t
  // Another default dtype.
  // CHECK: %written : !torch.vtensor<[3],bf16>
  %written = torch.aten.sin %long : !torch.vtensor<[3],si64> -> !torch.vtensor<[?],bf16>
  %int1 = torch.constant.int 1
  // CHECK: %chosen : !torch.vtensor<[3],ui8>
  %chosen = torch.aten.where.ScalarOther %mask, %byte, %int1 : !torch.vtensor<[3],i1>, !torch.vtensor<[3],ui8>, !torch.int -> !t
  %int15 = torch.constant.int 15
  %false = torch.constant.bool false
  // CHECK: %cast : !torch.vtensor<[2,1],bf16>
  %cast = torch.aten.to.dtype %half, %int15, %false, %false, %none : !torch.vtensor<[2,1],f16>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !t
  %int0 = torch.constant.int 0
  // CHECK: %bytes : !torch.vtensor<[2,2],ui8>
  %bytes = torch.aten.view.dtype %half, %int0 : !torch.vtensor<[2,1],f16>, !torch.int -> !t
  %int12 = torch.constant.int 12
  // CHECK: %quantized : !torch.vtensor<[3],!torch.qint8>
  %quantized = torch.aten.quantize_per_tensor %sine, %float0.5, %int0, %int12 : !t, !torch.float, !torch.int, !torch.int -> !t
  // CHECK: %stored : !torch.vtensor<[3],si8>
  %stored = torch.aten.int_repr %quantized : !t -> !t
  return
}

func.func @views(%x: !torch.vtensor<[{b},{t},12],f32>) {
  %int0 = torch.constant.int 0
  %b = torch.aten.size.int %x, %int0 : !torch.vtensor<[{b},{t},12],f32>, !torch.int -> !torch.int
  %int-2 = torch.constant.int -2
  %t = torch.aten.size.int %x, %int-2 : !torch.vtensor<[{b},{t},12],f32>, !torch.int -> !torch.int
  %int-1 = torch.constant.int -1
  %int3 = torch.constant.int 3
  %int4 = torch.constant.int 4
  %list0 = torch.prim.ListConstruct %b, %int-1, %int3, %int4 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !ints
  // CHECK: %heads : !torch.vtensor<[{b},{t},3,4],f32>
  %heads = torch.aten.view %x, %list0 : !torch.vtensor<[{b},{t},12],f32>, !ints -> !t
  %int1 = torch.constant.int 1
  // CHECK: %rows : !torch.vtensor<[{b*t},12],f32>
  %rows = torch.aten.flatten.using_ints %x, %int0, %int1 : !torch.vtensor<[{b},{t},12],f32>, !torch.int, !torch.int -> !t
  %int2 = torch.constant.int 2
  %list1 = torch.prim.ListConstruct %int0, %int2, %int-1, %int1 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !ints
  // CHECK: %moved : !torch.vtensor<[{b},3,4,{t}],f32>
  %moved = torch.aten.permute %heads, %list1 : !t, !ints -> !t
  %highest = torch.constant.int 9223372036854775807
  // CHECK: %rest : !torch.vtensor<[{b},{t - 1},12],f32>
  %rest = torch.aten.slice.Tensor %x, %int1, %int1, %highest, %int1 : !torch.vtensor<[{b},{t},12],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !t
  %lowest = torch.constant.int -9223372036854775808
  %none = torch.constant.none
  // CHECK: %strided : !torch.vtensor<[{b},{floordiv(t + 1, 2)},12],f32>
  %strided = torch.aten.slice.Tensor %x, %int1, %lowest, %none, %int2 : !torch.vtensor<[{b},{t},12],f32>, !torch.int, !torch.int, !torch.none, !torch.int -> !t
  %thirds = torch.aten.chunk %x, %int3, %int-1 : !torch.vtensor<[{b},{t},12],f32>, !torch.int, !torch.int -> !ts
  // CHECK: %q : !torch.vtensor<[{b},{t},4],f32>
  // CHECK: %k : !torch.vtensor<[{b},{t},4],f32>
  // CHECK: %v : !torch.vtensor<[{b},{t},4],f32>
  %q, %k, %v = torch.prim.ListUnpack %thirds : !ts -> !t, !t, !t
  %list2 = torch.prim.ListConstruct %int0 : (!torch.int) -> !ints
  %empty = torch.aten.zeros %list2, %none, %none, %none, %none : !ints, !torch.none, !torch.none, !torch.none, !torch.none -> !t
  %list3 = torch.prim.ListConstruct %empty, %q, %k : (!t, !t, !t) -> !ts
  // CHECK: %long : !torch.vtensor<[{b},{2*t},4],f32>
  %long = torch.aten.cat %list3, %int1 : !ts, !torch.int -> !t
  %steps = torch.aten.unbind.int %x, %int1 : !torch.vtensor<[{b},{t},12],f32>, !torch.int -> !ts
  // CHECK: %stacked : !torch.vtensor<[{t},{b},12],f32>
  %stacked = torch.aten.stack %steps, %int0 : !ts, !torch.int -> !t
  %list4 = torch.prim.ListConstruct %int2, %int-1, %t, %int4 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !ints
  %false = torch.constant.bool false
  // CHECK: %spread : !torch.vtensor<[2,{b},{t},4],f32>
  %spread = torch.aten.expand %q, %list4, %false : !t, !ints, !torch.bool -> !t
  return
}

// The number of parts follows from how many are unpacked.
func.func @parts(%x: !torch.vtensor<[{n}],f32>, %y: !torch.vtensor<[{m}],f32>) {
  %int4 = torch.constant.int 4
  %int0 = torch.constant.int 0
  %fours = torch.aten.split.Tensor %x, %int4, %int0 : !torch.vtensor<[{n}],f32>, !torch.int, !torch.int -> !ts
  // CHECK: %whole : !torch.vtensor<[4],f32>
  // CHECK: %left : !torch.vtensor<[{n - 4}],f32>
  %whole, %left = torch.prim.ListUnpack %fours : !ts -> !t, !t
  %int2 = torch.constant.int 2
  %halves = torch.aten.chunk %y, %int2, %int0 : !torch.vtensor<[{m}],f32>, !torch.int, !torch.int -> !ts
  // CHECK: %first : !torch.vtensor<[{floordiv(m + 1, 2)}],f32>
  // CHECK: %second : !torch.vtensor<[{m - floordiv(m + 1, 2)}],f32>
  %first, %second = torch.prim.ListUnpack %halves : !ts -> !t, !t
  return
}

func.func @indexing(%x: !torch.vtensor<[5,6,7],f32>, %index: !torch.vtensor<[{n},1],si64>,
                    %mask: !torch.vtensor<[5,6],i1>) {
  %none = torch.constant.none
  %list0 = torch.prim.ListConstruct %none, %index, %index : (!torch.none, !torch.vtensor<[{n},1],si64>, !torch.vtensor<[{n},1],si64>) -> !torch.list<optional<vtensor>>
  // CHECK: %adjacent : !torch.vtensor<[5,{n},1],f32>
  %adjacent = torch.aten.index.Tensor %x, %list0 : !torch.vtensor<[5,6,7],f32>, !torch.list<optional<vtensor>> -> !t
  %list1 = torch.prim.ListConstruct %index, %none, %index : (!torch.vtensor<[{n},1],si64>, !torch.none, !torch.vtensor<[{n},1],si64>) -> !torch.list<optional<vtensor>>
  // CHECK: %apart : !torch.vtensor<[{n},1,6],f32>
  %apart = torch.aten.index.Tensor %x, %list1 : !torch.vtensor<[5,6,7],f32>, !torch.list<optional<vtensor>> -> !t
  %list2 = torch.prim.ListConstruct %mask : (!torch.vtensor<[5,6],i1>) -> !ts
  // CHECK: %masked : !torch.vtensor<[?,7],f32>
  %masked = torch.aten.index.Tensor %x, %list2 : !torch.vtensor<[5,6,7],f32>, !ts -> !t
  %places = torch.operator "torch.aten.where"(%mask) : (!torch.vtensor<[5,6],i1>) -> !ts
  %rows, %columns = torch.prim.ListUnpack %places : !ts -> !t, !t
  %int0 = torch.constant.int 0
  %m = torch.aten.size.int %rows, %int0 : !t, !torch.int -> !torch.int
  %n = torch.aten.size.int %columns, %int0 : !t, !torch.int -> !torch.int
  %gap = torch.aten.sub.int %m, %n : !torch.int, !torch.int -> !torch.int
  %list3 = torch.prim.ListConstruct %gap : (!torch.int) -> !ints
  // CHECK: %same : !torch.vtensor<[0],f32>
  %same = torch.aten.zeros %list3, %none, %none, %none, %none : !ints, !torch.none, !torch.none, !torch.none, !torch.none -> !t
  %int30 = torch.constant.int 30
  %fits = torch.aten.le.int %m, %int30 : !torch.int, !torch.int -> !torch.bool
  %one = torch.aten.Int.bool %fits : !torch.bool -> !torch.int
  %list4 = torch.prim.ListConstruct %one : (!torch.int) -> !ints
  // CHECK: %bounded : !torch.vtensor<[1],f32>
  %bounded = torch.aten.zeros %list4, %none, %none, %none, %none : !ints, !torch.none, !torch.none, !torch.none, !torch.none -> !t
  return
}

func.func @windows(%x: !torch.vtensor<[{b},3,{h},20],f32>, %w: !torch.vtensor<[8,3,3,3],f32>,
                   %up: !torch.vtensor<[8,2,2,2],f32>) {
  %none = torch.constant.none
  %int2 = torch.constant.int 2
  %list0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !ints
  %int1 = torch.constant.int 1
  %list1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !ints
  // CHECK: %conv : !torch.vtensor<[{b},8,{floordiv(h + 1, 2)},10],f32>
  %conv = torch.aten.conv2d %x, %w, %none, %list0, %list1, %list1, %int1 : !torch.vtensor<[{b},3,{h},20],f32>, !torch.vtensor<[8,3,3,3],f32>, !torch.none, !ints, !ints, !ints, !torch.int -> !t
  %text5 = torch.constant.str "same"
  // CHECK: %same : !torch.vtensor<[{b},8,{h},20],f32>
  %same = torch.aten.conv2d.padding %x, %w, %none, %list1, %text5, %list1, %int1 : !torch.vtensor<[{b},3,{h},20],f32>, !torch.vtensor<[8,3,3,3],f32>, !torch.none, !ints, !torch.str, !ints, !torch.int -> !t
  %int0 = torch.constant.int 0
  %list2 = torch.prim.ListConstruct %int0 : (!torch.int) -> !ints
  // CHECK: %grown : !torch.vtensor<[{b},2,{2*h},40],f32>
  %grown = torch.aten.conv_transpose2d.input %same, %up, %none, %list0, %list2, %list2, %int1, %list1 : !t, !torch.vtensor<[8,2,2,2],f32>, !torch.none, !ints, !ints, !ints, !torch.int, !ints -> !t
  %int3 = torch.constant.int 3
  %list3 = torch.prim.ListConstruct %int3 : (!torch.int) -> !ints
  %true = torch.constant.bool true
  // CHECK: %pooled : !torch.vtensor<[{b},2,{h},20],f32>
  %pooled = torch.aten.max_pool2d %grown, %list3, %list0, %list2, %list1, %true : !t, !ints, !ints, !ints, !ints, !torch.bool -> !t
  %float1.5 = torch.constant.float 1.5
  %float0.3 = torch.constant.float 0.3
  %list4 = torch.prim.ListConstruct %float1.5, %float0.3 : (!torch.float, !torch.float) -> !torch.list<float>
  // CHECK: %scaled : !torch.vtensor<[{b},3,{floordiv(3*h, 2)},6],f32>
  %scaled = torch.aten.upsample_nearest2d.vec %x, %none, %list4 : !torch.vtensor<[{b},3,{h},20],f32>, !torch.none, !torch.list<float> -> !t
  %int-1 = torch.constant.int -1
  %list5 = torch.prim.ListConstruct %int1, %int2, %int-1, %int3 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !ints
  %text16 = torch.constant.str "constant"
  // CHECK: %padded : !torch.vtensor<[{b},3,{h + 2},23],f32>
  %padded = torch.aten.pad %x, %list5, %text16, %none : !torch.vtensor<[{b},3,{h},20],f32>, !ints, !torch.str, !torch.none -> !t
  return
}

func.func @products(%q: !torch.vtensor<[{b},8,{t},16],f16>,
                    %k: !torch.vtensor<[{b},2,{s},16],f16>, %x: !torch.vtensor<[{t},{b},6],f32>,
                    %h: !torch.vtensor<[2,?,5],f32>, %w: !torch.vtensor<[20,6],f32>) {
  %none = torch.constant.none
  %float0.0 = torch.constant.float 0.0
  %true = torch.constant.bool true
  // CHECK: %grouped : !torch.vtensor<[{b},8,{t},16],f16>
  %grouped = torch.aten.scaled_dot_product_attention %q, %k, %k, %none, %float0.0, %true, %none, %true : !torch.vtensor<[{b},8,{t},16],f16>, !torch.vtensor<[{b},2,{s},16],f16>, !torch.vtensor<[{b},2,{s},16],f16>, !torch.none, !torch.float, !torch.bool, !torch.none, !torch.bool -> !t
  // CHECK: %out : !torch.vtensor<[{b},8,{t},16],f16>
  // CHECK: %sums : !torch.vtensor<[{b},8,{t}],f32>
  %out, %sums = torch.operator "torch.aten._scaled_dot_product_flash_attention_for_cpu"(%q, %q, %q, %float0.0, %true, %none, %none) : (!torch.vtensor<[{b},8,{t},16],f16>, !torch.vtensor<[{b},8,{t},16],f16>, !torch.vtensor<[{b},8,{t},16],f16>, !torch.float, !torch.bool, !torch.none, !torch.none) -> (!t, !t)
  %text3 = torch.constant.str "...id,...jd->ij..."
  %list0 = torch.prim.ListConstruct %q, %q : (!torch.vtensor<[{b},8,{t},16],f16>, !torch.vtensor<[{b},8,{t},16],f16>) -> !ts
  // CHECK: %scores : !torch.vtensor<[{t},{t},{b},8],f16>
  %scores = torch.aten.einsum %text3, %list0, %none : !torch.str, !ts, !torch.none -> !t
  %list1 = torch.prim.ListConstruct %h, %h : (!torch.vtensor<[2,?,5],f32>, !torch.vtensor<[2,?,5],f32>) -> !ts
  %list2 = torch.prim.ListConstruct %w, %w : (!torch.vtensor<[20,6],f32>, !torch.vtensor<[20,6],f32>) -> !ts
  %false = torch.constant.bool false
  %int1 = torch.constant.int 1
  // CHECK: %all : !torch.vtensor<[{t},{b},10],f32>
  // CHECK: %last : !torch.vtensor<[2,{b},5],f32>
  // CHECK: %cell : !torch.vtensor<[2,{b},5],f32>
  %all, %last, %cell = torch.operator "torch.aten.lstm.input"(%x, %list1, %list2, %false, %int1, %float0.0, %false, %true, %false) : (!torch.vtensor<[{t},{b},6],f32>, !ts, !ts, !torch.bool, !torch.int, !torch.float, !torch.bool, !torch.bool, !torch.bool) -> (!t, !t, !t)
  return
}

func.func @backward(%x: !t, %y: !t, %w: !torch.vtensor<[10,4],f32>,
                    %z: !torch.vtensor<[?,?],unk>) {
  // CHECK: %in : !torch.vtensor<[3,4],f32>
  %in = torch.aten.relu %x : !t -> !t
  %none = torch.constant.none
  %out = torch.aten.linear %in, %w, %none : !t, !torch.vtensor<[10,4],f32>, !torch.none -> !torch.vtensor<[3,10],f32>
  // CHECK: %part : !torch.vtensor<[7,4],f32>
  %part = torch.aten.neg %y : !t -> !t
  %whole = torch.aten.mm %part, %z : !t, !torch.vtensor<[?,?],unk> -> !torch.vtensor<[7,2],f32>
  // CHECK: %inner : !torch.vtensor<[3,2],f32>
  %inner = torch.aten.mm %in, %z : !t, !torch.vtensor<[?,?],unk> -> !t
  return
}

func.func @sizes(%x: !torch.vtensor<[{h},{w}],f32>, %data: !torch.vtensor<[],si64>) {
  %shape = torch.aten._shape_as_tensor %x : !torch.vtensor<[{h},{w}],f32> -> !t
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %element = torch.aten.select.int %shape, %int0, %int1 : !t, !torch.int, !torch.int -> !t
  %int2 = torch.constant.int 2
  %doubled = torch.aten.mul.Scalar %element, %int2 : !t, !torch.int -> !t
  %twice = torch.aten.item %doubled : !t -> !torch.number
  %none = torch.constant.none
  // CHECK: %ramp : !torch.vtensor<[{2*w}],si64>
  %ramp = torch.aten.arange %twice, %none, %none, %none, %none : !torch.number, !torch.none, !torch.none, !torch.none, !torch.none -> !t
  %h = torch.aten.size.int %x, %int0 : !torch.vtensor<[{h},{w}],f32>, !torch.int -> !torch.int
  %int7 = torch.constant.int 7
  %ratio = torch.aten.div.int %h, %int7 : !torch.int, !torch.int -> !torch.float
  %windows = torch.aten.ceil.float %ratio : !torch.float -> !torch.int
  %real = torch.aten.Float.Scalar %h : !torch.int -> !torch.float
  %float2.5 = torch.constant.float 2.5
  %product = torch.aten.mul.float %real, %float2.5 : !torch.float, !torch.float -> !torch.float
  %scaled = torch.aten.Int.float %product : !torch.float -> !torch.int
  %list0 = torch.prim.ListConstruct %windows, %scaled : (!torch.int, !torch.int) -> !ints
  // CHECK: %computed : !torch.vtensor<[{floordiv(h + 6, 7)},{floordiv(5*h, 2)}],f32>
  %computed = torch.aten.ones %list0, %none, %none, %none, %none : !ints, !torch.none, !torch.none, !torch.none, !torch.none -> !t
  %sizes = torch.aten.size %x : !torch.vtensor<[{h},{w}],f32> -> !ints
  %tail = torch.aten.slice.t %sizes, %int1, %none, %int1 : !ints, !torch.int, !torch.none, !torch.int -> !ints
  %joined = torch.aten.add.t %tail, %sizes : !ints, !ints -> !ints
  // CHECK: %listed : !torch.vtensor<[{w},{h},{w}],f32>
  %listed = torch.aten.ones %joined, %none, %none, %none, %none : !ints, !torch.none, !torch.none, !torch.none, !torch.none -> !t
  %false = torch.constant.bool false
  // CHECK: %made : !torch.vtensor<[3],si64>
  %made = torch.aten.tensor %joined, %none, %none, %false : !ints, !torch.none, !torch.none, !torch.bool -> !t
  // A sum of data may wrap, which says nothing of the sizes beside it.
  %n = torch.aten.item %data : !torch.vtensor<[],si64> -> !torch.int
  %more = torch.aten.add.int %n, %int1 : !torch.int, !torch.int -> !torch.int
  %int4 = torch.constant.int 4
  %list1 = torch.prim.ListConstruct %more, %h, %int4 : (!torch.int, !torch.int, !torch.int) -> !ints
  // CHECK: %beside : !torch.vtensor<[?,{h},4],f32>
  %beside = torch.aten.ones %list1, %none, %none, %none, %none : !ints, !torch.none, !torch.none, !torch.none, !torch.none -> !t
  return
}

func.func @control(%x: !torch.vtensor<[{b},4],f32>, %flag: !torch.bool, %trips: !torch.int) {
  %start = torch.tensor_static_info_cast %x : !torch.vtensor<[{b},4],f32> to !t
  %list0 = torch.prim.ListConstruct %start, %start : (!t, !t) -> !ts
  %int1 = torch.constant.int 1
  %wide = torch.aten.cat %list0, %int1 : !ts, !torch.int -> !t
  // CHECK: %either : !torch.vtensor<[{b},?],f32>
  %either = torch.prim.If %flag -> (!t) {
    torch.prim.If.yield %start : !t
  } else {
    torch.prim.If.yield %wide : !t
  }
  // CHECK: %looped : !torch.vtensor<[{b},4],f32>
  %looped = torch.prim.Loop %trips, %flag, init(%start) {
  ^bb0(%trip: !torch.int, %carried: !t):
    %next = torch.aten.tanh %carried : !t -> !t
    torch.prim.Loop.condition %flag, iter(%next : !t)
  } : (!torch.int, !torch.bool, !t) -> !t
  %maybe = torch.derefine %wide : !t to !torch.optional<vtensor>
  %pair = torch.prim.TupleConstruct %flag, %maybe
    : !torch.bool, !torch.optional<vtensor> -> !torch.tuple<bool, optional<vtensor>>
  %second = torch.prim.TupleIndex %pair, %int1 : !torch.tuple<bool, optional<vtensor>>, !torch.int -> !torch.optional<vtensor>
  // CHECK: %sure : !torch.vtensor<[{b},8],f32>
  %sure = torch.prim.unchecked_cast %second : !torch.optional<vtensor> -> !t
  // CHECK: %builtin : tensor<{b}x8xf32>
  %builtin = torch_c.to_builtin_tensor %sure : !t -> tensor<*xf32>
  return
}

// A tensor that an alias resizes, and a list that grows, keep only their written types.
func.func @changes(%x: !torch.vtensor<[2,3],f32>) {
  %open = torch.tensor_static_info_cast %x : !torch.vtensor<[2,3],f32> to !t
  %object = torch.copy.to_tensor %open : !torch.tensor
  %int0 = torch.constant.int 0
  %alias = torch.aten.contiguous %object, %int0 : !torch.tensor, !torch.int -> !torch.tensor
  %same = torch.aten.unsqueeze_ %alias, %int0 : !torch.tensor, !torch.int -> !torch.tensor
  // CHECK: %after : !torch.vtensor{{$}}
  %after = torch.aten.relu %object : !torch.tensor -> !t
  %sizes = torch.aten.size %x : !torch.vtensor<[2,3],f32> -> !ints
  %grown = torch.aten.append.t %sizes, %int0 : !ints, !torch.int -> !ints
  %none = torch.constant.none
  // CHECK: %unknown : !torch.vtensor<*,f32>
  %unknown = torch.aten.ones %sizes, %none, %none, %none, %none : !ints, !torch.none, !torch.none, !torch.none, !torch.none -> !t
  return
}
