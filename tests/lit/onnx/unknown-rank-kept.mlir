// An op that holds on to a rank which the importer has made up.
// RUN: not infimum refine %s 2>&1 | FileCheck %s

// CHECK: 'torch.prim.TupleConstruct' puts a !torch.vtensor<[2],f32> where
// CHECK: note: this is with the ranks that were inferred in place of the written ones
func.func @main(%x: !torch.vtensor<[2],f32>) {
  %0 = torch.operator "onnx.Neg"(%x) : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[],f32>
  %1 = torch.prim.TupleConstruct %0 : !torch.vtensor<[],f32> -> !torch.tuple<vtensor<[],f32>>
  return
}
