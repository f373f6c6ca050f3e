// RUN: infimum shapes --dialect %S/torch.inf %s | FileCheck %s
// RUN: infimum refine --dialect %S/torch.inf %s --size b=3 | FileCheck %s --check-prefix=STATIC
// RUN: sed 's/constant.int 1$/constant.int 0/' %s | not infimum check --dialect %S/torch.inf - 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAULT

// CHECK: -> (!torch.vtensor<[{4*b},10],f32>, !torch.vtensor<[{4*b}],f32>)
// STATIC: torch.aten.cat {{.*}} : !torch.list<vtensor>, !torch.int -> !torch.vtensor<[3,1024],f32>
// STATIC: %rows = torch.constant.int 12
// STATIC: return {{.*}} : !torch.vtensor<[12,10],f32>, !torch.vtensor<[12],f32>
// FAULT: error[dim-conflict]: 'torch.aten.cat' needs equal sizes in all dimensions but 0
// FAULT: note: dimension 1 of %y is declared as 256
func.func @main(%x: !torch.vtensor<[{b},768],f32>, %y: !torch.vtensor<[?,256],f32>,
                %w: !torch.vtensor<[10,256],f32>) -> (!torch.vtensor, !torch.vtensor<*,f32>) {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %int4 = torch.constant.int 4
  %int-1 = torch.constant.int -1
  %none = torch.constant.none
  %both = torch.prim.ListConstruct %x, %y
      : (!torch.vtensor<[{b},768],f32>, !torch.vtensor<[?,256],f32>) -> !torch.list<vtensor>
  %wide = torch.aten.cat %both, %int1 : !torch.list<vtensor>, !torch.int -> !torch.vtensor<[?,?],unk>
  %b = torch.aten.size.int %x, %int0 : !torch.vtensor<[{b},768],f32>, !torch.int -> !torch.int
  %rows = torch.aten.mul.int %b, %int4 : !torch.int, !torch.int -> !torch.int
  %sizes = torch.prim.ListConstruct %rows, %int-1 : (!torch.int, !torch.int) -> !torch.list<int>
  %tall = torch.aten.view %wide, %sizes
      : !torch.vtensor<[?,?],unk>, !torch.list<int> -> !torch.vtensor
  %bias = torch.derefine %none : !torch.none to !torch.optional<vtensor>
  %out = torch.aten.linear %tall, %w, %bias
      : !torch.vtensor, !torch.vtensor<[10,256],f32>, !torch.optional<vtensor> -> !torch.vtensor
  %columns = torch.aten.unbind.int %out, %int-1 : !torch.vtensor, !torch.int -> !torch.list<vtensor>
  %c:10 = torch.prim.ListUnpack %columns : !torch.list<vtensor> -> !torch.vtensor, !torch.vtensor,
      !torch.vtensor, !torch.vtensor, !torch.vtensor, !torch.vtensor, !torch.vtensor,
      !torch.vtensor, !torch.vtensor, !torch.vtensor
  %first = torch.aten.relu %c#0 : !torch.vtensor -> !torch.vtensor<*,f32>
  return %out, %first : !torch.vtensor, !torch.vtensor<*,f32>
}
