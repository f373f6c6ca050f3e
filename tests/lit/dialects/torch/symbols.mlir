// `torch.symbolic_int` names sizes and bounds them, and `refine` drops a binding that is static.

// RUN: infimum shapes %s | FileCheck %s
// CHECK: @main(!torch.vtensor<[{s0},{2*s1}],f32>, !torch.vtensor<[{s0}],f32>) -> !torch.vtensor<[{2*s0*s1}],f32>
// CHECK-DAG: requires s0 >= 2
// CHECK-DAG: requires s1 <= 64

// RUN: infimum shapes %s --size s1=4 --assume 's0 <= 9' | FileCheck %s --check-prefix=SIZE
// SIZE: -> !torch.vtensor<[{8*s0}],f32>

// RUN: infimum shapes %s --arg '0=!torch.vtensor<[{b},6],f32>' | FileCheck %s --check-prefix=GIVEN
// GIVEN: -> !torch.vtensor<[{6*b}],f32>

// RUN: not infimum check %s --size s1=65 2>&1 | FileCheck %s --check-prefix=RANGE
// RANGE: does not fit its operand, with {{.*}}s0 >= 2{{.*}}1 <= s1 <= 64

// RUN: not infimum check %s --size s2=1 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: has no size named 's2'; it has s0, s1,

// RUN: infimum refine %s --size s0=3 | FileCheck %s --check-prefix=PARTLY
// PARTLY: %s0 = torch.symbolic_int
// PARTLY: torch.bind_symbolic_shape %x, [%s0, %s1], {{.*}} : !torch.vtensor<[3,?],f32>
// PARTLY-NOT: torch.bind_symbolic_shape

// RUN: infimum refine %s --size s0=3,s1=4 | FileCheck %s --check-prefix=STATIC \
// RUN:   --implicit-check-not=symbolic_shape --implicit-check-not='%s0'
// STATIC: %count = torch.constant.int 24
// STATIC: return %flat : !torch.vtensor<[24],f32>

func.func @main(%x: !torch.vtensor<[?,?],f32>, %y: !torch.vtensor<[?],f32>) -> !torch.vtensor {
  %s0 = torch.symbolic_int "s0" {min_val = 2, max_val = 9223372036854775807} : !torch.int
  %formula = torch.symbolic_int "2*s1" {min_val = 2, max_val = 128} : !torch.int
  %s1 = torch.symbolic_int "s1" {min_val = 1, max_val = 64} : !torch.int
  torch.bind_symbolic_shape %x, [%s0, %s1], affine_map<()[s0, s1] -> (s0, s1 * 2)> : !torch.vtensor<[?,?],f32>
  torch.bind_symbolic_shape %y, [%s0], affine_map<()[s0] -> (s0)> : !torch.vtensor<[?],f32>
  %count = torch.aten.numel %x : !torch.vtensor<[?,?],f32> -> !torch.int
  %sizes = torch.prim.ListConstruct %count : (!torch.int) -> !torch.list<int>
  %flat = torch.aten.view %x, %sizes : !torch.vtensor<[?,?],f32>, !torch.list<int> -> !torch.vtensor
  return %flat : !torch.vtensor
}
