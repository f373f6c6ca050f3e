// RUN: infimum print %s | tee %t | FileCheck %s
// RUN: infimum print --generic %s | infimum print - | diff %t -

irdl.dialect @pipe {
  // CHECK: irdl.type @end {{$}}
  // CHECK: irdl.attribute @tag {{$}}
  irdl.type @end
  irdl.attribute @tag {}
  irdl.operation @pump {
    %0 = irdl.any
    // CHECK: irdl.base @pipe::@end
    %1 = irdl.base @pipe::@end
    // CHECK: irdl.region(%0, %1) with size 2
    // CHECK: irdl.region()
    %2 = irdl.region(%0, %1) with size 2
    %3 = irdl.region()
    // CHECK: irdl.operands(a: %0, "b c": optional %1, d: variadic %0)
    irdl.operands(a: single %0, "b c": optional %1, d: variadic %0)
    // CHECK: irdl.attributes {"rate" = %0, "unit" = %1}
    irdl.attributes {"rate" = %0, "unit" = %1}
    // CHECK: irdl.regions(first: %2, second: %3)
    irdl.regions(first: %2, second: %3)
  }
}
