// RUN: infimum print %s | infimum print --generic - | infimum print - | FileCheck %s

func.func @syntax() {
  // CHECK: ub.poison : tensor<?xf32>
  %0 = ub.poison <#ub.poison> : tensor<?xf32>
  // CHECK: ub.unreachable
  ub.unreachable
^never:
  return
}
